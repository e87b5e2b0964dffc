package run

import (
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness"
	"github.com/wfconform/wfconform/harness/programs"
)

func TestAutoNeverSettlesForTheSimulatedCluster(t *testing.T) {
	// With these there is neither an embedded cluster nor a container engine.
	for _, name := range []string{programs.DirVariable, "PATH"} {
		t.Setenv(name, t.TempDir())
	}
	t.Setenv("CI", "")
	g := gomega.NewWithT(t)
	options := Options{TargetOptions: TargetOptions{Target: referenceTarget}}
	options.Harness = harness.Options{Cluster: clusterAuto, Simulator: struct{ harness.Simulator }{}}
	g.Expect(options.ChooseCluster(t.Context(), func(string) {})).To(gomega.MatchError(gomega.ContainSubstring("give --cluster simulated")))
	options.Harness.Cluster = "embedded,simulated"
	g.Expect(options.ChooseCluster(t.Context(), func(string) {})).To(gomega.Succeed())
	g.Expect(options.Harness.Cluster).To(gomega.Equal(harness.Simulated))
}
