package core

import (
	"encoding/json"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/duration"
)

const defaultPodGCDelay = 5 * time.Second

// collector is a workflow's podGC, ready to apply.
type collector struct {
	strategy api.PodGCStrategy
	selector labels.Selector
	delay    time.Duration
}

// newCollector reads podGC alone, since it still applies when the workflow has finished and its spec is not loaded.
func (p *pass) newCollector() collector {
	var spec struct {
		PodGC api.PodGC `json:"podGC"`
	}
	if len(p.in.Pods) == 0 || json.Unmarshal(p.wf.SpecInForce(), &spec) != nil {
		return collector{}
	}
	c := collector{strategy: spec.PodGC.Strategy, selector: labels.Everything(), delay: defaultPodGCDelay}
	if delay, err := duration.Parse(string(spec.PodGC.DeleteDelayDuration)); err == nil && delay >= 0 {
		c.delay = delay
	}
	if selector := spec.PodGC.LabelSelector; selector != nil {
		var err error
		if c.selector, err = metav1.LabelSelectorAsSelector(selector); err != nil {
			return collector{}
		}
	}
	return c
}

// collectable reports whether the pod of a finished node is due for deletion. It asks for a wake-up if it will be.
func (p *pass) collectable(c collector, node *api.Node, pod *corev1.Pod) bool {
	var since metav1.Time
	switch status := &p.wf.Status; {
	case node == nil:
	case c.strategy == api.OnPodCompletion, c.strategy == api.OnPodSuccess && node.Phase == api.Succeeded:
		since = node.FinishedAt
	case c.strategy == api.OnWorkflowCompletion, c.strategy == api.OnWorkflowSuccess && status.Phase == api.Succeeded:
		since = status.FinishedAt
	}
	if since.IsZero() || !c.selector.Matches(labels.Set(pod.Labels)) {
		return false
	}
	// finishedAt is rounded down, so the delay counts from the middle of its second.
	return c.delay == 0 || p.reached(since.Add(c.delay+time.Second/2))
}
