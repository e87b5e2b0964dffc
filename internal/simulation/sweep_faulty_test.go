package simulation

import (
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/wfconform/wfconform/engine/world"
)

// The scenario expects little, so that the comparison with the undisturbed run has to find the rest.
const twoSteps = `{apiVersion: wfconform/v1, kind: Scenario, title: t, expect: {phase: Succeeded}}
---
apiVersion: argoproj.io/v1alpha1
kind: Workflow
spec:
  entrypoint: main
  templates:
    - {name: main, steps: [[{name: a, template: work}, {name: b, template: work}]]}
    - {name: work, container: {image: busybox, command: [sleep, "1"]}}`

// storedPhase is the phase of a pod's node, or "" if the stored status has no such node.
func storedPhase(in world.Input, pod *corev1.Pod) string {
	return string(in.Workflow.Status.Nodes[pod.Annotations["workflows.argoproj.io/node-id"]].Phase)
}

// withholding is the reference engine, less the creation of some pods.
func withholding(withhold func(world.Input, *corev1.Pod) bool) world.Engine {
	return func(in world.Input) (world.Result, error) {
		result, err := world.Reconcile(in)
		all := result.Actions
		result.Actions = nil
		for _, action := range all {
			if action.Kind != "CreatePod" || !withhold(in, action.Pod) {
				result.Actions = append(result.Actions, action)
			}
		}
		return result, err
	}
}

// trustsItsStatus takes a stored node as proof that its pod was created.
func trustsItsStatus(*world.World) world.Engine {
	return withholding(func(in world.Input, pod *corev1.Pod) bool { return storedPhase(in, pod) != "" })
}

// trustsTheOrder takes the pod of b as proof that the pod of a, which it asks for first, was created.
func trustsTheOrder(*world.World) world.Engine {
	isB := func(pod *corev1.Pod) bool {
		return strings.HasSuffix(pod.Annotations["workflows.argoproj.io/node-name"], ".b")
	}
	return withholding(func(in world.Input, _ *corev1.Pod) bool { return slices.ContainsFunc(in.Pods, isB) })
}

// forgetsItsPods replaces the pods that it does not remember creating.
func forgetsItsPods(w *world.World) world.Engine {
	own := map[string]bool{}
	remembering := withholding(func(_ world.Input, pod *corev1.Pod) bool {
		own[pod.Name] = true
		return false
	})
	return func(in world.Input) (world.Result, error) {
		i := slices.IndexFunc(in.Pods, func(pod *corev1.Pod) bool { return !own[pod.Name] && storedPhase(in, pod) == "Pending" })
		if i >= 0 && w.DeletePod(in.Pods[i].Name, in.Pods[i].UID) == nil {
			return world.Result{Workflow: in.Workflow}, nil
		}
		return remembering(in)
	}
}

func TestTheSweepFailsEnginesThatPassUndisturbed(t *testing.T) {
	for name, c := range map[string]struct {
		engine    engine
		crash, is string
	}{
		"a lost create":     {trustsItsStatus, "{write:1 lastActionFirst:false} (StoreStatus", "hangs"},
		"creates reordered": {trustsTheOrder, "{write:2 lastActionFirst:true} (CreatePod", "hangs"},
		"a step run twice":  {forgetsItsPods, "{write:2 lastActionFirst:false} (CreatePod", "runs of $wf[0].a is 2, not 1"},
	} {
		t.Run(name, func(t *testing.T) {
			_, problems := sweeper{t.Context(), script(t, twoSteps), c.engine}.sweep(t)
			if len(problems) == 0 || !strings.Contains(problems[0], c.crash) || !strings.Contains(problems[0], c.is) {
				t.Errorf("got %q, want the first to be at %q and to say %q", problems, c.crash, c.is)
			}
		})
	}
	if points, problems := (sweeper{t.Context(), script(t, twoSteps), reference}).sweep(t); points < 6 || len(problems) > 0 {
		t.Errorf("the reference engine has %d crash points, and the problems %q", points, problems)
	}
}
