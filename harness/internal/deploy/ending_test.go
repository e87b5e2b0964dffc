package deploy

import (
	"errors"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
)

func TestOnlyAControllersOwnEndIsBlamedOnIt(t *testing.T) {
	const lives, crashed, removed = "lives", "crashed", "removed"
	running := corev1.ContainerState{Running: &corev1.ContainerStateRunning{}}
	waiting := corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{}}
	ended := func(reason string) corev1.ContainerState {
		return corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{Reason: reason}}
	}
	for name, c := range map[string]struct {
		container corev1.ContainerStatus
		status    corev1.PodStatus
		restarts  int32
		limit     string
		want      string
	}{
		"being created":           {container: corev1.ContainerStatus{State: waiting}, want: lives},
		"restarted before it ran": {container: corev1.ContainerStatus{State: running, LastTerminationState: ended("Error"), RestartCount: 1}, restarts: 1, want: lives},
		"exited":                  {container: corev1.ContainerStatus{State: ended("Error")}, want: crashed},
		"backing off":             {container: corev1.ContainerStatus{State: waiting, LastTerminationState: ended("Error")}, want: crashed},
		"restarted unseen":        {container: corev1.ContainerStatus{State: running, LastTerminationState: ended("Error"), RestartCount: 1}, want: crashed},
		"past its own limit":      {container: corev1.ContainerStatus{State: ended("OOMKilled")}, limit: "1Gi", want: crashed},
		"the node had no memory":  {container: corev1.ContainerStatus{State: ended("OOMKilled")}, want: removed},
		"the runtime failed":      {container: corev1.ContainerStatus{State: waiting, LastTerminationState: ended("StartError")}, want: removed},
		"the node restarted":      {container: corev1.ContainerStatus{State: running, LastTerminationState: ended("Unknown"), RestartCount: 1}, want: removed},
		"evicted":                 {container: corev1.ContainerStatus{State: ended("Error")}, status: corev1.PodStatus{Phase: corev1.PodFailed}, want: removed},
		"about to be marked so": {
			container: corev1.ContainerStatus{State: ended("Error")}, want: removed,
			status: corev1.PodStatus{Conditions: []corev1.PodCondition{{Type: corev1.DisruptionTarget, Status: corev1.ConditionTrue}}},
		},
	} {
		pod := &corev1.Pod{Spec: corev1.PodSpec{Containers: []corev1.Container{{}}}, Status: c.status}
		if pod.Status.ContainerStatuses = []corev1.ContainerStatus{c.container}; c.limit != "" {
			pod.Spec.Containers[0].Resources.Limits = corev1.ResourceList{corev1.ResourceMemory: resource.MustParse(c.limit)}
		}
		got := lives
		if err := endOf(pod, false, []corev1.ContainerStatus{{RestartCount: c.restarts}}); errors.Is(err, ErrRemoved) {
			got = removed
		} else if err != nil {
			got = crashed
		}
		if got != c.want {
			t.Errorf("%s: it counts as %s, not %s", name, got, c.want)
		}
	}
}
