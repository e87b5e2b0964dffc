package world

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func (p *pod) status() corev1.PodStatus {
	status := corev1.PodStatus{Phase: p.phase(), StartTime: new(metav1.NewTime(p.started)), HostIP: hostIP, PodIP: podIP}
	if p.ended {
		status.Reason, status.Message = p.reason, p.message
	}
	initialized, ready := true, true
	for _, c := range p.containers {
		entry := corev1.ContainerStatus{Name: c.spec.Name, Image: c.spec.Image, State: c.state, Ready: c.state.Running != nil && c.ready, Started: new(c.state.Running != nil)}
		if c.waiting() {
			entry.State.Waiting = cmp.Or(c.blocked, &corev1.ContainerStateWaiting{Reason: "PodInitializing"})
		}
		if !c.init {
			status.ContainerStatuses, ready = append(status.ContainerStatuses, entry), ready && entry.Ready
			continue
		}
		entry.Ready = c.succeeded() || c.restartable() && !c.waiting()
		status.InitContainerStatuses, initialized = append(status.InitContainerStatuses, entry), initialized && entry.Ready
	}
	status.Conditions = []corev1.PodCondition{
		p.condition(corev1.PodInitialized, initialized), p.condition(corev1.PodReady, ready),
		p.condition(corev1.ContainersReady, ready), p.condition(corev1.PodScheduled, true),
	}
	return status
}

func (p *pod) phase() corev1.PodPhase {
	phase := corev1.PodRunning
	if p.ended {
		phase = corev1.PodSucceeded
	}
	for _, c := range p.containers {
		switch {
		case c.restartable():
		case p.ended && (p.reason != "" || !c.succeeded()):
			return corev1.PodFailed
		case c.waiting():
			return corev1.PodPending
		}
	}
	return phase
}

func (p *pod) condition(kind corev1.PodConditionType, holds bool) corev1.PodCondition {
	condition := corev1.PodCondition{Type: kind, Status: corev1.ConditionFalse, LastTransitionTime: p.w.stamp()}
	if holds {
		condition.Status = corev1.ConditionTrue
	}
	for _, old := range p.object.Status.Conditions {
		if old.Type == kind && old.Status == condition.Status {
			return old
		}
	}
	return condition
}
