//go:build linux

package node

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// conditions replaces the node's own conditions among old, and keeps the others.
func (w *worker) conditions(old []corev1.PodCondition) []corev1.PodCondition {
	ready := w.containersReady()
	own := []corev1.PodCondition{
		condition(corev1.PodReadyToStartContainers, w.mounted && !w.finished()),
		w.initialized(),
		w.podReady(ready, old),
		ready,
		condition(corev1.PodScheduled, true),
	}
	for i := range own {
		own[i].ObservedGeneration = w.pod.Generation
		own[i].LastTransitionTime = metav1.Now().Rfc3339Copy()
		if before := find(old, own[i].Type); before.Status == own[i].Status {
			own[i].LastTransitionTime = before.LastTransitionTime
		}
	}
	others := slices.DeleteFunc(slices.Clone(old), func(c corev1.PodCondition) bool { return find(own, c.Type).Type != "" })
	return append(others, own...)
}

func (w *worker) initialized() corev1.PodCondition {
	incomplete := w.names(func(c *podContainer) bool { return c.role != roleMain && !c.passed })
	result := condition(corev1.PodInitialized, len(incomplete) == 0)
	switch {
	case w.phase == corev1.PodSucceeded:
		result.Reason = "PodCompleted"
	case len(incomplete) > 0:
		result.Reason, result.Message = "ContainersNotInitialized", fmt.Sprintf("containers with incomplete status: %s", incomplete)
	}
	return result
}

func (w *worker) containersReady() corev1.PodCondition {
	unready := w.names(func(c *podContainer) bool { return c.role != roleInit && !c.status.Ready })
	result := condition(corev1.ContainersReady, len(unready) == 0)
	switch {
	case w.phase == corev1.PodSucceeded:
		result.Reason = "PodCompleted"
	case w.phase == corev1.PodFailed:
		result.Reason = "PodFailed"
	case len(unready) > 0:
		result.Reason, result.Message = "ContainersNotReady", fmt.Sprintf("containers with unready status: %s", unready)
	}
	return result
}

func (w *worker) podReady(containersReady corev1.PodCondition, all []corev1.PodCondition) corev1.PodCondition {
	result := containersReady
	result.Type = corev1.PodReady
	for _, gate := range w.pod.Spec.ReadinessGates {
		if result.Status == corev1.ConditionTrue && find(all, gate.ConditionType).Status != corev1.ConditionTrue {
			result.Status, result.Reason = corev1.ConditionFalse, "ReadinessGatesNotReady"
		}
	}
	return result
}

func (w *worker) names(selected func(*podContainer) bool) []string {
	var names []string
	for _, c := range w.containers {
		if selected(c) {
			names = append(names, c.spec.Name)
		}
	}
	return names
}

func condition(kind corev1.PodConditionType, holds bool) corev1.PodCondition {
	if holds {
		return corev1.PodCondition{Type: kind, Status: corev1.ConditionTrue}
	}
	return corev1.PodCondition{Type: kind, Status: corev1.ConditionFalse}
}

// find returns the zero condition if there is none of that kind.
func find(conditions []corev1.PodCondition, kind corev1.PodConditionType) corev1.PodCondition {
	for _, c := range conditions {
		if c.Type == kind {
			return c
		}
	}
	return corev1.PodCondition{}
}
