package reports_test

import (
	"testing"
	"time"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/reports"
)

func TestShardsAreConformantTogether(t *testing.T) {
	g := gomega.NewWithT(t)
	first := onDisk(t, smallRun("a=passed x=passed", asShard(1, 2)))
	second := onDisk(t, smallRun("b=passed y=passed", asShard(2, 2), func(r *reports.Report) { r.StartedAt = r.StartedAt.Add(-time.Minute / 2) }))
	g.Expect(first.Conformance).To(gomega.Equal(reports.Partial))
	merged, _, err := reports.Merge([]reports.Saved{second, first})
	g.Expect(merged, err).To(gomega.And(gomega.HaveField("Scenarios", smallRun(allPass).Scenarios), gomega.HaveField("DurationSeconds", 90.0)))
	text, isProof := onDisk(t, merged).Verify(smallSuite)
	g.Expect(isProof).To(gomega.BeTrue(), text)
}

func TestMergingHidesNoFilterAndNoEarlyEnd(t *testing.T) {
	g, focus := gomega.NewWithT(t), func(r *reports.Report) { r.Settings.Focus = "a|b" }
	merged, _, err := reports.Merge([]reports.Saved{onDisk(t, smallRun("a=passed", asShard(1, 2), focus)), onDisk(t, smallRun("b=passed", asShard(2, 2), focus))})
	g.Expect(merged, err).To(gomega.HaveField("ConformanceReason", "the run was filtered"))

	merged, _, err = reports.Merge([]reports.Saved{
		onDisk(t, smallRun("a=passed", asShard(1, 2), func(r *reports.Report) { r.Cluster.KubernetesVersion = "v1.37.2" })),
		onDisk(t, smallRun("b=inconclusive", asShard(2, 2), func(r *reports.Report) { r.Aborted = "no cluster" })),
	})
	g.Expect(merged, err).To(gomega.HaveField("Aborted", "shard 2/2: no cluster"))
	g.Expect(merged.ExitStatus()).To(gomega.Equal(2))
}

func TestMergeRefusals(t *testing.T) {
	g, first := gomega.NewWithT(t), onDisk(t, smallRun("a=passed", asShard(1, 2)))
	refusal := func(shards ...reports.Saved) error {
		_, _, err := reports.Merge(shards)
		return err
	}
	for want, change := range map[string]func(*reports.Report){
		"is no shard":                   func(r *reports.Report) { r.Settings.Shard = "" },
		"are both shard 1":              asShard(1, 2),
		"number of shards: 2 against 3": asShard(2, 3),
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
		g.Expect(refusal(first, onDisk(t, smallRun("b=passed", asShard(2, 2), change)))).To(saying(want))
	}
	g.Expect(refusal(first)).To(saying("shards are missing: 2/2"))
	g.Expect(refusal(first, onDisk(t, smallRun("b=failed", asShard(2, 2)), `"outcome": "failed"`, `"outcome": "passed"`))).To(saying("was edited"))
}
