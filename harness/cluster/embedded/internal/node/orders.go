//go:build linux

package node

import (
	"slices"
	"syscall"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/wfconform/wfconform/harness/cluster/embedded/internal/wire"
)

const evictionMessage = "The node was low on resource: memory. Threshold quantity: 100Mi, available: 0. "

// obey carries out the faults that the pod's annotations order.
func (w *worker) obey() {
	if name := w.pod.Annotations[wire.OrderKill]; name != w.killed {
		w.killed = name
		if i := slices.IndexFunc(w.containers, func(c *podContainer) bool { return c.spec.Name == name && c.running() }); i >= 0 {
			w.containers[i].latest.Load().process.Signal(syscall.SIGKILL)
		}
	}
	if w.pod.Annotations[wire.OrderEvict] != "" && !w.stopping() {
		// A hard threshold allows only the least grace.
		w.evicted, w.killAt = true, time.Now().Add(minimumGrace)
	}
	if w.vanished() {
		w.killAt = time.Now()
	}
}

// vanished reports a pod for which this node no longer exists.
func (w *worker) vanished() bool { return w.pod.Annotations[wire.OrderVanish] != "" }

// imageOf follows the pod's spec, in which a container's image may change.
func (w *worker) imageOf(c *podContainer) string {
	all := slices.Concat(w.pod.Spec.InitContainers, w.pod.Spec.Containers)
	return all[slices.IndexFunc(all, func(spec corev1.Container) bool { return spec.Name == c.spec.Name })].Image
}
