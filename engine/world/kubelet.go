package world

import (
	"fmt"
	"math"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"
)

const (
	nodeName = "simulated"
	hostIP   = "192.0.2.1"
	podIP    = "192.0.2.2"
)

// fitsNode reports whether the node meets a pod's selector and affinity. One that is malformed is not met.
func fitsNode(object *corev1.Pod) bool {
	labels := map[string]string{corev1.LabelHostname: nodeName, corev1.LabelOSStable: "linux", corev1.LabelArchStable: "amd64"}
	fits, _ := nodeaffinity.GetRequiredNodeAffinity(object).Match(&corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: nodeName, Labels: labels}})
	return fits
}

func (p *pod) schedule() {
	switch lacking := p.w.lackingClaim(p.object); {
	case p.ended:
	case lacking != "":
		p.awaitsClaim = true
		p.markUnschedulable(lacking)
	case !p.w.options.Lenient && !fitsNode(p.object):
		p.markUnschedulable("1 node(s) didn't match Pod's node affinity/selector")
	default:
		p.started = p.w.stamp().Time
		p.armDeadline()
		p.advance()
	}
}

func (p *pod) markUnschedulable(reason string) {
	p.write(func(next *corev1.Pod) {
		next.Status.Conditions = []corev1.PodCondition{{
			Type: corev1.PodScheduled, Status: corev1.ConditionFalse, Reason: corev1.PodReasonUnschedulable, LastTransitionTime: p.w.stamp(),
			Message: "0/1 nodes are available: " + reason + ".",
		}}
	})
}

func (w *World) retryPendingPods() {
	for _, p := range sortedValues(w.pods) {
		if slices.ContainsFunc(p.containers, func(c *container) bool { return c.blocked != nil }) {
			w.clock.After(kubeletDelay, p.advance)
		}
	}
}

func (p *pod) armDeadline() {
	seconds := p.object.Spec.ActiveDeadlineSeconds
	if seconds == nil || p.started.IsZero() || p.ended {
		return
	}
	due := p.started.Add(time.Duration(min(*seconds, math.MaxInt32)) * time.Second)
	if due.Before(p.w.Now()) {
		due = p.w.Now()
	}
	p.deadline.Stop()
	p.deadline = p.w.clock.At(due.Add(kubeletDelay), func() {
		cause := "the engine has asked for the pod to end"
		if limit := p.plan.ActiveDeadlineCause; limit != "" {
			cause = fmt.Sprintf("%s has run out", limit)
		}
		p.fail("DeadlineExceeded", "Pod was active on the node longer than the specified deadline", cause)
	})
}

// fail ends the pod as Failed, whatever its containers then exit with.
func (p *pod) fail(reason, message, cause string) {
	if !p.stopping && !p.ended {
		p.reason, p.message = reason, message
		p.stop(cause)
	}
}

// stop starts nothing more, and ends what runs.
func (p *pod) stop(cause string) {
	if p.stopping || p.ended {
		return
	}
	p.stopping = true
	for _, c := range p.containers {
		c.terminate(cause, p.grace())
	}
	if !p.running() {
		p.advance()
	}
}

func (p *pod) running() bool {
	return slices.ContainsFunc(p.containers, func(c *container) bool { return c.state.Running != nil })
}

// advance starts the containers whose turn it is, and reports the pod's status.
func (p *pod) advance() {
	if p.ended {
		return
	}
	if !p.stopping && p.startContainers() {
		p.stopping = true
		for _, c := range p.containers {
			c.terminate("the pod's other containers have ended", p.grace())
		}
	}
	if p.stopping && !p.running() {
		p.close()
	}
	p.write(func(next *corev1.Pod) { next.Spec.NodeName, next.Status = nodeName, p.status() })
	if p.ended && p.object.DeletionTimestamp != nil {
		p.w.clock.After(kubeletDelay, p.remove)
	}
}

// startContainers reports whether the pod's work is over.
func (p *pod) startContainers() (over bool) {
	over = true
	for _, c := range p.containers {
		if c.waiting() {
			c.start()
		}
		c.takeTurn()
		ended := c.state.Terminated
		switch {
		case !c.init:
			over = over && ended != nil
		case c.restartable() && !c.waiting():
		case ended == nil:
			return false
		case ended.ExitCode != 0:
			return true
		}
	}
	return over
}
