package pods

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/duration"
	"github.com/wfconform/wfconform/engine/internal/executor"
)

func setContainers(set *api.ContainerSet) []corev1.Container {
	containers := make([]corev1.Container, len(set.Containers))
	for i, c := range set.Containers {
		containers[i] = c.Container
		containers[i].VolumeMounts = slices.Concat(c.VolumeMounts, set.VolumeMounts)
	}
	return containers
}

func planSet(plan *executor.Plan, set *api.ContainerSet) error {
	if set == nil {
		return nil
	}
	plan.Set = &executor.Set{Dependencies: map[string][]string{}}
	for _, c := range set.Containers {
		if len(c.Dependencies) > 0 {
			plan.Set.Dependencies[c.Name] = c.Dependencies
		}
	}
	if retry := set.RetryStrategy; retry != nil {
		retries, err := strconv.ParseInt(string(cmp.Or(retry.Retries, "0")), 10, 32)
		if err != nil {
			return fmt.Errorf("containerSet.retryStrategy.retries: %w", err)
		}
		if retry.Retries != "" {
			plan.Set.Tries = 1 + max(int(retries), 0)
		}
		if plan.Set.Pause, err = duration.Parse(string(cmp.Or(retry.Duration, "0"))); err != nil {
			return fmt.Errorf("containerSet.retryStrategy.duration: %w", err)
		}
	}
	return nil
}

// IsMain reports whether a container does the node's work: it is main, or one of a set.
func IsMain(pod *corev1.Pod, container string) bool {
	return slices.Contains(strings.Split(cmp.Or(pod.Annotations[annotationSet], api.MainContainer), ","), container)
}

// AssessContainer reads the state of one container of a set.
func AssessContainer(pod *corev1.Pod, name string) (api.Phase, string) {
	for _, c := range pod.Status.ContainerStatuses {
		switch ended := c.State.Terminated; {
		case c.Name != name:
		case c.State.Running != nil:
			return api.Running, ""
		case ended == nil:
		case ended.ExitCode == 0:
			return api.Succeeded, ""
		case ended.ExitCode == executor.FailureCode: // it could not run, as when a dependency has failed
			return api.Error, exitMessage(c)
		default:
			return api.Failed, exitMessage(c)
		}
	}
	return api.Pending, ""
}
