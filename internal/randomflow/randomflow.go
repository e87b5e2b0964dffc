// Package randomflow draws scenarios for property tests: a Workflow, and what its user does to it.
package randomflow

import (
	"flag"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"pgregory.net/rapid"

	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/scenario/claim"
	"github.com/wfconform/wfconform/harness/scenario/timing"
)

// Draw draws a scenario, and logs its file. Its Workflow is named w, and is expected to end.
// Each step is a wait or a user action. A workflow that has ended by then may refuse the action.
func Draw(t *rapid.T) *scenario.Scenario {
	g := &generator{t: t}
	ended, err := claim.New("workflow.status.finishedAt != nil")
	if err != nil {
		t.Fatal(err)
	}
	s, err := scenario.Compile(&scenario.Scenario{
		ID: "w", Title: "A generated workflow ends", Timeout: scenario.Duration(time.Hour),
		Manifests: []scenario.Manifest{{Unstructured: &unstructured.Unstructured{Object: g.workflow()}}},
		Steps:     g.userSteps(),
		Expect:    scenario.Expectations{Expected: scenario.Expected{Holds: []claim.Claim{ended}}},
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Log(string(s.Source))
	return s
}

func (g *generator) userSteps() []scenario.Step {
	// Mid-second, where no event is due: two events at one instant may be seen in either order.
	verb, at := oneOf(g, "", "", "stop", "terminate", "suspend", "retry"), time.Duration(g.upTo(15))*time.Second+time.Second/2
	wait := func(offset time.Duration) scenario.Step {
		return scenario.Step{Wait: &scenario.Wait{Until: &timing.Time{From: timing.Point{Name: "submitted"}, Offset: offset}}}
	}
	act := &scenario.UserAction{}
	return map[string][]scenario.Step{
		"stop":      {wait(at), {Stop: act}},
		"terminate": {wait(at), {Terminate: act}},
		"suspend":   {wait(at), {Suspend: act}, wait(at + 5*time.Second), {Resume: act}},
		"retry":     {{Await: &scenario.Await{Event: &timing.Time{From: timing.Point{Name: "completed"}}}}, {Retry: act}},
	}[verb]
}

// Seed makes a test binary's properties repeatable and quick. Call it from TestMain; -rapid.seed and -rapid.checks still override it.
func Seed() {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "50", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
}
