package replay

import (
	"path"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/history"
)

// Hold runs from the first revision that shows a pod held back to the one that shows it free.
type Hold struct {
	From, To time.Duration
	Lasts    bool
}

func (p *Pod) updateHold(now time.Duration) {
	held := p.Parked || slices.ContainsFunc(p.Running, func(name string) bool { return slices.Contains(p.heldInits, name) })
	if p.Hold != nil && (held || p.Hold.Lasts) {
		p.Hold = &Hold{From: p.Hold.From, To: now, Lasts: held}
	} else if held {
		p.Hold = &Hold{From: now, To: now, Lasts: true}
	}
}

func (p *Pod) readSpec(object map[string]any) {
	var spec podSpec
	_ = decode(object, &spec)
	// An engine may pass a script in the environment, so all of the spec is searched.
	p.Held = format.Mentions(object, ReleaseFile)
	_, p.nowhere = field(object, "nodeSelector")[NowhereLabel]
	p.Grace = time.Duration(spec.GraceSeconds) * time.Second
	for _, container := range spec.Containers {
		if container.Name == MainContainer && container.SecurityContext.ReadOnlyRoot {
			p.ReadOnlyTemp = !slices.ContainsFunc(container.VolumeMounts, func(mount volumeMount) bool {
				return path.Clean(mount.MountPath) == path.Dir(ReleaseFile) && !mount.ReadOnly
			})
		}
	}
	for _, container := range spec.InitContainers {
		if strings.Contains(strings.Join(slices.Concat(container.Command, container.Args), " "), ReleaseFile) {
			p.heldInits = append(p.heldInits, container.Name)
		}
	}
}

func (p *Pod) updateStuck(status *podStatus) {
	p.Stuck, p.Starting = "", false
	if p.Started != nil {
		p.Unprovided = ""
	}
	if p.Phase.Final() || p.Parked {
		return
	}
	switch p.Stuck = obstacle(status); {
	case p.Started == nil && unprovided.MatchString(p.Stuck):
		p.Unprovided = p.Stuck
	case p.Stuck != "":
	case len(p.Running) == 0:
		p.Stuck, p.Starting = "no container is running", p.Started == nil
	case p.Phase == history.Pending && p.Started == nil && !slices.Contains(p.heldInits, p.Running[0]):
		// A starved kubelet can take long to notice that an init container has ended.
		p.Stuck, p.Starting = "it has not got past the container "+p.Running[0], true
	}
}

func obstacle(status *podStatus) string {
	for _, condition := range status.Conditions {
		if condition.Type == corev1.PodScheduled && condition.Status == corev1.ConditionFalse {
			return strings.TrimSuffix(condition.Reason+": "+condition.Message, ": ")
		}
	}
	for _, container := range append(status.InitContainerStatuses, status.ContainerStatuses...) {
		waiting := container.State.Waiting
		if waiting != nil && (waiting.Reason != "PodInitializing" && waiting.Reason != "ContainerCreating" || unprovided.MatchString(waiting.Message)) {
			return strings.TrimSuffix(container.Name+": "+waiting.Reason+": "+waiting.Message, ": ")
		}
	}
	return ""
}
