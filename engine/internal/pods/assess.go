package pods

import (
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/executor"
)

// State is what a pod says about its node.
type State struct {
	Phase   api.Phase
	Message string
	// Main is set once the main container has run and ended.
	Main *corev1.ContainerStateTerminated
	// FinishedAt is the last exit of a container, or zero.
	FinishedAt time.Time
	// Daemoned says that the pod is a daemon, and ready.
	Daemoned bool
	// SettlesBy is set for a Failed pod that still shows a main container running. Its exit code should follow by then.
	SettlesBy time.Time
}

// settleTime is how long a kubelet gets to report the containers of a pod that it has failed.
const settleTime = 5 * time.Second

// Assess reads a pod's status.
func Assess(pod *corev1.Pod) State {
	state, mainsEnded, sidecarRuns := readContainers(pod)
	switch {
	case pod.Status.Phase == corev1.PodSucceeded:
		state.Phase = api.Succeeded
	case pod.Status.Phase == corev1.PodFailed && pod.Status.Message != "":
		state.Phase, state.Message = api.Failed, pod.Status.Message
	case pod.Status.Phase == corev1.PodFailed, mainsEnded && sidecarRuns:
		state.Phase, state.Message = byContainers(pod, mainsEnded)
	case pod.Status.Phase == corev1.PodRunning, pod.Status.Phase == corev1.PodUnknown:
		state.Phase = api.Running
	default:
		state.Phase, state.Message = api.Pending, pendingReason(pod)
	}
	if state.awaitSaver(pod); IsDaemon(pod) {
		state.asDaemon(pod)
	}
	return state
}

func readContainers(pod *corev1.Pod) (state State, mainsEnded, sidecarRuns bool) {
	mainsEnded = len(pod.Status.ContainerStatuses) > 0
	for _, c := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
		ended, runs := c.State.Terminated, c.State.Running != nil
		if ended != nil && ended.FinishedAt.After(state.FinishedAt) {
			state.FinishedAt = ended.FinishedAt.Time
		}
		if !IsMain(pod, c.Name) {
			sidecarRuns = sidecarRuns || runs
			continue
		}
		if mainsEnded = mainsEnded && ended != nil; c.Name == api.MainContainer {
			state.Main = ended
		}
		if runs && pod.Status.Phase == corev1.PodFailed && len(pod.Status.Conditions) > 0 {
			latest := slices.MaxFunc(pod.Status.Conditions, func(a, b corev1.PodCondition) int { return a.LastTransitionTime.Compare(b.LastTransitionTime.Time) })
			state.SettlesBy = latest.LastTransitionTime.Add(settleTime)
		}
	}
	return state, mainsEnded, sidecarRuns
}

// asDaemon applies a daemon's rules: it is Pending until it is ready, and it must not end by itself.
func (s *State) asDaemon(pod *corev1.Pod) {
	switch s.Phase {
	case api.Succeeded:
		s.Phase, s.Message = api.Failed, "the daemon exited before its template ended"
	case api.Running:
		if s.Daemoned = !slices.ContainsFunc(pod.Status.ContainerStatuses, func(c corev1.ContainerStatus) bool { return !c.Ready }); !s.Daemoned {
			s.Phase = api.Pending
		}
	}
}

// byContainers blames the first container that failed: init containers, then main ones, then sidecars.
func byContainers(pod *corev1.Pod, mainsEnded bool) (api.Phase, string) {
	var mains, sidecars []corev1.ContainerStatus
	for _, c := range pod.Status.ContainerStatuses {
		if IsMain(pod, c.Name) {
			mains = append(mains, c)
		} else {
			sidecars = append(sidecars, c)
		}
	}
	for _, c := range slices.Concat(pod.Status.InitContainerStatuses, mains, sidecars) {
		if waiting := c.State.Waiting; waiting != nil && !mainsEnded {
			return api.Error, fmt.Sprintf("Pod failed before %s container starts due to %s: %s", c.Name, waiting.Reason, waiting.Message)
		}
		ended := c.State.Terminated
		if ended == nil || ended.ExitCode == 0 {
			continue
		}
		killed := ended.ExitCode == 137 || ended.ExitCode == 143
		switch {
		case isMover(c.Name):
			return api.Error, moverMessage(c)
		case c.Name == ExecutorContainer, strings.HasPrefix(ended.Message, executor.FailurePrefix):
			return api.Error, exitMessage(c)
		case IsMain(pod, c.Name), !killed, !mainsEnded:
			return api.Failed, exitMessage(c)
		}
	}
	if !mainsEnded {
		return api.Failed, "pod failed: main container did not complete successfully"
	}
	return api.Succeeded, "" // sidecars are killed when main ends
}

func exitMessage(c corev1.ContainerStatus) string {
	ended := c.State.Terminated
	return detail(fmt.Sprintf("%s: %s (exit code %d)", c.Name, ended.Reason, ended.ExitCode), ended.Message)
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
		return IsMain(pod, c.Name) && (c.State.Running != nil || ended != nil && ended.Reason != "ContainerStatusUnknown")
	})
}

// FailedUnstarted reports whether the kubelet failed the pod for a reason of its own, before the user's command ran.
func FailedUnstarted(pod *corev1.Pod) bool {
	return pod.Status.Phase == corev1.PodFailed && !MainStarted(pod) &&
		slices.Contains([]string{"Evicted", "NodeShutdown", "NodeAffinity", "UnexpectedAdmissionError"}, pod.Status.Reason)
}
