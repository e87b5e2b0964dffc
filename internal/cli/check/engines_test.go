package check

import (
	"bytes"
	"context"
	"strings"
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/engine/world"
	"github.com/wfconform/wfconform/harness"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/play"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/target"
	"github.com/wfconform/wfconform/internal/check"
	"github.com/wfconform/wfconform/internal/explore"
	"github.com/wfconform/wfconform/internal/run"
	"github.com/wfconform/wfconform/internal/simulation"
)

// lenient is the reference engine, but goes on after a step that has failed.
type lenient struct{ simulation.Cluster }

func (lenient) Play(ctx context.Context, script play.Script) *history.History {
	return simulation.PlayWith(ctx, script, world.Options{Engine: func(in world.Input) (world.Result, error) {
		in.Workflow = in.Workflow.Clone()
		in.Workflow.Spec = bytes.ReplaceAll(in.Workflow.Spec, []byte(`"failed":false`), []byte(`"failed":true`))
		return world.Reconcile(in)
	}})
}

const strict = `{apiVersion: argoproj.io/v1alpha1, kind: Workflow, metadata: {name: strict}, spec: {entrypoint: main, templates: [
  {name: main, steps: [[{name: a, template: work, continueOn: {failed: false}}]]}, {name: work, container: {image: mine}}]}}`

func started(t *testing.T, name string, simulator harness.Simulator) (*explore.Engine, side) {
	t.Helper()
	reference, err := target.Load("reference", target.Options{})
	gomega.NewWithT(t).Expect(err).NotTo(gomega.HaveOccurred())
	driver := harness.New(harness.Options{Target: reference, Cluster: harness.Simulated, Simulator: simulator})
	t.Cleanup(driver.Close)
	gomega.NewWithT(t).Expect(driver.Start(t.Context())).To(gomega.Succeed())
	return &explore.Engine{Driver: driver, Name: name}, side{target: reference}
}

func compared(t *testing.T, engine, against harness.Simulator, mostPlays int) *report {
	t.Helper()
	g := gomega.NewWithT(t)
	in, err := check.Read([]string{"-"}, strings.NewReader(strict))
	g.Expect(err).NotTo(gomega.HaveOccurred())
	results, err := in.Check(t.Context(), check.Options{})
	g.Expect(err).NotTo(gomega.HaveOccurred())
	after, newSide := started(t, "new", engine)
	before, oldSide := started(t, "old", against)
	r := newReport(sides{newSide, oldSide}, results)
	g.Expect(r.compare(t.Context(), after, before, mostPlays, t.TempDir(), func(string) {})).To(gomega.Succeed())
	r.conclude()
	return r
}

func TestADifferenceIsAScenarioThatOneEngineFails(t *testing.T) {
	g, r := gomega.NewWithT(t), compared(t, lenient{}, simulation.Cluster{}, 30)
	g.Expect(r.exit()).To(gomega.Equal(run.Failed))
	g.Expect(r.text(false)).To(gomega.ContainSubstring("The upgrade brings a real difference (false-success)\n    When a fails.\n    On new, the workflow is Succeeded."))
	g.Expect(strings.Count(r.text(false), "On new, the workflow is Succeeded.")).To(gomega.Equal(1))
	g.Expect(r.text(false)).To(gomega.MatchRegexp(`It shows on \d+ paths`))

	saved, err := scenario.LoadPath(r.Workflows[0].Differences[0].Scenario)
	g.Expect(err).NotTo(gomega.HaveOccurred())
	for want, simulator := range map[judge.Outcome]harness.Simulator{judge.Failed: lenient{}, judge.Passed: simulation.Cluster{}} {
		engine, _ := started(t, "again", simulator)
		again, err := engine.Probe(t.Context(), saved[0], false)
		g.Expect(again.Verdict.Outcome, err).To(gomega.Equal(want))
	}
}

func TestWhatAnUpgradeMendsDoesNotMakeItWorse(t *testing.T) {
	g, r := gomega.NewWithT(t), compared(t, simulation.Cluster{}, lenient{}, 30)
	g.Expect(r.exit()).To(gomega.Succeed(), r.text(false))
	g.Expect(r.Workflows[0].Differences).To(gomega.HaveEach(gomega.HaveField("Change", fixes)))
}

func TestEnginesThatAgreeDifferInNothing(t *testing.T) {
	g, r := gomega.NewWithT(t), compared(t, lenient{}, lenient{}, 30)
	g.Expect(r.Workflows[0].Differences).To(gomega.BeEmpty())
	g.Expect(r.Workflows[0].Plays).To(gomega.BeNumerically(">", 5))
}

func TestPathsThatWereNotPlayedAreSaid(t *testing.T) {
	g, r := gomega.NewWithT(t), compared(t, lenient{}, simulation.Cluster{}, 1)
	g.Expect(r.Workflows[0].Status).To(gomega.Equal(partial))
	g.Expect(r.exit()).To(gomega.Equal(run.NoAnswer))
}
