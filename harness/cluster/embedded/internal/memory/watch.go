//go:build linux

package memory

import (
	"fmt"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"
)

// watchInterval is short because a process can take a megabyte in a millisecond.
const watchInterval = 20 * time.Millisecond

// watchedLimit samples a container's memory, for users who cannot have a cgroup.
type watchedLimit struct {
	bytes    int64
	released chan struct{}
	exceeded atomic.Bool
}

// Confine has nothing to do: every process in the container's /proc is counted.
func (l *watchedLimit) Confine(int) error { return nil }

func (l *watchedLimit) Enforce(pid int, kill func()) {
	if l.bytes == 0 {
		return
	}
	go func() {
		ticker := time.NewTicker(watchInterval)
		defer ticker.Stop()
		for anonymousBytes(fmt.Sprintf("/proc/%d/root/proc", pid)) <= l.bytes {
			select {
			case <-ticker.C:
			case <-l.released:
				return
			}
		}
		l.exceeded.Store(true)
		kill()
	}()
}

func (l *watchedLimit) Release() bool {
	close(l.released)
	return l.exceeded.Load()
}

// anonymousBytes sums the memory that the kernel could not reclaim from the processes in a /proc.
func anonymousBytes(proc string) int64 {
	entries, _ := os.ReadDir(proc) // Processes end while they are being counted.
	var pages int64
	for _, entry := range entries {
		if name := entry.Name(); name[0] < '0' || name[0] > '9' {
			continue
		}
		statm, _ := os.ReadFile(filepath.Join(proc, entry.Name(), "statm"))
		var size, resident, shared int64
		if _, err := fmt.Sscan(string(statm), &size, &resident, &shared); err == nil {
			pages += resident - shared
		}
	}
	return pages * int64(os.Getpagesize())
}
