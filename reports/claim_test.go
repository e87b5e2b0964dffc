package reports_test

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/reports"
	"github.com/wfconform/wfconform/reports/reportstest"
)

func TestAFolderHasOneWriterAtATime(t *testing.T) {
	g, dir := gomega.NewWithT(t), t.TempDir()
	first, err := reports.Claim(dir)
	g.Expect(err).NotTo(gomega.HaveOccurred())
	g.Expect(reports.Claim(dir + "/.")).Error().To(reportstest.Saying("another wfconform"))
	g.Expect(reportOf("passed").Write(dir, nil)).To(reportstest.Saying("another wfconform"))
	g.Expect(first.Write(reportOf("passed"), nil)).To(gomega.Succeed())
	first.Release()
	g.Expect(reportOf("passed").Write(dir, nil)).To(gomega.Succeed())
}

func TestAFolderThatWasMovedAwayIsNotTakenFromItsNextWriter(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a claimed folder cannot be moved")
	}
	g, dir := gomega.NewWithT(t), filepath.Join(t.TempDir(), "out")
	first, err := reports.Claim(dir)
	g.Expect(err).NotTo(gomega.HaveOccurred())
	defer first.Release()
	g.Expect(os.Rename(dir, dir+"-old")).To(gomega.Succeed())
	g.Expect(reportOf("passed").Write(dir, nil)).To(gomega.Succeed())
	g.Expect(first.Write(reportOf("passed"), nil)).To(reportstest.Saying("written during this run"))
	g.Expect(os.RemoveAll(dir)).To(gomega.Succeed())
	g.Expect(first.Write(reportOf("passed"), nil)).To(gomega.Succeed())
}
