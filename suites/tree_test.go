package suites

import (
	"testing"

	"github.com/onsi/ginkgo/v2/types"
	"github.com/onsi/gomega"
)

func TestEachOfGinkgosFiltersIsRecorded(t *testing.T) {
	g := gomega.NewWithT(t)
	g.Expect(ginkgoFilter(types.SuiteConfig{}, false)).To(gomega.BeEmpty())
	g.Expect(ginkgoFilter(types.SuiteConfig{}, true)).NotTo(gomega.BeEmpty())
	g.Expect(ginkgoFilter(types.SuiteConfig{
		FocusStrings: []string{"a", "b c"}, SkipStrings: []string{"d"}, FocusFiles: []string{"e"}, SkipFiles: []string{"f"}, LabelFilter: "g", SemVerFilter: "1.0",
	}, true)).To(gomega.Equal(
		"--ginkgo.focus a --ginkgo.focus 'b c' --ginkgo.skip d --ginkgo.focus-file e --ginkgo.skip-file f --ginkgo.label-filter g --ginkgo.sem-ver-filter 1.0"))
}
