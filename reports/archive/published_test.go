package archive_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/results"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/reports"
	"github.com/wfconform/wfconform/reports/archive"
	"github.com/wfconform/wfconform/reports/reportstest"
)

func TestPublishedReportsOpenAndAreFitToPublish(t *testing.T) {
	g := gomega.NewWithT(t)
	runs, err := archive.OpenAll("../published")
	g.Expect(runs, err).NotTo(gomega.BeEmpty())
	for _, run := range runs {
		expectFitToPublish(g, run)
	}
}

func expectFitToPublish(g gomega.Gomega, run reports.Saved) {
	dir := filepath.Dir(run.File)
	g.Expect(dir).To(gomega.Equal(filepath.Join("../published", archive.PublishedFolder(run.Report))))
	g.Expect(run.Altered+run.Aborted+run.Settings.Filters()).To(gomega.BeEmpty(), "%s must be a whole run, as `wfconform publish` wrote it", dir)
	g.Expect(run.Cluster.Type).NotTo(gomega.Equal(reports.Simulated), dir)
	g.Expect(archive.PublishedTarget(run)).NotTo(gomega.BeEmpty(), "%s must come with its target", dir)
	g.Expect(run.Local).To(gomega.BeEmpty(), dir)
	g.Expect(filepath.Join(dir, "evidence")).NotTo(gomega.BeAnExistingFile())
	for _, name := range run.Files {
		g.Expect(filepath.Join(dir, name)).To(gomega.BeARegularFile())
	}
	g.Expect(reportstest.ContentOf(g, dir, reports.BadgeFile)).To(gomega.ContainSubstring(">"+string(run.Conformance)), dir)
}

func TestPublishDropsEvidenceAndLocalPaths(t *testing.T) {
	g, published := gomega.NewWithT(t), t.TempDir()
	r := reportstest.SmallRun("a=passed b=passed x=failed", func(r *reports.Report) {
		r.Engine = reports.Engine{Name: "../Acme Flow", Version: ".."}
		r.Local = map[string]string{"/home/al": "HOME", "/home/al/engine": "ENGINE_DIR", "/opt/w run --context prod": "wfconform run"}
		s := &r.Scenarios[2]
		s.Explanation, s.Rerun = "/home/al/engine/cli read /home/al/x, not /home/alice or /mnt/home/al", "/opt/w run --context prod --focus x"
		s.Source, s.Plays[0].History, s.Plays[0].Logs = "evidence/x/scenario.txt", "evidence/x/play-1/history.jsonl", []string{"evidence/x/play-1/engine.log"}
	})
	dir, err := archive.Publish(reportstest.OnDisk(t, r), published, false)
	g.Expect(dir, err).To(gomega.Equal(filepath.Join(published, "__Acme_Flow", "_")))
	opened, err := reports.Open(dir)
	g.Expect(opened.Report, err).To(gomega.HaveField("Conformance", reports.Conformant))
	g.Expect(opened.Scenarios[2].Explanation).To(gomega.Equal("ENGINE_DIR/cli read HOME/x, not /home/alice or /mnt/home/al"))
	g.Expect(opened.Scenarios[2].Rerun).To(gomega.Equal("wfconform run --focus x"))
	for _, name := range append(opened.Files, reports.JSONFile) {
		g.Expect(reportstest.ContentOf(g, dir, name)).NotTo(gomega.MatchRegexp(`/home/al/|/opt/w|evidence/`), name)
	}

	g.Expect(os.Mkdir(filepath.Join(dir, "evidence"), 0o755)).To(gomega.Succeed())
	g.Expect(archive.Publish(opened, published, false)).Error().To(reportstest.Saying("holds a run's evidence"))
}

func TestMatrixTakesTheNewestRunsAndKeepsOtherFixturesApart(t *testing.T) {
	version := func(version string) func(*reports.Report) {
		return func(r *reports.Report) { r.Engine.Version = version }
	}
	gomega.NewWithT(t).Expect(archive.Matrix([]reports.Saved{
		reportstest.OnDisk(t, reportstest.SmallRun("a=passed b=known", version("v3.9.0"), func(r *reports.Report) { r.Target.Features = nil })),
		reportstest.OnDisk(t, reportstest.SmallRun(reportstest.AllPass, version("v1.0.0"), func(r *reports.Report) { r.FixturesDigest = "sha256:0123" })),
		reportstest.OnDisk(t, reportstest.SmallRun("a=failed", version("v3.10.0"), func(r *reports.Report) { r.StartedAt = r.StartedAt.AddDate(0, 0, -1) })),
		reportstest.OnDisk(t, reportstest.SmallRun(reportstest.AllPass, version("v3.10.0"))),
	})).To(gomega.Equal("Scenarios passed, of the fixtures " + format.ShortDigest(scenario.SuiteDigest(reportstest.SmallSuite)) + `:

| Engine | Version | Line | core | Defects | cap | Cluster | Scale | Suite | Date |
|---|---|---|---|---|---|---|---|---|---|
| acme | v3.10.0 | 4.1 | conformant, 2/2 | 0 defects | conformant, 2/2 | kind | 1 | v1.0.0 | 2026-01-02 |
| acme | v3.9.0 | 4.1 | not conformant, 1/2 | 1 defect in 2 of 4 scenarios: 1 wrong outcome | not claimed | kind | 1 | v1.0.0 | 2026-01-02 |

Scenarios passed, of the fixtures 0123:

| Engine | Version | Line | core | Defects | cap | Cluster | Scale | Suite | Date |
|---|---|---|---|---|---|---|---|---|---|
| acme | v1.0.0 | 4.1 | conformant, 2/2 | 0 defects | conformant, 2/2 | kind | 1 | v1.0.0 | 2026-01-02 |
`))
}

