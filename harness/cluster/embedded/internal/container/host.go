//go:build linux

package container

import (
	"errors"
	"fmt"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// HostAttr gives a new process what it needs to use a Runtime. It becomes PID 1
// of a namespace, so the kernel ends all its containers when it dies, and it
// dies with the thread that starts it. It must call PrepareHost.
func HostAttr() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{
		Cloneflags:  unix.CLONE_NEWUSER | unix.CLONE_NEWPID | unix.CLONE_NEWNS,
		UidMappings: MapTo(0, os.Geteuid()),
		GidMappings: MapTo(0, os.Getegid()),
		Pdeathsig:   unix.SIGKILL,
	}
}

// PrepareHost gives the first process of new PID and mount namespaces a /proc
// that matches its process ids.
func PrepareHost() error {
	if os.Getpid() != 1 {
		return errors.New("not the first process of a PID namespace")
	}
	if err := unix.Mount("", "/", "", unix.MS_REC|unix.MS_PRIVATE, ""); err != nil {
		return fmt.Errorf("make mounts private: %w", err)
	}
	return mountProc("/proc")
}

func mountProc(target string) error {
	if err := unix.Mount("proc", target, "proc", unix.MS_NOSUID|unix.MS_NODEV|unix.MS_NOEXEC, ""); err != nil {
		return fmt.Errorf("mount /proc: %w", err)
	}
	return nil
}
