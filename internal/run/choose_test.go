package run

import (
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/deploy"
	"github.com/wfconform/wfconform/harness/programs"
	"github.com/wfconform/wfconform/harness/schedule"
)

func TestAutoNeverSettlesForTheSimulatedCluster(t *testing.T) {
	// With these there is neither an embedded cluster nor a container engine.
	for _, name := range []string{programs.DirVariable, "PATH"} {
		t.Setenv(name, t.TempDir())
	}
	t.Setenv("CI", "")
	g := gomega.NewWithT(t)
	options := Options{Cluster: clusterAuto, TargetOptions: TargetOptions{Target: referenceTarget}}
	options.Simulator = func() (schedule.Venue, deploy.Controller) { return nil, nil }
	g.Expect(options.chooseCluster(t.Context(), func(string) {})).Error().To(gomega.MatchError(gomega.ContainSubstring("give --cluster simulated")))
	options.Cluster = "embedded,simulated"
	g.Expect(options.chooseCluster(t.Context(), func(string) {})).To(gomega.Equal(clusterSimulated))
}
