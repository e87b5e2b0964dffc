//go:build linux

package memory

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/unix"
)

const cgroupMount = "/sys/fs/cgroup"

// NewCgroup makes a memory cgroup to hold a cluster's containers, and returns
// its folder. It returns "" if this user cannot have one.
func NewCgroup(name string) string {
	membership, err := os.ReadFile("/proc/self/cgroup")
	if err != nil {
		return ""
	}
	for _, parent := range candidateParents(string(membership)) {
		dir := filepath.Join(parent, name)
		if unix.Access(filepath.Join(parent, "cgroup.procs"), unix.W_OK) != nil || os.Mkdir(dir, 0o755) != nil {
			continue
		}
		if isV1(dir) || write(dir, "cgroup.subtree_control", "+memory") == nil {
			return dir
		}
		_ = os.Remove(dir)
	}
	return ""
}

// candidateParents reads the text of /proc/self/cgroup. In version 2 a cgroup
// that holds processes cannot hand a controller down, so its parent is tried too.
func candidateParents(membership string) []string {
	var unified []string
	for line := range strings.Lines(membership) {
		fields := strings.SplitN(strings.TrimSpace(line), ":", 3)
		switch {
		case len(fields) != 3:
		case slices.Contains(strings.Split(fields[1], ","), "memory"):
			return []string{filepath.Join(cgroupMount, "memory", fields[2])}
		case fields[0] == "0":
			unified = []string{filepath.Join(cgroupMount, fields[2]), filepath.Join(cgroupMount, filepath.Dir(fields[2]))}
		}
	}
	return slices.Compact(unified)
}

// RemoveCgroup removes what NewCgroup made. Its processes must have ended.
func RemoveCgroup(dir string) error {
	if dir == "" {
		return nil
	}
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for _, entry := range entries {
		if entry.IsDir() {
			err = errors.Join(err, os.Remove(filepath.Join(dir, entry.Name())))
		}
	}
	return errors.Join(err, os.Remove(dir))
}

func isV1(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, "memory.limit_in_bytes"))
	return err == nil
}

func write(dir, name, value string) error {
	file, err := os.OpenFile(filepath.Join(dir, name), os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	_, err = file.WriteString(value)
	return errors.Join(err, file.Close())
}
