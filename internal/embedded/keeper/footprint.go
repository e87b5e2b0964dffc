//go:build linux

package keeper

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/wfconform/wfconform/internal/embedded/memory"
	"github.com/wfconform/wfconform/internal/embedded/wire"
)

func newFootprint() (wire.Footprint, error) {
	parent, err := filepath.Abs(os.TempDir())
	if err != nil {
		return wire.Footprint{}, fmt.Errorf("find the temporary folder: %w", err)
	}
	dir, err := os.MkdirTemp(parent, "wfconform-cluster-")
	if err != nil {
		return wire.Footprint{}, fmt.Errorf("make the cluster's folder: %w", err)
	}
	return wire.Footprint{Dir: dir, Cgroup: memory.NewCgroup(filepath.Base(dir))}, nil
}

// Remove removes a cluster's folder and cgroups. Its processes must have ended.
func Remove(footprint wire.Footprint) error {
	return errors.Join(removeDir(footprint.Dir), memory.RemoveCgroup(footprint.Cgroup))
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
