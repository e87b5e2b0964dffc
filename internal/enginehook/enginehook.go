// Package enginehook lets this module's tests disturb the engine of a virtual-time world.
//
// A test that needs the harness cannot live inside the engine, and the world's exported API is promised to
// outsiders. So the hooks travel in the context that the world is made with, as those of net/http/httptrace do.
package enginehook

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
)

// Hooks disturb an engine. Each field is optional.
type Hooks struct {
	// Skip is called before each pass. If it returns true, the pass does nothing.
	Skip func(Pass) bool
	// Withhold is asked about each pod that a pass wants. If it returns true, the pod is not created.
	Withhold func(Pass, *corev1.Pod) bool
	// Crash is called after each write of the engine's. If it returns true, the engine loses the rest of
	// the pass and all that it remembers, and starts again after Downtime.
	Crash    func(Write) bool
	Downtime time.Duration
	// LastActionFirst reverses the actions of each pass. A controller makes them side by side, so any may land first.
	LastActionFirst bool
}

// Pass is what the engine sees as it starts to reconcile a workflow.
type Pass struct {
	Pods []*corev1.Pod
	// StoredPhase is the phase of a pod's node, or "" if the stored status has no such node.
	StoredPhase func(*corev1.Pod) string
}

// Write is one request by which the engine changes the cluster, or tries to.
type Write struct {
	// Kind is such as StoreStatus or CreatePod, and Name is the workflow's or the pod's.
	Kind, Name string
	// Unsent counts the actions that were to go side by side with this one, and have not gone yet.
	Unsent int
}

type key struct{}

// With returns a context whose worlds have the hooks.
func With(ctx context.Context, hooks Hooks) context.Context {
	return context.WithValue(ctx, key{}, hooks)
}

// Of returns a context's hooks, which are usually none.
func Of(ctx context.Context) Hooks {
	hooks, _ := ctx.Value(key{}).(Hooks)
	return hooks
}
