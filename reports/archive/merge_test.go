package archive_test

import (
	"os"
	"testing"
	"time"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/reports"
	"github.com/wfconform/wfconform/reports/archive"
	"github.com/wfconform/wfconform/reports/reportstest"
)

func TestShardsAreConformantTogether(t *testing.T) {
	g := gomega.NewWithT(t)
	first := reportstest.OnDisk(t, reportstest.SmallRun("a=passed x=passed", reportstest.AsShard(1, 2)))
	second := reportstest.OnDisk(t, reportstest.SmallRun("b=passed y=passed", reportstest.AsShard(2, 2), func(r *reports.Report) { r.StartedAt = r.StartedAt.Add(-time.Minute / 2) }))
	g.Expect(first.Conformance).To(gomega.Equal(reports.Partial))
	merged, _, err := archive.Merge([]reports.Saved{second, first})
	g.Expect(merged, err).To(gomega.And(gomega.HaveField("Scenarios", reportstest.SmallRun(reportstest.AllPass).Scenarios), gomega.HaveField("DurationSeconds", 90.0)))
	text, isProof := archive.Verify(reportstest.OnDisk(t, merged), reportstest.SmallSuite)
	g.Expect(isProof).To(gomega.BeTrue(), text)
}

func TestMergingHidesNoFilterAndNoEarlyEnd(t *testing.T) {
	g, focus := gomega.NewWithT(t), func(r *reports.Report) { r.Settings.Focus = "a|b" }
	merged, _, err := archive.Merge([]reports.Saved{reportstest.OnDisk(t, reportstest.SmallRun("a=passed", reportstest.AsShard(1, 2), focus)), reportstest.OnDisk(t, reportstest.SmallRun("b=passed", reportstest.AsShard(2, 2), focus))})
	g.Expect(merged, err).To(gomega.HaveField("ConformanceReason", "the run was filtered"))

	merged, _, err = archive.Merge([]reports.Saved{
		reportstest.OnDisk(t, reportstest.SmallRun("a=passed", reportstest.AsShard(1, 2), func(r *reports.Report) { r.Cluster.KubernetesVersion = "v1.37.2" })),
		reportstest.OnDisk(t, reportstest.SmallRun("b=inconclusive", reportstest.AsShard(2, 2), func(r *reports.Report) { r.Aborted = "no cluster" })),
	})
	g.Expect(merged, err).To(gomega.HaveField("Aborted", "shard 2/2: no cluster"))
	g.Expect(merged.ExitStatus()).To(gomega.Equal(2))
}

func TestMergeRefusals(t *testing.T) {
	g, first := gomega.NewWithT(t), reportstest.OnDisk(t, reportstest.SmallRun("a=passed", reportstest.AsShard(1, 2)))
	refusal := func(shards ...reports.Saved) error {
		_, _, err := archive.Merge(shards)
		return err
	}
	for want, change := range map[string]func(*reports.Report){
		"is no shard":                   func(r *reports.Report) { r.Settings.Shard = "" },
		"are both shard 1":              reportstest.AsShard(1, 2),
		"number of shards: 2 against 3": reportstest.AsShard(2, 3),
		"engine: acme v2.0.0 against":   func(r *reports.Report) { r.Engine.Version = "v2.0.1" },
		"suite version":                 func(r *reports.Report) { r.SuiteVersion = "v1.0.1" },
		"fixtures: ":                    func(r *reports.Report) { r.FixturesDigest = "sha256:00" },
		"target: ":                      func(r *reports.Report) { r.Target.Digest = "sha256:00" },
		"cluster: kind against":         func(r *reports.Report) { r.Cluster.Type = reports.Simulated },
		"filters: none against --focus": func(r *reports.Report) { r.Settings.Focus = "b" },
		"--ginkgo.skip":                 func(r *reports.Report) { r.Settings.GinkgoFilter = "--ginkgo.skip y" },
		"--strict":                      func(r *reports.Report) { r.Settings.Strict = true },
		"--repeat":                      func(r *reports.Report) { r.Settings.Repeat = 2 },
		"run id: none against 7":        func(r *reports.Report) { r.RunID = "7" },
		"start: by 24h":                 func(r *reports.Report) { r.StartedAt = r.StartedAt.Add(24 * time.Hour) },
		"a is in another shard too":     func(r *reports.Report) { r.Scenarios[0].ID = "a" },
	} {
		g.Expect(refusal(first, reportstest.OnDisk(t, reportstest.SmallRun("b=passed", reportstest.AsShard(2, 2), change)))).To(reportstest.Saying(want))
	}
	g.Expect(refusal(first)).To(reportstest.Saying("shards are missing: 2/2"))
	g.Expect(refusal(first, reportstest.OnDisk(t, reportstest.SmallRun("b=failed", reportstest.AsShard(2, 2)), `"outcome": "failed"`, `"outcome": "passed"`))).To(reportstest.Saying("was edited"))
}

func TestMergeRefusesAnEditedOrDeletedLog(t *testing.T) {
	g, dir := gomega.NewWithT(t), t.TempDir()
	g.Expect(reportstest.SmallRun("a=passed", reportstest.AsShard(1, 1)).Write(dir, reports.Evidence{reports.EngineLog: []byte("panic")})).To(gomega.Succeed())
	merge := func() error {
		shards, err := archive.OpenAll(dir)
		g.Expect(err).NotTo(gomega.HaveOccurred())
		_, _, err = archive.Merge(shards)
		return err
	}
	g.Expect(merge()).To(gomega.Succeed())
	log := reportstest.Put(g, dir, reports.EngineLog, "all is well")
	g.Expect(merge()).To(reportstest.Saying("a log was edited"))
	g.Expect(os.Remove(log)).To(gomega.Succeed())
	g.Expect(merge()).To(reportstest.Saying("engine.log is missing"))
}
