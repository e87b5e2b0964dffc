//go:build linux

package node

import (
	"fmt"
	"strings"
	"syscall"
)

// checkMachine brings the node down if err says that the machine has run out of
// something. Reported as a failed pod, that would be blamed on whoever made the pod.
func (n *Node) checkMachine(err error) {
	for _, shortage := range []syscall.Errno{syscall.ENOSPC, syscall.EDQUOT, syscall.EMFILE, syscall.ENFILE, syscall.EAGAIN} {
		// The sandbox program's errors arrive as text.
		if strings.Contains(err.Error(), shortage.Error()) {
			select {
			case n.failures <- fmt.Errorf("the machine has run out of disk, files, processes or namespaces: %w", err):
			default:
			}
		}
	}
}
