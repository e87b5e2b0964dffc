//go:build linux

package node

import (
	"fmt"
	"slices"
	"strings"
	"syscall"
	"time"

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

// checkDisk is for when a container has ended. Even one that succeeded may have lost an output to a full disk.
func (n *Node) checkDisk() {
	if err := n.options.Workspace.CheckDisk(); err != nil {
		n.checkMachine(err)
	}
}

// checkMachine brings the node down if err says that the machine has run out of
// something. Reported as a failed pod, that would be blamed on whoever made the pod.
func (n *Node) checkMachine(err error) {
	for _, shortage := range []syscall.Errno{syscall.ENOSPC, syscall.EDQUOT, syscall.EMFILE, syscall.ENFILE, syscall.EAGAIN} {
		// The sandbox program's errors arrive as text.
		if strings.Contains(err.Error(), shortage.Error()) {
			n.failures <- fmt.Errorf("the machine has run out of disk, files, processes or namespaces: %w", err)
			select {} // The process is about to end, and must not report on the pod first.
		}
	}
}
