package cleanup

import (
	"encoding/json"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/deadlines"
	"github.com/wfconform/wfconform/engine/internal/duration"
)

const defaultPodGCDelay = 5 * time.Second

// Collector is a workflow's podGC, ready to apply.
type Collector struct {
	strategy api.PodGCStrategy
	selector labels.Selector
	delay    time.Duration
}

// NewCollector reads a workflow's podGC. The zero Collector, which it returns for a malformed one, collects nothing.
func NewCollector(wf *api.Workflow) Collector {
	var spec struct {
		PodGC api.PodGC `json:"podGC"`
	}
	if json.Unmarshal(wf.SpecInForce(), &spec) != nil {
		return Collector{}
	}
	c := Collector{strategy: spec.PodGC.Strategy, selector: labels.Everything(), delay: defaultPodGCDelay}
	if delay, err := duration.Parse(string(spec.PodGC.DeleteDelayDuration)); err == nil && delay >= 0 {
		c.delay = delay
	}
	if selector := spec.PodGC.LabelSelector; selector != nil {
		var err error
		if c.selector, err = metav1.LabelSelectorAsSelector(selector); err != nil {
			return Collector{}
		}
	}
	return c
}

// Due reports whether the pod of a finished node is to be deleted now. It asks for a wake-up if it will be.
func (c Collector) Due(clock *deadlines.Clock, status *api.Status, node *api.Node, pod *corev1.Pod) bool {
	var since metav1.Time
	switch {
	case node == nil:
	case c.Awaits(node):
		since = node.FinishedAt
	case c.strategy == api.OnWorkflowCompletion, c.strategy == api.OnWorkflowSuccess && status.Phase == api.Succeeded:
		since = status.FinishedAt
	}
	if since.IsZero() || !c.selector.Matches(labels.Set(pod.Labels)) {
		return false
	}
	// finishedAt is rounded down, so the delay counts from the middle of its second.
	return c.delay == 0 || clock.Reached(since.Add(c.delay+time.Second/2))
}

// Awaits reports whether the pod of a finished node may fall due before the workflow ends.
func (c Collector) Awaits(node *api.Node) bool {
	return c.strategy == api.OnPodCompletion || c.strategy == api.OnPodSuccess && node.Phase == api.Succeeded
}
