//go:build linux

package node

import (
	"fmt"
	"strings"
	"syscall"
)

// checkDisk is for when a container has ended. Even one that succeeded may have lost an output to a full disk.
func (n *Node) checkDisk() {
	if err := n.options.Footprint.CheckDisk(); err != nil {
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
