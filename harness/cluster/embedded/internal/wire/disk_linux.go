package wire

import (
	"fmt"
	"syscall"
)

// fullDiskBytes is the free space below which a write may well have been refused.
const fullDiskBytes = 4 << 20

// CheckDisk returns an error if the disk that holds the cluster's folder is as good as full.
func (f Workspace) CheckDisk() error {
	var disk syscall.Statfs_t
	// A file system without a limit, such as ramfs, reports no blocks at all.
	if syscall.Statfs(f.Dir, &disk) == nil && disk.Blocks > 0 && disk.Bavail*uint64(disk.Bsize) < fullDiskBytes {
		return fmt.Errorf("%s: %w; free some, or set TMPDIR to another disk", f.Dir, syscall.ENOSPC)
	}
	return nil
}
