package reports_test

import (
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/reports"
	"github.com/wfconform/wfconform/reports/reportstest"
)

var someEvidence = reports.Evidence{reports.EngineLog: nil, "evidence/a/play-1/history.jsonl": nil}

// withEarlierRun is a folder that holds a report, and the names of all its files.
func withEarlierRun(t *testing.T) (string, []string) {
	dir, r := t.TempDir(), reportstest.SmallRun(reportstest.AllPass)
	gomega.NewWithT(t).Expect(r.Write(dir, someEvidence)).To(gomega.Succeed())
	return dir, append(r.Files, reports.JSONFile)
}

func expectRefusal(g gomega.Gomega, dir, name string) {
	g.Expect(reports.Claim(dir)).Error().To(reportstest.Saying("will not replace"), name)
	g.Expect(reportstest.SmallRun(reportstest.AllPass).Write(dir, someEvidence)).To(reportstest.Saying("will not replace"), name)
}

func TestAUsersFileUnderAnyOfOurNamesIsKept(t *testing.T) {
	g := gomega.NewWithT(t)
	_, names := withEarlierRun(t)
	g.Expect(names).To(gomega.ContainElements("index.html", "summary.md", "badge.svg", "junit.xml"))
	for _, name := range names {
		dirs := []string{t.TempDir()}
		if !strings.HasPrefix(name, "evidence/") {
			// The earlier report lists this name, but the file is no longer the one that it wrote.
			used, _ := withEarlierRun(t)
			dirs = append(dirs, used)
		}
		for _, dir := range dirs {
			reportstest.Put(g, dir, name, "mine")
			expectRefusal(g, dir, name)
			g.Expect(reportstest.ContentOf(g, dir, name)).To(gomega.Equal("mine"))
		}
	}
}

func TestALinkIsNeitherFollowedNorReplaced(t *testing.T) {
	g := gomega.NewWithT(t)
	other, names := withEarlierRun(t)
	for _, name := range append(names, "evidence", "evidence/a") {
		for _, destination := range []string{filepath.Join(other, name), filepath.Join(other, "absent")} {
			dir, _ := withEarlierRun(t)
			link := filepath.Join(dir, name)
			g.Expect(os.RemoveAll(link)).To(gomega.Succeed())
			g.Expect(os.Symlink(destination, link)).To(gomega.Succeed())
			expectRefusal(g, dir, name)
			g.Expect(os.Readlink(link)).To(gomega.Equal(destination))
		}
	}
	g.Expect(filepath.Join(other, "absent")).NotTo(gomega.BeAnExistingFile())
}

func TestTheFolderItselfMayBeALink(t *testing.T) {
	g, link := gomega.NewWithT(t), filepath.Join(t.TempDir(), "latest")
	dir, _ := withEarlierRun(t)
	g.Expect(os.Symlink(dir, link)).To(gomega.Succeed())
	g.Expect(reportstest.SmallRun("a=passed").Write(link, nil)).To(gomega.Succeed())
	g.Expect(os.Readlink(link)).To(gomega.Equal(dir))
	g.Expect(filepath.Join(dir, "evidence")).NotTo(gomega.BeAnExistingFile())
}

func TestAnEditedListCannotDeleteAUsersFile(t *testing.T) {
	g, dir := gomega.NewWithT(t), t.TempDir()
	mine := []string{reportstest.Put(g, dir, "notes.log", "mine"), reportstest.Put(g, dir, "evidence/notes.md", "mine")}
	reportstest.Put(g, dir, "report.json", `{"schemaVersion": 1, "cluster": {"type": "kind"}, "files": ["notes.log", "evidence/../notes.log", "evidence/notes.md"]}`)
	g.Expect(reportstest.SmallRun(reportstest.AllPass).Write(dir, nil)).To(gomega.Succeed())
	g.Expect(mine).To(gomega.HaveEach(gomega.BeARegularFile()))
}

func TestAReportThatCannotBeMadeLeavesTheOldOneWhole(t *testing.T) {
	g := gomega.NewWithT(t)
	dir, names := withEarlierRun(t)
	before := reportstest.ContentOf(g, dir, reports.JSONFile)
	g.Expect(reportstest.SmallRun("a=failed", func(r *reports.Report) { r.DurationSeconds = math.NaN() }).Write(dir, nil)).NotTo(gomega.Succeed())
	g.Expect(reportstest.SmallRun("a=failed").Write(dir, reports.Evidence{"evidence/../../out.log": nil})).NotTo(gomega.Succeed())
	g.Expect(reportstest.ContentOf(g, dir, reports.JSONFile)).To(gomega.Equal(before))
	for _, name := range names {
		g.Expect(filepath.Join(dir, name)).To(gomega.BeARegularFile())
	}
	g.Expect(fs.Glob(os.DirFS(dir), ".*")).To(gomega.BeEmpty())
}

func TestAReaderNeverSeesHalfAReport(t *testing.T) {
	g := gomega.NewWithT(t)
	dir, _ := withEarlierRun(t)
	large := reportstest.SmallRun(reportstest.AllPass, func(r *reports.Report) { r.Scenarios[0].Tree = strings.Repeat("node\n", 1<<15) })
	ended := make(chan error, 1)
	go func() {
		var err error
		for i := 0; i < 10 && err == nil; i++ {
			err = large.Write(dir, nil)
		}
		ended <- err
	}()
	for len(ended) == 0 {
		g.Expect(strings.HasSuffix(reportstest.ContentOf(g, dir, reports.JSONFile), "\n}\n")).To(gomega.BeTrue())
	}
	g.Expect(<-ended).To(gomega.Succeed())
}
