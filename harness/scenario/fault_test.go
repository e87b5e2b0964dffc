package scenario_test

import (
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/scenario"
)

func parseFaults(fields string) (*scenario.Scenario, error) {
	return scenario.Parse("s", "s", []byte("apiVersion: wfconform/v1\nkind: Scenario\ntitle: t\nexpect: {pods: 1}\n"+fields+
		"\n---\n{apiVersion: argoproj.io/v1alpha1, kind: Workflow}"))
}

func TestFaultsThatCouldBlameASoundEngineAreRefused(t *testing.T) {
	const hold, blind = "writeFault: {do: hold, verb: create, of: pods", "watchFault: {do: hold, of: pods, as: w}"
	for steps, want := range map[string]string{
		hold + "}":                    "name it with `as`",
		hold + ", times: 1, as: h}":   `no later step lifts the fault "h"`,
		blind:                         `no later step lifts the fault "w"`,
		blind + ", lift: {fault: ww}": `no fault named "ww" is in force`,
		blind + ", watchFault: {do: delay, of: pods, by: 1s}":      `"w" is still in force`,
		blind + ", deliver: {fault: w, upTo: x}, lift: {fault: w}": `no earlier step marks "x"`,
		"stopEngine: {}":  "no later step starts the engine",
		"startEngine: {}": "no earlier step has stopped",
		"stopEngine: {}, restartEngine: {}, startEngine: {}":               "stopped already",
		"writeFault: {do: quota, verb: delete, of: pods, times: 1}":        "a quota refuses only a create",
		"writeFault: {do: lose, verb: create, of: pods, times: 1}":         "`do` is one of",
		"writeFault: {do: timeOut, verb: create, of: workflows}":           "it is the user who creates",
		"writeFault: {do: timeOut, verb: update, of: pods, phase: Failed}": "`phase` is for an update of the Workflow",
		"watchFault: {do: delay, of: pods}":                                "a delay needs `by`",
		"loseNode: {}":                                                     "loseNode needs a node",
		"restartEngine: {as: restart}, await: {event: fired(restar)}":      `no fault is named "restar"`,
	} {
		_, err := parseFaults("features: [faults]\nsteps: [" + steps + "]")
		gomega.NewWithT(t).Expect(err).To(gomega.MatchError(gomega.ContainSubstring(want)), steps)
	}
}

func TestAScenarioWithAFaultIsLabelledAndNeverCore(t *testing.T) {
	g := gomega.NewWithT(t)
	const steps = "steps: [watchFault: {do: hold, of: pods, as: w}, watchFault: {do: expire, of: pods}, loseNode: {node: $wf}]"
	g.Expect(parseFaults(steps)).Error().To(gomega.MatchError(gomega.ContainSubstring("cannot be core")))
	s, err := parseFaults("features: [f]\n" + steps)
	g.Expect(err).NotTo(gomega.HaveOccurred())
	g.Expect(s.AllLabels()).To(gomega.ContainElement(scenario.FaultLabel))
	g.Expect(s.Needs()).To(gomega.Equal([]scenario.Capability{scenario.WatchFaults, scenario.NodeFaults}))
}
