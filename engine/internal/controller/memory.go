package controller

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/resourceversion"
	"k8s.io/client-go/tools/cache"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core"
)

// trustWritesFor is how long a pod that was just written stands in for the cache's copy.
// It is bounded because the cache may never show a pod that was deleted at once.
const trustWritesFor = 3 * time.Second

// memory is what one pass over a workflow leaves for the next. Losing it costs only requests.
type memory struct {
	// workflow is the latest revision read or written, or nil.
	workflow *api.Workflow
	// restUntil spaces out the passes over a large workflow.
	restUntil time.Time

	// mu guards the rest while actions run side by side.
	mu       sync.Mutex
	written  map[string]writtenPod
	refusals map[string]core.Refusal
}

type writtenPod struct {
	pod *corev1.Pod
	at  time.Time
}

func (c *Controller) recall(key cache.ObjectName) *memory {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.memories[key] == nil {
		c.memories[key] = &memory{written: map[string]writtenPod{}, refusals: map[string]core.Refusal{}}
	}
	return c.memories[key]
}

func (c *Controller) forget(key cache.ObjectName) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.memories, key)
}

func (m *memory) wrote(pod *corev1.Pod) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.written[pod.Name] = writtenPod{pod, time.Now()}
	delete(m.refusals, pod.Name)
}

func (m *memory) refused(key string, refusal core.Refusal) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.refusals[key] = refusal
}

func (m *memory) granted(key string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	delete(m.refusals, key)
}

// atLeast reports whether a is known to be the same revision as b, or a later one.
func atLeast(a, b metav1.Object) bool {
	order, err := resourceversion.CompareResourceVersion(a.GetResourceVersion(), b.GetResourceVersion())
	return err == nil && order >= 0
}

// podsOf returns the workflow's pods as the cache has them, or as this controller has written them since.
func (c *Controller) podsOf(ctx context.Context, key cache.ObjectName, m *memory) ([]*corev1.Pod, error) {
	cached, err := c.pods.GetIndexer().ByIndex(byWorkflow, key.String())
	if err != nil {
		return nil, fmt.Errorf("reading the pod cache: %w", err)
	}
	pods := make(map[string]*corev1.Pod, len(cached))
	for _, object := range cached {
		pod := object.(*corev1.Pod)
		pods[pod.Name] = pod
	}
	for name, written := range m.written {
		if pods[name] != nil && atLeast(pods[name], written.pod) || time.Since(written.at) > trustWritesFor {
			delete(m.written, name)
		} else {
			pods[name] = written.pod
		}
	}
	for _, node := range m.workflow.Status.Nodes {
		if node.Type.HasPod() && node.Phase == api.Running && pods[api.PodName(m.workflow, &node)] == nil {
			return c.listPods(ctx, key) // a cache is not proof that a running pod is gone
		}
	}
	return slices.Collect(maps.Values(pods)), nil
}

func (c *Controller) listPods(ctx context.Context, key cache.ObjectName) ([]*corev1.Pod, error) {
	list, err := c.core.Pods(key.Namespace).List(ctx, metav1.ListOptions{LabelSelector: api.LabelWorkflow + "=" + key.Name})
	if err != nil {
		return nil, fmt.Errorf("listing pods: %w", err)
	}
	pods := make([]*corev1.Pod, len(list.Items))
	for i := range list.Items {
		pods[i] = &list.Items[i]
	}
	return pods, nil
}
