package live

import (
	"slices"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
)

// overdueAfter is how much longer than the quickest start a pod may wait for its node before it counts as a backlog.
const overdueAfter = 1500 * time.Millisecond

// backlog follows the pods that wait for their node. A real kubelet falls behind long before the API server does.
type backlog struct {
	mutex   sync.Mutex
	waiting map[types.UID]time.Time
	// quickest is the shortest wait so far, since a node that is always slow is not a busy one.
	quickest time.Duration
}

func (b *backlog) see(pod *unstructured.Unstructured, gone bool, now time.Time) {
	waits, runs := stateOnNode(pod)
	b.mutex.Lock()
	defer b.mutex.Unlock()
	since, waited := b.waiting[pod.GetUID()]
	switch {
	case gone || !waits:
		delete(b.waiting, pod.GetUID())
		if took := now.Sub(since); waited && runs && (b.quickest == 0 || took < b.quickest) {
			b.quickest = took
		}
	case b.waiting == nil:
		b.waiting = map[types.UID]time.Time{pod.GetUID(): now}
	case !waited:
		b.waiting[pod.GetUID()] = now
	}
}

// forget is for when events were lost, since a pod would wait for ever.
func (b *backlog) forget() {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.waiting = nil
}

func (b *backlog) overdue(now time.Time) (pods int) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	for _, since := range b.waiting {
		if now.Sub(since) > b.quickest+overdueAfter {
			pods++
		}
	}
	return pods
}

// stateOnNode tells a pod that only its node keeps from running from one that is unscheduled, held or unable to start.
func stateOnNode(object *unstructured.Unstructured) (waits, runs bool) {
	node, _, _ := unstructured.NestedString(object.Object, "spec", "nodeName")
	fields, _ := object.Object["status"].(map[string]any)
	var status corev1.PodStatus
	if node == "" || object.GetDeletionTimestamp() != nil || runtime.DefaultUnstructuredConverter.FromUnstructured(fields, &status) != nil {
		return false, false
	}
	blocked := slices.ContainsFunc(slices.Concat(status.InitContainerStatuses, status.ContainerStatuses), func(container corev1.ContainerStatus) bool {
		waiting := container.State.Waiting
		return container.State.Running != nil || waiting != nil && !slices.Contains([]string{"", "ContainerCreating", "PodInitializing"}, waiting.Reason)
	})
	return status.Phase == corev1.PodPending && !blocked, status.Phase == corev1.PodRunning || status.Phase == corev1.PodSucceeded
}
