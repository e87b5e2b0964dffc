//go:build linux

package node

import (
	"slices"
	"syscall"
	"time"

	corev1 "k8s.io/api/core/v1"
	podutil "k8s.io/kubernetes/pkg/api/v1/pod"
	"k8s.io/utils/ptr"
)

// minimumGrace is what a kubelet allows even when the grace period is zero.
const minimumGrace = 2 * time.Second

// decideToStop sets killAt once the pod should end, and brings it forward if a deletion asks for that.
func (w *worker) decideToStop() {
	if seconds := w.pod.Spec.ActiveDeadlineSeconds; seconds != nil && !w.stopping() && !w.workIsOver() {
		w.expired = w.due(w.startTime.Add(time.Duration(*seconds) * time.Second))
	}
	if !w.expired && !w.removed && w.pod.DeletionTimestamp == nil && !w.workIsOver() && !podutil.IsPodPhaseTerminal(w.pod.Status.Phase) {
		return
	}
	if killAt := time.Now().Add(w.grace()); !w.stopping() || killAt.Before(w.killAt) {
		w.tellOfStop()
		w.killAt = killAt
	}
}

func (w *worker) grace() time.Duration {
	if w.removed {
		return minimumGrace
	}
	seconds := ptr.Deref(w.pod.DeletionGracePeriodSeconds, ptr.Deref(w.pod.Spec.TerminationGracePeriodSeconds, 0))
	return max(time.Duration(min(seconds, 1<<32))*time.Second, minimumGrace)
}

// workIsOver reports whether an init container has failed for good, or every main container has ended for good.
func (w *worker) workIsOver() bool {
	over := true
	for _, c := range w.containers {
		if c.role == roleInit && c.done() && !c.succeeded() {
			return true
		}
		over = over && (c.role != roleMain || c.done())
	}
	return over
}

// stopContainers sends SIGTERM, and SIGKILL after the grace period. Sidecars go last, in reverse order.
func (w *worker) stopContainers() {
	overdue := w.due(w.killAt)
	othersRunning := false
	for _, c := range slices.Backward(w.containers) {
		if !c.running() {
			continue
		}
		switch {
		case overdue:
			c.latest.Load().process.Signal(syscall.SIGKILL)
		case c.role != roleSidecar || !othersRunning:
			c.latest.Load().terminate()
		}
		othersRunning = true
	}
}

// finish settles the pod's final status, once nothing of it runs.
func (w *worker) finish() {
	w.finishedAt = time.Now()
	w.phase = corev1.PodSucceeded
	reached := true
	for i, c := range w.containers {
		initialized := c.role == roleMain || c.runs > 0 && (c.role == roleSidecar || c.succeeded())
		// A kubelet leaves an init container that never ran as waiting, unless it is the first.
		if reached && (c.role == roleMain || i == 0 || c.runs > 0) {
			c.settle()
		}
		reached = reached && initialized
		if w.expired || w.evicted || c.role == roleMain && !c.succeeded() {
			w.phase = corev1.PodFailed
		}
	}
}
