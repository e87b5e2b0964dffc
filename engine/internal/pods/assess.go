package pods

import (
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/wfconform/wfconform/engine/api"
	"github.com/wfconform/wfconform/engine/executor"
)

// State is what a pod says about its node.
type State struct {
	Phase   api.Phase
	Message string
	// Main is set once the main container has run and ended.
	Main *corev1.ContainerStateTerminated
	// FinishedAt is the last exit of a container, or zero.
	FinishedAt time.Time
}

// Assess reads a pod's status.
func Assess(pod *corev1.Pod) State {
	var state State
	sidecarRuns := false
	for _, c := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
		sidecarRuns = sidecarRuns || c.State.Running != nil
		if ended := c.State.Terminated; ended != nil {
			if c.Name == api.MainContainer {
				state.Main = ended
			}
			if ended.FinishedAt.After(state.FinishedAt) {
				state.FinishedAt = ended.FinishedAt.Time
			}
		}
	}
	switch {
	case pod.Status.Phase == corev1.PodSucceeded:
		state.Phase = api.Succeeded
	case pod.Status.Phase == corev1.PodFailed && pod.Status.Message != "":
		state.Phase, state.Message = api.Failed, pod.Status.Message
	case pod.Status.Phase == corev1.PodFailed, state.Main != nil && sidecarRuns:
		state.Phase, state.Message = byContainers(pod, state.Main)
	case pod.Status.Phase == corev1.PodRunning, pod.Status.Phase == corev1.PodUnknown:
		state.Phase = api.Running
	default:
		state.Phase, state.Message = api.Pending, pendingReason(pod)
	}
	return state
}

// byContainers blames the first container that failed: init containers, then main, then sidecars.
func byContainers(pod *corev1.Pod, main *corev1.ContainerStateTerminated) (api.Phase, string) {
	statuses := slices.Clone(pod.Status.ContainerStatuses)
	if i := slices.IndexFunc(statuses, func(c corev1.ContainerStatus) bool { return c.Name == api.MainContainer }); i > 0 {
		statuses[0], statuses[i] = statuses[i], statuses[0]
	}
	for _, c := range slices.Concat(pod.Status.InitContainerStatuses, statuses) {
		if waiting := c.State.Waiting; waiting != nil && main == nil {
			return api.Error, fmt.Sprintf("Pod failed before %s container starts due to %s: %s", c.Name, waiting.Reason, waiting.Message)
		}
		ended := c.State.Terminated
		if ended == nil || ended.ExitCode == 0 {
			continue
		}
		message := detail(fmt.Sprintf("%s: %s (exit code %d)", c.Name, ended.Reason, ended.ExitCode), ended.Message)
		killed := ended.ExitCode == 137 || ended.ExitCode == 143
		switch {
		case c.Name == ExecutorContainer, strings.HasPrefix(ended.Message, executor.FailurePrefix):
			return api.Error, message
		case c.Name == api.MainContainer, !killed, main == nil:
			return api.Failed, message
		}
	}
	if main == nil {
		return api.Failed, "pod failed: main container did not complete successfully"
	}
	return api.Succeeded, "" // sidecars are killed when main ends
}

func pendingReason(pod *corev1.Pod) string {
	for _, c := range pod.Status.ContainerStatuses {
		if waiting := c.State.Waiting; waiting != nil {
			return detail(waiting.Reason, waiting.Message)
		}
	}
	for _, condition := range pod.Status.Conditions {
		if condition.Reason == corev1.PodReasonUnschedulable {
			return detail(condition.Reason, condition.Message)
		}
	}
	return ""
}

func detail(summary, more string) string {
	if more == "" {
		return summary
	}
	return summary + ": " + more
}

// MainStarted reports whether the user's command has begun to run.
func MainStarted(pod *corev1.Pod) bool {
	return slices.ContainsFunc(pod.Status.ContainerStatuses, func(c corev1.ContainerStatus) bool {
		ended := c.State.Terminated
		return c.Name == api.MainContainer && (c.State.Running != nil || ended != nil && ended.Reason != "ContainerStatusUnknown")
	})
}