func TestMatrixPrefersAWholeRunToANewerPartOfOne(t *testing.T) {
	whole := reportstest.OnDisk(t, reportstest.SmallRun(reportstest.AllPass))
	for _, narrow := range []func(*reports.Report){focused, aborted, reportstest.AsShard(1, 2)} {
		part := reportstest.OnDisk(t, reportstest.SmallRun("a=passed", narrow, func(r *reports.Report) { r.StartedAt = r.StartedAt.AddDate(0, 0, 1) }))
		g := gomega.NewWithT(t)
		g.Expect(archive.Matrix([]reports.Saved{part, whole})).To(gomega.And(gomega.ContainSubstring("conformant, 2/2"), gomega.Not(gomega.ContainSubstring("partial"))))
		g.Expect(archive.Matrix([]reports.Saved{part})).To(gomega.ContainSubstring("partial, 1/2"))
	}
}

func focused(r *reports.Report) { r.Settings.Focus = "." }
func aborted(r *reports.Report) { r.Aborted = "interrupted" }

func TestPublishLosesNothingUnlessAskedTo(t *testing.T) {
	run := reportstest.SmallRun
	for _, c := range []struct {
		old, next *reports.Report
		refusal   string
	}{
		{run(reportstest.AllPass), run("a=failed b=passed x=passed y=known"), ""},
		{run(reportstest.AllPass), run("a=passed b=passed x=passed"), ""},
		{run("a=passed", focused), run("a=passed b=passed", focused), ""},
		{run(reportstest.AllPass), run(reportstest.AllPass, focused), "it is a whole run"},
		{run(reportstest.AllPass), run(reportstest.AllPass, aborted), "it is a whole run"},
		{run(reportstest.AllPass), run("a=passed b=inconclusive x=skipped y=unsupported"), "3 of its scenarios undecided, such as b"},
		{run(reportstest.AllPass + " own=passed"), run(reportstest.AllPass), "such as own"},
		{run("a=passed", focused), run("b=passed", focused), "such as a"},
		{run(reportstest.AllPass), run(reportstest.AllPass, func(r *reports.Report) { r.Cluster.Type = "embedded" }), "its cluster was kind"},
		{run(reportstest.AllPass), run(reportstest.AllPass, func(r *reports.Report) { r.Cluster.Type = reports.Simulated }), "its cluster was kind"},
	} {
		g, published := gomega.NewWithT(t), t.TempDir()
		dir, err := archive.Publish(reportstest.OnDisk(t, c.old), published, false)
		g.Expect(err).NotTo(gomega.HaveOccurred())
		before := reportstest.ContentOf(g, dir, reports.JSONFile)
		if _, err = archive.Publish(reportstest.OnDisk(t, c.next), published, false); c.refusal != "" {
			g.Expect(err).To(reportstest.Saying(c.refusal))
			g.Expect(reportstest.ContentOf(g, dir, reports.JSONFile)).To(gomega.Equal(before))
			_, err = archive.Publish(reportstest.OnDisk(t, c.next), published, true)
		}
		g.Expect(err).NotTo(gomega.HaveOccurred())
		g.Expect(reportstest.ContentOf(g, dir, reports.JSONFile)).NotTo(gomega.Equal(before))
	}
}

func TestWhatWasTestedIsCoveredByTheChecksumAndJoinedByAMerge(t *testing.T) {
	g := gomega.NewWithT(t)
	tested := func(digest string) func(*reports.Report) {
		return func(r *reports.Report) {
			r.Tested = results.Tested{
				Vendor: "Acme", Images: []results.Part{{Name: "brain", Digest: "sha256:b"}, {Name: "hand", Digest: digest}}, Programs: []results.Part{{Name: "cli", Digest: "sha256:c"}},
				Chart: &results.Chart{Name: "flow", Version: "0.3.1", Values: map[string]any{"replicas": int64(27)}},
			}
		}
	}
	for _, edit := range [][]string{{"Acme", "Other"}, {`"sha256:b"`, `"sha256:x"`}, {`"sha256:c"`, `"sha256:x"`}, {"0.3.1", "0.3.2"}, {`"replicas": 27`, `"replicas": 1`}} {
		g.Expect(reportstest.OnDisk(t, reportstest.SmallRun("a=passed", tested("sha256:1")), edit...).Altered).NotTo(gomega.BeEmpty(), edit[0])
	}
	merged, _, err := archive.Merge([]reports.Saved{
		reportstest.OnDisk(t, reportstest.SmallRun("a=passed", tested("sha256:1"), reportstest.AsShard(1, 2))),
		reportstest.OnDisk(t, reportstest.SmallRun("b=passed", tested("sha256:2"), reportstest.AsShard(2, 2))),
	})
	g.Expect(err).NotTo(gomega.HaveOccurred())
	g.Expect(merged.TestedFacts()).To(gomega.Equal([][]string{
		{"Vendor", "Acme"}, {"Chart", "flow 0.3.1 from a local copy"}, {"Values", `{"replicas":27}`},
		{"Image", "brain sha256:b"}, {"Image", "hand sha256:1"}, {"Image", "hand sha256:2"}, {"Program", "cli sha256:c"},
	}))
}
