package simulated

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/wfconform/wfconform/engine/action"
	"github.com/wfconform/wfconform/engine/core"
	"github.com/wfconform/wfconform/engine/world"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/tree"
	"github.com/wfconform/wfconform/internal/harness/runner"
)

// TestMain fixes the seed. -rapid.seed and -rapid.checks still override it.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "50", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

// trial is a workflow, and what its user does to it.
type trial struct {
	script  runner.Script
	actions func(*world.World)
}

func script(t rapid.TB, text string) runner.Script {
	s, err := scenario.Parse("w", "test", []byte(text))
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return runner.Script{Scenario: s, Manifests: s.Instantiate(scenario.Instance{Token: "x"}), Scale: 1, Reaction: time.Second}
}

func drawTrial(t *rapid.T) trial {
	g := &generator{t: t}
	text := "{apiVersion: wfconform/v1, kind: Scenario, title: generated, timeout: 1h, expect: {pods: 0}, steps: [%s]}\n---\n%s"
	workflow, steps := g.workflow(), ""
	verb, at := g.oneOf("", "", "stop", "terminate", "suspend", "retry"), time.Duration(g.upTo(15))*time.Second+time.Second/2
	if verb == "retry" {
		// The client refuses a workflow that has succeeded, which ends the play no worse.
		steps = "await: {event: completed}, retry: {}"
	}
	t.Logf("%s at %v\n%s", verb, at, workflow)
	return trial{script(t, fmt.Sprintf(text, steps, workflow)), func(w *world.World) {
		if verb != "" && verb != "retry" {
			// A workflow that has ended by then refuses.
			w.After(at, func() { _, _ = w.Act(verb, "w-x", action.Options{}) })
		}
		if verb == "suspend" {
			w.After(at+5*time.Second, func() { _, _ = w.Act("resume", "w-x", action.Options{}) })
		}
	}}
}

func (tr trial) play(t *rapid.T, reconcile reconciler, disturb func(*world.World)) *history.History {
	h := play(t.Context(), tr.script, world.Options{Reconcile: reconcile}, func(w *world.World) {
		tr.actions(w)
		disturb(w)
	})
	final := h.Final()
	workflow := final.Workflow(history.MainWorkflow)
	if cause := final.Stop.Cause; cause != history.Played && (cause != history.Refused || workflow.Phase != history.Succeeded) {
		t.Fatalf("%s: %s\n%s", cause, final.Stop.Detail, tree.Of(workflow))
	}
	if len(workflow.Nodes) == 0 {
		t.Fatalf("the workflow never ran, so nothing was tested: %s", workflow.Message)
	}
	return h
}

func undisturbed(*world.World) {}

func TestGeneratedWorkflowsEndAndKeepTheInvariants(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		h := drawTrial(t).play(t, core.Reconcile, undisturbed)
		if broken := judge.Invariants(h); len(broken) > 0 {
			t.Fatalf("%+v\n%s", broken, tree.Of(h.Final().Workflow(history.MainWorkflow)))
		}
	})
}

func encode(t *rapid.T, value any) string {
	encoded, err := json.MarshalIndent(value, "", " ")
	if err != nil {
		t.Fatal(err)
	}
	return string(encoded)
}

func TestReconcilingTwiceChangesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var problem string
		drawTrial(t).play(t, func(in core.Input) (core.Result, error) {
			first, err := core.Reconcile(in)
			if err != nil || problem != "" {
				return first, err
			}
			in.Workflow = first.Workflow
			second, err := core.Reconcile(in)
			if err == nil && (second.Changed || len(second.Decisions) > 0 || !second.WakeAt.Equal(first.WakeAt)) {
				problem = fmt.Sprintf("at %v: decisions %+v, wakes at %v then %v\n%s",
					in.Now, second.Decisions, first.WakeAt, second.WakeAt, cmp.Diff(encode(t, first.Workflow), encode(t, second.Workflow)))
			}
			return first, err
		}, undisturbed)
		if problem != "" {
			t.Fatal(problem)
		}
	})
}

func TestExtraWakeUpsChangeNoResult(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tr := drawTrial(t)
		// Mid-second, where no event is due: two events at one instant may be seen in either order.
		seconds := rapid.SliceOfN(rapid.IntRange(0, 60), 1, 30).Draw(t, "wake-ups")
		woken := func(w *world.World) {
			for _, second := range seconds {
				w.After(time.Duration(second)*time.Second+750*time.Millisecond, w.Wake)
			}
		}
		result := func(disturb func(*world.World)) string {
			var last string
			tr.play(t, func(in core.Input) (core.Result, error) {
				if in.Workflow.Status.Phase.Finished() {
					last = encode(t, in.Workflow.Status)
				}
				return core.Reconcile(in)
			}, disturb)
			return last
		}
		if diff := cmp.Diff(result(undisturbed), result(woken)); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestPlaysAreDeterministic(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tr := drawTrial(t)
		if first, second := encode(t, tr.play(t, core.Reconcile, undisturbed)), encode(t, tr.play(t, core.Reconcile, undisturbed)); first != second {
			t.Fatal(cmp.Diff(first, second))
		}
	})
}
