package simulation

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/wfconform/wfconform/engine/world"
	"github.com/wfconform/wfconform/harness/scenario"
)

// runTrial runs a trial to its end, waking the engine at the given seconds, and returns the workflow's last state.
func runTrial(t *rapid.T, trial *scenario.Scenario, engine world.Engine, wakeUps ...int) *world.Workflow {
	last := &world.Workflow{}
	w, err := world.New(t.Context(), world.Options{Engine: engine, OnRevision: func(revision world.Revision) {
		if revision.Workflow != nil {
			last = revision.Workflow
		}
	}})
	if err != nil {
		t.Fatal(err)
	}
	defer w.Close()
	// A workflow that has ended refuses most actions, and one that has succeeded refuses a retry.
	act := func(verb string) { _, _ = w.Act(verb, last.Name, world.ActionOptions{}) }
	for i, step := range trial.Steps {
		if step.Wait != nil {
			verb, _ := trial.Steps[i+1].UserAction()
			w.After(step.Wait.Until.Offset, func() { act(verb) })
		}
	}
	for _, second := range wakeUps {
		// Mid-second, where no event is due: two events at one instant may be seen in either order.
		w.After(time.Duration(second)*time.Second+750*time.Millisecond, w.Wake)
	}
	// The Workflow comes first, and refers to the others.
	for _, object := range slices.Backward(trial.Manifests) {
		manifest, err := object.MarshalJSON()
		if err == nil {
			_, err = w.Create(manifest)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	for retry := trial.Performs("retry"); w.Step(); {
		if retry && last.Status.Phase.Finished() {
			retry = false
			act("retry")
		}
	}
	if w.Err() != nil || !last.Status.Phase.Finished() {
		t.Fatalf("the workflow did not run to an end (%v): %s", w.Err(), encode(t, last))
	}
	if len(last.Status.Nodes) == 0 {
		t.Skip("the workflow is invalid, so it does not count:", last.Status.Message)
	}
	return last
}

func TestReconcilingTwiceChangesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var problem string
		runTrial(t, draw(t), func(in world.Input) (world.Result, error) {
			first, err := world.Reconcile(in)
			if err != nil || problem != "" {
				return first, err
			}
			in.Workflow = first.Workflow
			second, err := world.Reconcile(in)
			if err == nil && (second.Changed || len(second.Decisions) > 0 || !second.WakeAt.Equal(first.WakeAt)) {
				problem = fmt.Sprintf("at %v: decisions %+v, wakes at %v then %v\n%s",
					in.Now, second.Decisions, first.WakeAt, second.WakeAt, cmp.Diff(encode(t, first.Workflow), encode(t, second.Workflow)))
			}
			return first, err
		})
		if problem != "" {
			t.Fatal(problem)
		}
	})
}

func TestExtraWakeUpsChangeNoResult(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		trial, seconds := draw(t), rapid.SliceOfN(rapid.IntRange(0, 60), 1, 30).Draw(t, "wake-ups")
		if diff := cmp.Diff(encode(t, runTrial(t, trial, world.Reconcile).Status), encode(t, runTrial(t, trial, world.Reconcile, seconds...).Status)); diff != "" {
			t.Fatal(diff)
		}
	})
}
