package world

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core"
	virtual "github.com/wfconform/wfconform/engine/internal/world"
	"github.com/wfconform/wfconform/internal/enginehook"
)

// hook puts the engine into the options, with whatever a test wants to do to it.
func (w *World) hook(options *virtual.Options, hooks enginehook.Hooks) {
	options.LastActionFirst = hooks.LastActionFirst
	options.Reconcile = func(in core.Input) (core.Result, error) { return reconcile(in, hooks) }
	if hooks.Crash == nil {
		return
	}
	options.OnWrite = func(write virtual.Write) {
		if hooks.Crash(enginehook.Write{Kind: string(write.Kind), Name: write.Name, Unsent: write.Unsent}) {
			w.inner.RestartEngine(hooks.Downtime)
		}
	}
}

func reconcile(in core.Input, hooks enginehook.Hooks) (result core.Result, err error) {
	defer func() {
		if problem := recover(); problem != nil {
			err = fmt.Errorf("%w: panic: %v", ErrCrashed, problem)
		}
	}()
	stored := in.Workflow.Status.Nodes
	pass := enginehook.Pass{Pods: in.Pods, StoredPhase: func(pod *corev1.Pod) string {
		return string(stored[pod.Annotations[api.AnnotationNodeID]].Phase)
	}}
	if hooks.Skip != nil && hooks.Skip(pass) {
		return core.Result{Workflow: in.Workflow}, nil
	}
	if result, err = core.Reconcile(in); hooks.Withhold != nil {
		result.Actions = slices.DeleteFunc(result.Actions, func(a core.Action) bool { return a.Kind == core.CreatePod && hooks.Withhold(pass, a.Pod) })
	}
	return result, err
}
