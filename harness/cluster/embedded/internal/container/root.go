//go:build linux

package container

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"

	"golang.org/x/sys/unix"
)

// staging is where the new root is mounted at first. Any folder would do.
const staging = "/dev"

// tree is a detached copy of a Mount's source.
type tree struct {
	fd     int
	target string
}

// enterRoot replaces the file system. Sources are taken before the host is
// dropped and targets are made after, so no link in a volume can lead out.
func enterRoot(spec Spec) error {
	trees, err := detach(append(devices(), spec.Root.Mounts...))
	if err != nil {
		return err
	}
	if err := pivotToNewRoot(spec.Root.Base); err != nil {
		return err
	}
	if err := populate(spec.Root); err != nil {
		return err
	}
	if err := populate(standardEntries()); err != nil {
		return err
	}
	// When the real root runs the cluster, these would accept writes from a container.
	guards, err := detach(HostPaths("/proc/sys", "/proc/sysrq-trigger", "/proc/irq", "/proc/bus"))
	if err != nil {
		return err
	}
	for _, t := range append(trees, guards...) {
		if err := t.attach(); err != nil {
			return fmt.Errorf("mount %s: %w", t.target, err)
		}
	}
	if err := os.MkdirAll(spec.Dir, 0o755); err != nil {
		return err
	}
	if spec.ReadOnlyRoot {
		return unix.MountSetattr(unix.AT_FDCWD, "/", 0, &unix.MountAttr{Attr_set: unix.MOUNT_ATTR_RDONLY})
	}
	return nil
}

func devices() []Mount {
	return HostPaths("/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom", "/dev/tty")
}

func standardEntries() Root {
	return Root{Links: map[string]string{
		"/dev/fd":     "/proc/self/fd",
		"/dev/stdin":  "/proc/self/fd/0",
		"/dev/stdout": "/proc/self/fd/1",
		"/dev/stderr": "/proc/self/fd/2",
	}}
}

// HostPaths shows, read-only and in place, those of the paths that exist.
func HostPaths(paths ...string) []Mount {
	var mounts []Mount
	for _, p := range paths {
		if _, err := os.Stat(p); err == nil {
			mounts = append(mounts, Mount{Source: p, Target: p})
		}
	}
	return mounts
}

// detach copies the sources, ordered so that a mount comes before those inside it.
func detach(mounts []Mount) ([]tree, error) {
	var trees []tree
	for _, m := range mounts {
		fd, err := unix.OpenTree(unix.AT_FDCWD, m.Source, unix.OPEN_TREE_CLONE|unix.OPEN_TREE_CLOEXEC|unix.AT_RECURSIVE)
		if err == nil && !m.Writable {
			err = unix.MountSetattr(fd, "", unix.AT_EMPTY_PATH|unix.AT_RECURSIVE, &unix.MountAttr{Attr_set: unix.MOUNT_ATTR_RDONLY})
		}
		if err != nil {
			return nil, fmt.Errorf("mount %s: %w", m.Source, err)
		}
		trees = append(trees, tree{fd: fd, target: path.Join("/", m.Target)})
	}
	slices.SortStableFunc(trees, func(a, b tree) int { return cmp.Compare(len(a.target), len(b.target)) })
	return trees, nil
}

// mountRoot returns where it has mounted the new root.
func mountRoot(base string) (string, error) {
	// An overlay's options cannot quote every path. And the base may lie under staging, as in /dev/shm.
	if err := os.Chdir(cmp.Or(base, "/")); err != nil {
		return "", err
	}
	if err := unix.Mount("tmpfs", staging, "tmpfs", unix.MS_NOSUID, "mode=0755"); err != nil || base == "" {
		return staging, err
	}
	const upper, work, merged = staging + "/upper", staging + "/work", staging + "/merged"
	if err := errors.Join(os.Mkdir(upper, 0o755), os.Mkdir(work, 0o755), os.Mkdir(merged, 0o755)); err != nil {
		return "", err
	}
	return merged, unix.Mount("overlay", merged, "overlay", unix.MS_NOSUID, "userxattr,lowerdir=.,upperdir="+upper+",workdir="+work)
}

func pivotToNewRoot(base string) error {
	root, err := mountRoot(base)
	if err != nil {
		return fmt.Errorf("mount the root: %w", err)
	}
	if err := errors.Join(os.Chdir(root), os.Mkdir(root+"/proc", 0o555)); err != nil {
		return err
	}
	if err := mountProc("proc"); err != nil {
		return err
	}
	if err := unix.PivotRoot(".", "."); err != nil {
		return fmt.Errorf("change the root: %w", err)
	}
	if err := unix.Unmount(".", unix.MNT_DETACH); err != nil {
		return fmt.Errorf("drop the host's files: %w", err)
	}
	return os.Chdir("/")
}

func populate(root Root) error {
	var errs []error
	for _, dir := range root.Dirs {
		errs = append(errs, os.MkdirAll(dir, 0o755))
	}
	for name, content := range root.Files {
		errs = append(errs, os.MkdirAll(path.Dir(name), 0o755), os.WriteFile(name, []byte(content), 0o644))
	}
	for name, target := range root.Links {
		errs = append(errs, os.MkdirAll(path.Dir(name), 0o755), os.Symlink(target, name))
	}
	return errors.Join(errs...)
}

func (t tree) attach() error {
	if _, err := os.Stat(t.target); errors.Is(err, fs.ErrNotExist) {
		if err := t.makeTarget(); err != nil {
			return err
		}
	}
	return unix.MoveMount(t.fd, "", unix.AT_FDCWD, t.target, unix.MOVE_MOUNT_F_EMPTY_PATH|unix.MOVE_MOUNT_T_SYMLINKS)
}

func (t tree) makeTarget() error {
	var source unix.Stat_t
	if err := unix.Fstat(t.fd, &source); err != nil {
		return err
	}
	if source.Mode&unix.S_IFMT == unix.S_IFDIR {
		return os.MkdirAll(t.target, 0o755)
	}
	if err := os.MkdirAll(path.Dir(t.target), 0o755); err != nil {
		return err
	}
	return os.WriteFile(t.target, nil, 0o644)
}
