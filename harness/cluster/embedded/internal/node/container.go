//go:build linux

package node

import (
	"sync/atomic"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
)

type role int

const (
	roleMain role = iota
	roleInit
	roleSidecar
)

const (
	firstBackOff = 10 * time.Second
	maxBackOff   = 5 * time.Minute
)

// podContainer is one container of a pod, through all its runs.
type podContainer struct {
	spec   corev1.Container
	role   role
	policy corev1.RestartPolicy
	status corev1.ContainerStatus
	runs   int32
	// startAt is the earliest time for the next attempt to start.
	startAt time.Time
	backOff time.Duration
	// passed is set once the container has let the next ones start.
	passed bool

	// latest is nil before the first run. The node's server reads these too.
	latest, previous atomic.Pointer[run]
}

func newPodContainer(pod *corev1.Pod, spec corev1.Container, isInit bool) *podContainer {
	c := &podContainer{spec: spec, policy: corev1.RestartPolicy(ptr.Deref(spec.RestartPolicy, ""))}
	switch {
	case isInit && c.policy == corev1.RestartPolicyAlways:
		c.role = roleSidecar
	case isInit:
		c.role = roleInit
	}
	if c.policy == "" {
		c.policy = pod.Spec.RestartPolicy
	}
	if c.role == roleInit && c.policy == corev1.RestartPolicyAlways {
		c.policy = corev1.RestartPolicyOnFailure
	}
	c.status = corev1.ContainerStatus{Name: spec.Name, Image: spec.Image, Started: new(false)}
	c.wait("ContainerCreating", "")
	if len(pod.Spec.InitContainers) > 0 {
		c.wait("PodInitializing", "")
	}
	return c
}

func (c *podContainer) running() bool { return c.status.State.Running != nil }

func (c *podContainer) succeeded() bool {
	return c.status.State.Terminated != nil && c.status.State.Terminated.ExitCode == 0
}

// done reports whether the container has ended and will not be restarted.
func (c *podContainer) done() bool {
	if c.status.State.Terminated == nil {
		return false
	}
	return c.policy == corev1.RestartPolicyNever || c.policy == corev1.RestartPolicyOnFailure && c.succeeded()
}

// enter moves to a state. If that leaves a terminated one, it becomes the last termination.
func (c *podContainer) enter(state corev1.ContainerState) {
	if c.status.State.Terminated != nil {
		c.status.LastTerminationState = c.status.State
	}
	c.status.State = state
}

func (c *podContainer) wait(reason, message string) {
	c.enter(corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: reason, Message: message}})
}

func (c *podContainer) began(r *run) {
	c.status.ContainerID, c.status.RestartCount = r.id, c.runs
	c.status.Image, c.status.ImageID = r.image, r.image
	c.runs++
	c.previous.Store(c.latest.Swap(r))
}

// ended records an exit. The first restart is immediate, and later ones back off.
func (c *podContainer) ended(end *corev1.ContainerStateTerminated) {
	c.enter(corev1.ContainerState{Terminated: end})
	c.status.Started = new(false)
	c.status.Ready = c.role == roleInit && c.succeeded()
	c.startAt = time.Now().Add(c.backOff)
	c.backOff = min(max(2*c.backOff, firstBackOff), maxBackOff)
}

// settle gives a terminated state to a container that was waiting when its pod ended.
func (c *podContainer) settle() {
	switch {
	case c.status.State.Terminated != nil:
	case c.status.LastTerminationState.Terminated != nil:
		c.status.State, c.status.LastTerminationState = c.status.LastTerminationState, corev1.ContainerState{}
	default:
		c.status.State = corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{
			ExitCode: 137, Reason: "ContainerStatusUnknown", Message: "The container could not be located when the pod was terminated",
		}}
	}
}
