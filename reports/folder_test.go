package reports_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/onsi/gomega"
	"golang.org/x/text/encoding/unicode"

	"github.com/wfconform/wfconform/reports"
)

func put(g gomega.Gomega, dir, name, text string) string {
	file := filepath.Join(dir, name)
	g.Expect(os.MkdirAll(filepath.Dir(file), 0o755)).To(gomega.Succeed())
	g.Expect(os.WriteFile(file, []byte(text), 0o644)).To(gomega.Succeed())
	return file
}

func TestWriteReplacesOnlyAnEarlierRunsFiles(t *testing.T) {
	g, dir := gomega.NewWithT(t), filepath.Join(t.TempDir(), "my öut")
	notes := put(g, dir, "notes.txt", "mine")
	g.Expect(reports.Prepare(dir)).To(gomega.Succeed())
	g.Expect(reportOf("failed").Write(dir, reports.Evidence{"evidence/a/log": nil, "evidence/b/log": nil})).To(gomega.Succeed())
	put(g, dir, "evidence/a/mine", "")
	g.Expect(reportOf("passed").Write(dir, reports.Evidence{"evidence/c/log": nil})).To(gomega.Succeed())

	g.Expect(fs.Glob(os.DirFS(dir), "evidence/*")).To(gomega.ConsistOf("evidence/a", "evidence/c"))
	g.Expect(fs.Glob(os.DirFS(dir), "evidence/*/*")).To(gomega.ConsistOf("evidence/a/mine", "evidence/c/log"))
	g.Expect(fs.Glob(os.DirFS(dir), ".*")).To(gomega.BeEmpty())
	g.Expect(os.ReadFile(notes)).To(gomega.BeEquivalentTo("mine"))
	g.Expect(reports.Read(filepath.Join(dir, "report.json"))).To(gomega.HaveField("Scenarios", reportOf("passed").Scenarios))
}

func TestAForeignFileInTheWayIsRefusedAndKept(t *testing.T) {
	for _, name := range []string{"report.json", "junit.xml", "evidence/engine.log"} {
		g, dir := gomega.NewWithT(t), t.TempDir()
		file := put(g, dir, name, `{"schemaVersion": 1}`)
		g.Expect(reports.Prepare(dir)).To(gomega.MatchError(gomega.ContainSubstring("will not replace")), name)
		g.Expect(reportOf("passed").Write(dir, reports.Evidence{"evidence/engine.log": nil})).NotTo(gomega.Succeed())
		g.Expect(os.ReadFile(file)).To(gomega.BeEquivalentTo(`{"schemaVersion": 1}`))
	}
}

func TestAnEditedReportCannotDeleteOutsideItsFolder(t *testing.T) {
	g, dir := gomega.NewWithT(t), t.TempDir()
	outside := put(g, dir, "outside", "mine")
	put(g, dir, "out/report.json", `{"schemaVersion": 1, "cluster": {"type": "kind"}, "files": ["../outside", "junit.xml", ".", ""]}`)
	g.Expect(reportOf("passed").Write(filepath.Join(dir, "out"), nil)).To(gomega.Succeed())
	g.Expect(outside).To(gomega.BeARegularFile())
}

const saved = `{
  "schemaVersion": 1,
  "engine": {"name": "é", "version": "3.10"},
  "cluster": {"type": "kind"},
  "durationSeconds": 1.5,
  "scenarios": [{"id": "a", "outcome": "failed"}]
}
`

func TestFilesAsPeopleSaveThem(t *testing.T) {
	g, dir := gomega.NewWithT(t), t.TempDir()
	want, err := reports.Read(put(g, dir, "r", saved))
	g.Expect(want, err).To(gomega.HaveField("Engine", reports.Engine{Name: "é", Version: "3.10"}))
	marked, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(saved)
	unmarked, _ := unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewEncoder().String(saved)
	for _, text := range []string{
		marked, unmarked, "\ufeff" + saved, strings.ReplaceAll(saved, "\n", "\r\n"), strings.ReplaceAll(saved, "  ", "\t"),
		strings.Replace(saved, "{", `{"addedLater": [1],`, 1),
	} {
		g.Expect(reports.Read(put(g, dir, "r", text))).To(gomega.Equal(want), text)
	}
}

func TestReadRefusals(t *testing.T) {
	g, dir := gomega.NewWithT(t), t.TempDir()
	for text, want := range map[string]string{
		"":                                       "not a wfconform report",
		"{}":                                     "not a wfconform report",
		saved[:len(saved)/2]:                     "not a wfconform report",
		`{"schemaVersion": 2, "scenarios": "x"}`: "has schemaVersion 2, and this wfconform reads 1",

		strings.Replace(saved, `"failed"`, `"failed", "outcome": "passed"`, 1): `duplicate field "scenarios[0].outcome"`,
		strings.Replace(saved, `"failed"`, `"Failed"`, 1):                      `the outcome "Failed"`,
	} {
		g.Expect(reports.Read(put(g, dir, "r", text))).Error().To(gomega.MatchError(gomega.ContainSubstring(want)), text)
	}
}
