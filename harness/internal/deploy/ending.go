package deploy

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/kubernetes"
)

// ErrRemoved marks a controller's end that was not its own doing, as when its node is drained.
var ErrRemoved = errors.New("the controller was taken away")

// endOf says how the controller in a pod has ended, or returns nil. before has its containers as they were when it counted as started.
func endOf(pod *corev1.Pod, isGone bool, before []corev1.ContainerStatus) error {
	isDisrupted := slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool {
		return c.Type == corev1.DisruptionTarget && c.Status == corev1.ConditionTrue
	})
	switch {
	case isGone || pod.DeletionTimestamp != nil:
		return fmt.Errorf("%w: its pod %s was deleted", ErrRemoved, pod.Name)
	case isDisrupted || pod.Status.Phase == corev1.PodFailed: // A Deployment's pod fails only by its node's hand.
		return fmt.Errorf("%w: the cluster ended its pod %s (%s)", ErrRemoved, pod.Name, cmp.Or(pod.Status.Reason, "disrupted"))
	}
	for _, container := range pod.Status.ContainerStatuses {
		var restarts int32
		if i := slices.IndexFunc(before, func(c corev1.ContainerStatus) bool { return c.Name == container.Name }); i >= 0 {
			restarts = before[i].RestartCount
		}
		end := cmp.Or(container.State.Terminated, container.LastTerminationState.Terminated, &corev1.ContainerStateTerminated{})
		switch {
		case container.RestartCount == restarts && container.State.Terminated == nil && (container.State.Waiting == nil || container.LastTerminationState.Terminated == nil):
		case isNodesDoing(pod, container.Name, end.Reason):
			return fmt.Errorf("%w: the node failed the container %s of its pod %s (%s)", ErrRemoved, container.Name, pod.Name, end.Reason)
		default:
			return fmt.Errorf("the controller ended with %s, in the container %s of its pod %s", exitOf(end), container.Name, pod.Name)
		}
	}
	return nil
}

// exitOf has the words for a local controller's end, so that one symptom of a known failure serves on every cluster.
func exitOf(end *corev1.ContainerStateTerminated) string {
	switch {
	case *end == corev1.ContainerStateTerminated{}:
		return "an unknown status"
	case end.Reason == "OOMKilled":
		return fmt.Sprintf("exit status %d at its memory limit", end.ExitCode)
	}
	return fmt.Sprintf("exit status %d", end.ExitCode)
}

// isNodesDoing reports a container that its node lost or could not start, or killed for memory although it has no limit.
func isNodesDoing(pod *corev1.Pod, name, reason string) bool {
	isLimited := slices.ContainsFunc(pod.Spec.Containers, func(c corev1.Container) bool { return c.Name == name && !c.Resources.Limits.Memory().IsZero() })
	return reason == "StartError" || reason == "Unknown" || reason == "ContainerStatusUnknown" || reason == "OOMKilled" && !isLimited
}

func copyLog(ctx context.Context, clients kubernetes.Interface, pod *corev1.Pod, log *Log, follow bool) {
	options := &corev1.PodLogOptions{Container: pod.Spec.Containers[0].Name, Follow: follow}
	if stream, err := clients.CoreV1().Pods(pod.Namespace).GetLogs(pod.Name, options).Stream(ctx); err == nil {
		_, _ = io.Copy(log, stream)
		_ = stream.Close()
	}
}
