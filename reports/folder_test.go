package reports_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/reports"
	"github.com/wfconform/wfconform/reports/reportstest"
)

func TestWriteReplacesOnlyAnEarlierRunsFiles(t *testing.T) {
	g, dir := gomega.NewWithT(t), filepath.Join(t.TempDir(), "my öut")
	notes := reportstest.Put(g, dir, "notes.txt", "mine")
	g.Expect(reportOf("failed").Write(dir, reports.Evidence{"evidence/a/a.log": nil, "evidence/b/a.log": nil})).To(gomega.Succeed())
	reportstest.Put(g, dir, "evidence/a/mine", "")
	g.Expect(reportOf("passed").Write(dir, reports.Evidence{"evidence/c/a.log": nil})).To(gomega.Succeed())

	g.Expect(fs.Glob(os.DirFS(dir), "evidence/*")).To(gomega.ConsistOf("evidence/a", "evidence/c"))
	g.Expect(fs.Glob(os.DirFS(dir), "evidence/*/*")).To(gomega.ConsistOf("evidence/a/mine", "evidence/c/a.log"))
	g.Expect(fs.Glob(os.DirFS(dir), ".*")).To(gomega.BeEmpty())
	g.Expect(os.ReadFile(notes)).To(gomega.BeEquivalentTo("mine"))
	g.Expect(reports.Read(filepath.Join(dir, "report.json"))).To(gomega.HaveField("Scenarios", reportOf("passed").Scenarios))
}

func TestAForeignFileInTheWayIsRefusedAndKept(t *testing.T) {
	for _, name := range []string{"report.json", "junit.xml", "evidence/engine.log"} {
		g, dir := gomega.NewWithT(t), t.TempDir()
		file := reportstest.Put(g, dir, name, `{"schemaVersion": 1}`)
		g.Expect(reports.Claim(dir)).Error().To(gomega.MatchError(gomega.ContainSubstring("will not replace")), name)
		g.Expect(reportOf("passed").Write(dir, reports.Evidence{"evidence/engine.log": nil})).NotTo(gomega.Succeed())
		g.Expect(os.ReadFile(file)).To(gomega.BeEquivalentTo(`{"schemaVersion": 1}`))
	}
}

func TestAnEditedReportCannotDeleteOutsideItsFolder(t *testing.T) {
	g, dir := gomega.NewWithT(t), t.TempDir()
	outside := reportstest.Put(g, dir, "outside", "mine")
	reportstest.Put(g, dir, "out/report.json", `{"schemaVersion": 1, "cluster": {"type": "kind"}, "files": ["../outside", "junit.xml", ".", ""]}`)
	g.Expect(reportOf("passed").Write(filepath.Join(dir, "out"), nil)).To(gomega.Succeed())
	g.Expect(outside).To(gomega.BeARegularFile())
}
