//go:build linux

package node

import (
	"context"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/klog/v2"
	podutil "k8s.io/kubernetes/pkg/api/v1/pod"
)

// publish writes the pod's status if it has changed. It reports whether the API now has it.
func (w *worker) publish(ctx context.Context) bool {
	pods := w.node.options.Client.CoreV1().Pods(w.pod.Namespace)
	for !w.removed && !w.vanished() {
		pod := *w.pod
		if pod.Status = w.status(); equality.Semantic.DeepEqual(pod.Status, w.pod.Status) {
			return true
		}
		pod.ManagedFields = nil // The server keeps its own.
		current, err := pods.UpdateStatus(ctx, &pod, metav1.UpdateOptions{FieldManager: "kubelet"})
		written := err == nil
		if apierrors.IsConflict(err) {
			current, err = pods.Get(ctx, pod.Name, metav1.GetOptions{})
		}
		switch {
		case apierrors.IsNotFound(err) || err == nil && current.UID != pod.UID:
			return false // The watch will say so too.
		case err != nil:
			klog.ErrorS(err, "Cannot report a pod's status", "pod", klog.KObj(w.pod))
			w.retryLater()
			return false
		}
		if w.pod = current; written {
			return true
		}
	}
	return false
}

// livePhase is the phase of a pod that has not finished. A kubelet keeps the
// last phase that it reported while it stops a pod.
func (w *worker) livePhase() corev1.PodPhase {
	waiting := slices.ContainsFunc(w.containers, func(c *podContainer) bool { return c.runs == 0 })
	if waiting || w.stopping() {
		return w.phase
	}
	return corev1.PodRunning
}

func (w *worker) status() corev1.PodStatus {
	status := *w.pod.Status.DeepCopy()
	if !podutil.IsPodPhaseTerminal(status.Phase) {
		status.Phase = w.phase
	}
	if w.expired && w.finished() {
		status.Reason, status.Message = "DeadlineExceeded", "Pod was active on the node longer than the specified deadline"
	}
	if w.evicted && w.finished() {
		status.Reason, status.Message = "Evicted", evictionMessage
	}
	status.ObservedGeneration = w.pod.Generation
	status.StartTime = new(metav1.NewTime(w.startTime).Rfc3339Copy())
	status.HostIP, status.HostIPs = hostIP, []corev1.HostIP{{IP: hostIP}}
	if w.mounted {
		status.PodIP, status.PodIPs = w.ip, []corev1.PodIP{{IP: w.ip}}
	}
	status.InitContainerStatuses, status.ContainerStatuses = nil, nil
	for _, c := range w.containers {
		if c.role == roleMain {
			status.ContainerStatuses = append(status.ContainerStatuses, c.report())
		} else {
			status.InitContainerStatuses = append(status.InitContainerStatuses, c.report())
		}
	}
	// A kubelet lists init containers in the spec's order, but the others by name.
	slices.SortFunc(status.ContainerStatuses, func(a, b corev1.ContainerStatus) int { return strings.Compare(a.Name, b.Name) })
	status.Conditions = w.conditions(status.Conditions)
	return status
}

// report is the container's status as the API would hand it back, so that the two compare equal.
func (c *podContainer) report() corev1.ContainerStatus {
	status := *c.status.DeepCopy()
	for _, state := range []corev1.ContainerState{status.State, status.LastTerminationState} {
		if running := state.Running; running != nil {
			running.StartedAt = running.StartedAt.Rfc3339Copy()
		}
		if end := state.Terminated; end != nil {
			end.StartedAt, end.FinishedAt = end.StartedAt.Rfc3339Copy(), end.FinishedAt.Rfc3339Copy()
		}
	}
	return status
}
