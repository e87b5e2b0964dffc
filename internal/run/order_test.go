package run

import (
	"os"
	"path/filepath"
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
