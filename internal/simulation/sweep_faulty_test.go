package simulation

import (
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/wfconform/wfconform/engine/world"
	"github.com/wfconform/wfconform/internal/enginehook"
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

// trustsItsStatus takes a stored node as proof that its pod was created.
func trustsItsStatus(*world.World) enginehook.Hooks {
	return enginehook.Hooks{Withhold: func(pass enginehook.Pass, pod *corev1.Pod) bool { return pass.StoredPhase(pod) != "" }}
}

// trustsTheOrder takes the pod of b as proof that the pod of a, which it asks for first, was created.
func trustsTheOrder(*world.World) enginehook.Hooks {
	isB := func(pod *corev1.Pod) bool {
		return strings.HasSuffix(pod.Annotations["workflows.argoproj.io/node-name"], ".b")
	}
	return enginehook.Hooks{Withhold: func(pass enginehook.Pass, _ *corev1.Pod) bool { return slices.ContainsFunc(pass.Pods, isB) }}
}

// forgetsItsPods replaces the pods that it does not remember creating.
func forgetsItsPods(w *world.World) enginehook.Hooks {
	own := map[string]bool{}
	return enginehook.Hooks{
		Skip: func(pass enginehook.Pass) bool {
			i := slices.IndexFunc(pass.Pods, func(pod *corev1.Pod) bool { return !own[pod.Name] && pass.StoredPhase(pod) == "Pending" })
			return i >= 0 && w.DeletePod(pass.Pods[i].Name, pass.Pods[i].UID) == nil
		},
		Withhold: func(_ enginehook.Pass, pod *corev1.Pod) bool {
			own[pod.Name] = true
			return false
		},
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
