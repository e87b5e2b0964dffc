//go:build linux

package sandbox

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/wfconform/wfconform/harness/cluster/embedded/internal/memory"
	"github.com/wfconform/wfconform/harness/cluster/embedded/internal/wire"
)

const (
	dirPrefix = "wfconform-cluster-"
	// recordName is a file in the cluster's folder that names its cgroup. Its supervisor holds a lock on it.
	recordName = "cgroup"
)

// newWorkspace makes a cluster's folder and cgroup. They count as in use until the record is closed.
func newWorkspace() (workspace wire.Workspace, record *os.File, err error) {
	parent, err := filepath.Abs(os.TempDir())
	if err != nil {
		return workspace, nil, err
	}
	removeAbandoned(parent)
	if workspace.Dir, err = os.MkdirTemp(parent, dirPrefix); err != nil {
		return workspace, nil, err
	}
	workspace.Cgroup = memory.NewCgroup(filepath.Base(workspace.Dir))
	// The record gets its name only once it is locked, or another supervisor could take it for abandoned.
	if record, err = os.CreateTemp(workspace.Dir, ""); err != nil {
		return workspace, nil, err
	}
	if _, err = record.WriteString(workspace.Cgroup); err != nil {
		return workspace, record, err
	}
	if unix.Flock(int(record.Fd()), unix.LOCK_EX) != nil {
		return workspace, record, nil // A file system without locks goes without this safety net.
	}
	return workspace, record, os.Rename(record.Name(), filepath.Join(workspace.Dir, recordName))
}

// removeAbandoned cleans up after this user's clusters whose supervisor and launcher were both killed.
func removeAbandoned(parent string) {
	entries, _ := os.ReadDir(parent)
	for _, entry := range entries {
		dir := filepath.Join(parent, entry.Name())
		if !strings.HasPrefix(entry.Name(), dirPrefix) || !isOwnDir(dir) {
			continue
		}
		record, err := os.Open(filepath.Join(dir, recordName))
		if err != nil {
			continue
		}
		if unix.Flock(int(record.Fd()), unix.LOCK_EX|unix.LOCK_NB) == nil {
			cgroup, _ := io.ReadAll(record)
			_ = RemoveWorkspace(wire.Workspace{Dir: dir, Cgroup: string(cgroup)}) // It does not stand in this cluster's way.
		}
		_ = record.Close()
	}
}

func isOwnDir(path string) bool {
	var stat unix.Stat_t
	return unix.Lstat(path, &stat) == nil && stat.Mode&unix.S_IFMT == unix.S_IFDIR && int(stat.Uid) == os.Geteuid()
}

// RemoveWorkspace removes a cluster's folder and cgroups. Its processes must have ended.
func RemoveWorkspace(workspace wire.Workspace) error {
	return errors.Join(removeDir(workspace.Dir), memory.RemoveCgroup(workspace.Cgroup))
}

func removeDir(dir string) error {
	if os.RemoveAll(dir) == nil {
		return nil
	}
	// A container may have taken the permissions off a folder in a volume.
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700)
		}
		return nil
	})
	return os.RemoveAll(dir)
}
