package simulated

import (
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/wfconform/wfconform/engine/api"
	"github.com/wfconform/wfconform/engine/core"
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

// withoutCreates is the reference engine, but for the pods that it does not create.
func withoutCreates(drop func(in core.Input, pod *corev1.Pod) bool) reconciler {
	return func(in core.Input) (core.Result, error) {
		result, err := core.Reconcile(in)
		result.Actions = slices.DeleteFunc(result.Actions, func(a core.Action) bool { return a.Kind == core.CreatePod && drop(in, a.Pod) })
		return result, err
	}
}

// trustsItsStatus takes a stored node as proof that its pod was created.
func trustsItsStatus() reconciler {
	return withoutCreates(func(in core.Input, pod *corev1.Pod) bool {
		_, stored := in.Workflow.Status.Nodes[pod.Annotations[api.AnnotationNodeID]]
		return stored
	})
}

// trustsTheOrder takes the pod of b as proof that the pod of a, which it asks for first, was created.
func trustsTheOrder() reconciler {
	return withoutCreates(func(in core.Input, _ *corev1.Pod) bool {
		return slices.ContainsFunc(in.Pods, func(pod *corev1.Pod) bool { return strings.HasSuffix(pod.Annotations[api.AnnotationNodeName], ".b") })
	})
}

// forgetsItsPods replaces the pods that it does not remember creating.
func forgetsItsPods() reconciler {
	own := map[string]bool{}
	return func(in core.Input) (core.Result, error) {
		for _, pod := range in.Pods {
			if !own[pod.Name] && in.Workflow.Status.Nodes[pod.Annotations[api.AnnotationNodeID]].Phase == api.Pending {
				return core.Result{Workflow: in.Workflow, Actions: []core.Action{{Kind: core.DeletePod, Name: pod.Name, UID: pod.UID}}}, nil
			}
		}
		result, err := core.Reconcile(in)
		for _, action := range result.Actions {
			own[action.Name] = true
		}
		return result, err
	}
}

func TestTheSweepFailsEnginesThatPassUndisturbed(t *testing.T) {
	for name, c := range map[string]struct {
		engine    func() reconciler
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
