package run

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/reports"
	"github.com/wfconform/wfconform/reports/archive"
)

func TestAShardThatGaveNoReportCostsOnlyItsOwnVerdicts(t *testing.T) {
	g, head, first := gomega.NewWithT(t), t.TempDir(), t.TempDir()
	o := order{Head: &reports.Report{SchemaVersion: reports.SchemaVersion, Cluster: reports.Cluster{Type: "kind"}, RunID: "job"}}
	work, err := OrderFiles(JobOfSuite, o)
	g.Expect(err).NotTo(gomega.HaveOccurred())
	g.Expect(os.WriteFile(filepath.Join(head, orderFile), work.Head[orderFile], 0o600)).To(gomega.Succeed())
	played := o.standIn("1/2", "")
	played.Scenarios = []reports.Scenario{{ID: "a", Outcome: judge.Passed}}
	played.Scenarios[0].EvidenceDigest = archive.EvidenceDigest(nil, played.Scenarios[0])
	played.Conclude()
	g.Expect(played.Write(first, nil)).To(gomega.Succeed())

	merged, _, err := mergeShards(head, []harness.ShardResult{{Dir: first}, {Failure: "Kubernetes gave up on it."}})
	g.Expect(err).NotTo(gomega.HaveOccurred())
	g.Expect(merged.Scenarios).To(gomega.HaveExactElements(gomega.HaveField("ID", "a")))
	g.Expect(merged.Aborted).To(gomega.Equal("shard 2/2: Kubernetes gave up on it."))
	g.Expect(merged.ExitStatus()).To(gomega.Equal(2))
}

func TestWhatTheStarterHasPlayedJoinsTheShardsReport(t *testing.T) {
	g, head := gomega.NewWithT(t), t.TempDir()
	o := order{Head: &reports.Report{SchemaVersion: reports.SchemaVersion, Cluster: reports.Cluster{Type: "kind"}, RunID: "job"}, Played: part{
		Scenarios: []reports.Scenario{{ID: "node", Core: true, Outcome: judge.Failed}}, Evidence: reports.Evidence{reports.EngineLog: []byte("log")},
	}}
	work, err := OrderFiles(JobOfSuite, o)
	g.Expect(err).NotTo(gomega.HaveOccurred())
	g.Expect(os.WriteFile(filepath.Join(head, orderFile), work.Head[orderFile], 0o600)).To(gomega.Succeed())

	merged, evidence, err := mergeShards(head, []harness.ShardResult{{}})
	g.Expect(err).NotTo(gomega.HaveOccurred())
	g.Expect(merged.Scenarios).To(gomega.HaveExactElements(gomega.HaveField("ID", "node")))
	g.Expect(merged.Conformance).To(gomega.Equal(reports.NotConformant))
	g.Expect(evidence).To(gomega.HaveKeyWithValue(reports.EngineLog, []byte("log")))
}

func TestOnKindTheShardsShareAllButTheNodeFaults(t *testing.T) {
	g, options := gomega.NewWithT(t), Options{Focus: []string{"^faults/node-lost-while-running$", "^dag/diamond$", "^faults/create-times-out$"}}
	all, err := options.Selected()
	g.Expect(all, err).To(gomega.HaveLen(3))
	g.Expect(all).To(gomega.HaveEach(gomega.Satisfy(harness.Options{Cluster: harness.Existing}.JobCanPlay)))
	own := slices.DeleteFunc(all, harness.Options{Cluster: harness.Kind}.JobCanPlay)
	g.Expect(own).To(gomega.HaveExactElements(gomega.HaveField("ID", "faults/node-lost-while-running")))

	options.leftOut = []string{own[0].ID}
	for shard, id := range map[string]string{"1/2": "dag/diamond", "2/2": "faults/create-times-out"} {
		options.Shard = shard
		g.Expect(options.Selected()).To(gomega.HaveExactElements(gomega.HaveField("ID", id)))
	}
}
