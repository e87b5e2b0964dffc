//go:build linux

package node

import (
	"fmt"
	"strings"
	"syscall"
)

// fullDiskBytes is the free space below which a container's write may well have been refused.
const fullDiskBytes = 4 << 20

// checkDisk is for when a container has ended. Even one that succeeded may have lost an output to a full disk.
func (n *Node) checkDisk() {
	var disk syscall.Statfs_t
	if dir := n.options.Footprint.Dir; syscall.Statfs(dir, &disk) == nil && disk.Bavail*uint64(disk.Bsize) < fullDiskBytes {
		n.checkMachine(fmt.Errorf("%s: %w", dir, syscall.ENOSPC))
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
