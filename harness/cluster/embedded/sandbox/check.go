//go:build linux

package sandbox

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/wfconform/wfconform/harness/cluster/embedded/internal/container"
)

// leastFreeMiB has room for the two log files of 64 MB that etcd reserves. Without it etcd panics, and names no cause.
const leastFreeMiB = 150

// check returns why the machine cannot host the cluster, with the remedy. It runs one container the way the node would.
func check() error {
	var temp unix.Statfs_t
	if err := cmp.Or(unix.Statfs(os.TempDir(), &temp), unix.Access(os.TempDir(), unix.W_OK)); err != nil {
		return fmt.Errorf("cannot use the temporary folder %s: %w\nSet TMPDIR to a folder that you can write to", os.TempDir(), err)
	}
	if temp.Flags&unix.ST_NOEXEC != 0 {
		return fmt.Errorf("the temporary folder %s is mounted noexec, and containers run programs from it\nSet TMPDIR to another folder", os.TempDir())
	}
	if free := temp.Bavail * uint64(temp.Bsize) >> 20; temp.Blocks > 0 && free < leastFreeMiB {
		return fmt.Errorf("the temporary folder %s has %d MiB free, and the cluster needs %d\nFree some, or set TMPDIR to another disk", os.TempDir(), free, leastFreeMiB)
	}
	cmd := exec.Command("/proc/self/exe", commandHost)
	cmd.SysProcAttr = container.HostAttr()
	if output, err := cmd.CombinedOutput(); err != nil {
		return denied(cmp.Or(strings.TrimSpace(string(output)), err.Error()))
	}
	return nil
}

// checkAsHost is the part of check that stands in for the node.
func checkAsHost() error {
	if err := container.PrepareHost(); err != nil {
		return err
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	// Built with cgo, this program needs the host's libraries.
	mounts := append(container.HostPaths("/lib", "/lib64", "/usr"), container.Mount{Source: self, Target: "/sandbox"})
	spec := container.Spec{Command: container.Command{Args: []string{"/sandbox", commandNoop}, Dir: "/"}, Root: container.Root{Mounts: mounts}}
	process, err := container.Runtime{Sandbox: self}.Start(spec, os.Stderr, func(int) error { return nil })
	if err != nil {
		return err
	}
	if code := process.Wait(); code != 0 {
		return fmt.Errorf("a trial container exited with %d", code)
	}
	return nil
}
