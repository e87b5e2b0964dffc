package dag_test

import (
	"slices"
	"testing"

	"github.com/wfconform/wfconform/engine/internal/core/dag"
	"github.com/wfconform/wfconform/engine/internal/core/decision"
	"github.com/wfconform/wfconform/engine/internal/core/frame/frametest"
)

func TestTargetsDecideThePhase(t *testing.T) {
	for name, c := range map[string]struct {
		a, b, want string
		// facts are those of the DAG's end.
		facts []decision.Fact
	}{
		"a task waits for its dependency": {"template: Running", "depends: a", "w.a=Running w=Running", nil},
		"and for its exit hook":           {"template: Succeeded, onExit: Running", "depends: a", "w.a.onExit=Running w.a=Succeeded w=Running", nil},
		"a handled failure succeeds":      {"template: Failed", "depends: a.Failed", "w.a=Failed w.b=Succeeded w=Succeeded", nil},
		"an omitted target inherits": {"template: Error", "depends: a", "w.a=Error w.b=Omitted w=Error",
			[]decision.Fact{decision.TargetFailed, decision.BareFailure}},
		"its own continueOn excuses nothing": {"template: Failed", "dependencies: [a], continueOn: {failed: true}", "w.a=Failed w.b=Omitted w=Failed",
			[]decision.Fact{decision.TargetFailed}},
		"an excused failure is not inherited": {"template: Failed, continueOn: {failed: true}", "dependencies: [a], when: 'false'", "w.a=Failed w.b=Skipped w=Succeeded",
			[]decision.Fact{decision.BareFailure}},
	} {
		f := frametest.New(t, "dag: {tasks: [{name: a, "+c.a+"}, {name: b, template: Succeeded, "+c.b+"}]}", "")
		if err := dag.Run(f); err != nil || frametest.Phases(f) != c.want {
			t.Errorf("%s: got %s, %v, want %s", name, frametest.Phases(f), err, c.want)
		}
		ends := slices.DeleteFunc(f.Log.Decisions, func(d decision.Decision) bool { return d.Kind != decision.DAGEnd })
		if len(ends) == 1 != f.Boundary.Finished() || len(ends) == 1 && !slices.Equal(ends[0].Facts, c.facts) {
			t.Errorf("%s: reported %+v, want the facts %v", name, ends, c.facts)
		}
	}
}
