package store_test

import (
	"strings"
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/store"
)

func TestDescribeReadsWhatPackWrites(t *testing.T) {
	g := gomega.NewWithT(t)
	describe := func(content scenario.Content) history.Stored {
		data, err := store.Pack(content)
		g.Expect(err).NotTo(gomega.HaveOccurred())
		return store.Describe(int64(len(data)), data)
	}
	files := map[string]string{"a.txt": "one", "sub/b.txt": ""}
	for _, format := range []scenario.ArchiveFormat{scenario.TGZ, scenario.Tar, scenario.Zip} {
		described := describe(scenario.Content{Archive: format, Files: files})
		g.Expect(described.Format).To(gomega.BeEquivalentTo(format))
		g.Expect(described.Files).To(gomega.Equal(files))
		g.Expect(described.Text).To(gomega.BeNil())
	}
	g.Expect(describe(scenario.Content{Text: "hello"})).To(gomega.Equal(history.Stored{Size: 5, Text: new("hello")}))
	g.Expect(describe(scenario.Content{Text: "\xff"})).To(gomega.Equal(history.Stored{Size: 1}))
	large := scenario.Content{Archive: scenario.TGZ, Files: map[string]string{"a": strings.Repeat("a", 2*store.MostDescribed)}}
	g.Expect(describe(large).Files).To(gomega.BeEmpty())
}
