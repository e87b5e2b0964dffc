//go:build linux

// Package memory enforces a container's memory limit: by cgroup where one can
// be had, else by watching its processes. Either way the whole container is
// killed, as a kubelet on cgroup version 2 has it.
package memory

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// Limit is the memory limit of one run of one container.
type Limit interface {
	// Confine puts a process under the limit.
	Confine(pid int) error
	// Enforce calls kill if the container whose first process is pid exceeds the limit. It does not block.
	Enforce(pid int, kill func())
	// Release frees the limit once the container has ended, and reports whether it was exceeded.
	Release() (exceeded bool)
}

// NewLimit makes a limit under a folder from NewCgroup, which may be "". Zero bytes means no limit.
func NewLimit(cgroup, name string, bytes int64) (Limit, error) {
	if cgroup == "" || bytes == 0 {
		return &watchedLimit{bytes: bytes, released: make(chan struct{})}, nil
	}
	limit := &cgroupLimit{dir: filepath.Join(cgroup, name)}
	if err := limit.create(strconv.FormatInt(bytes, 10)); err != nil {
		limit.Release()
		return nil, fmt.Errorf("set the memory limit: %w", err)
	}
	return limit, nil
}

type cgroupLimit struct {
	dir string
	// alarm becomes readable on an OOM in version 1, whose kernel kills only one process.
	alarm *os.File
}

func (l *cgroupLimit) create(bytes string) error {
	if err := os.Mkdir(l.dir, 0o755); err != nil {
		return err
	}
	// The swap files are absent from a kernel that does not account for swap.
	if !isV1(l.dir) {
		_ = write(l.dir, "memory.swap.max", "0")
		return errors.Join(write(l.dir, "memory.max", bytes), write(l.dir, "memory.oom.group", "1"))
	}
	if err := write(l.dir, "memory.limit_in_bytes", bytes); err != nil {
		return err
	}
	_ = write(l.dir, "memory.memsw.limit_in_bytes", bytes)
	_ = write(l.dir, "memory.swappiness", "0")
	return l.setAlarm()
}

func (l *cgroupLimit) setAlarm() error {
	control, err := os.Open(filepath.Join(l.dir, "memory.oom_control"))
	if err != nil {
		return err
	}
	defer func() { _ = control.Close() }()
	fd, err := unix.Eventfd(0, unix.EFD_CLOEXEC|unix.EFD_NONBLOCK)
	if err != nil {
		return err
	}
	l.alarm = os.NewFile(uintptr(fd), "oom")
	return write(l.dir, "cgroup.event_control", fmt.Sprintf("%d %d", fd, control.Fd()))
}

func (l *cgroupLimit) Confine(pid int) error {
	return write(l.dir, "cgroup.procs", strconv.Itoa(pid))
}

func (l *cgroupLimit) Enforce(_ int, kill func()) {
	if l.alarm == nil {
		return
	}
	go func() {
		for {
			if _, err := l.alarm.Read(make([]byte, 8)); err != nil {
				return // Released.
			}
			if l.awaitKill() {
				kill()
				return
			}
		}
	}()
}

// awaitKill waits for the kernel's kill, which follows the alarm, and would not be
// counted if ours came first. None comes when the alarm was for a cgroup further up.
func (l *cgroupLimit) awaitKill() bool {
	for range 2000 {
		if l.hasKilled() {
			return true
		}
		time.Sleep(time.Millisecond)
	}
	return false
}

func (l *cgroupLimit) hasKilled() bool {
	name := "memory.events"
	if l.alarm != nil {
		name = "memory.oom_control"
	}
	counters, _ := os.ReadFile(filepath.Join(l.dir, name))
	for line := range strings.Lines(string(counters)) {
		if count, ok := strings.CutPrefix(strings.TrimSpace(line), "oom_kill "); ok {
			return count != "0"
		}
	}
	return false
}

func (l *cgroupLimit) Release() bool {
	exceeded := l.hasKilled()
	if l.alarm != nil {
		_ = l.alarm.Close()
	}
	_ = os.Remove(l.dir) // RemoveCgroup tries again.
	return exceeded
}
