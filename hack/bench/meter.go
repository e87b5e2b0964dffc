//go:build linux

package main

import (
	"fmt"
	"os/exec"
	"strings"
	"time"

	"github.com/prometheus/procfs"
)

const (
	// sampleEvery is shorter than the second for which a run watches on after its last workflow has ended.
	sampleEvery = 500 * time.Millisecond
	// ticksPerSecond is Linux's USER_HZ.
	ticksPerSecond = 100
)

// The parts of a run that are metered apart.
const (
	partHarness = iota
	partEngine
	partCluster
	// partPods is what the cluster has started and reaped: sandboxes, executors and the steps' commands.
	partPods
	parts
)

// cost is processor time and memory.
type cost struct {
	cpuSeconds float64
	bytes      uint64
}

// usage is what a run used. The bytes of a part are the peak resident set of its largest process.
type usage struct {
	label   string
	seconds float64
	// peakBytes is the largest sample of all processes' proportional set sizes together.
	peakBytes uint64
	byPart    [parts]cost
	pods      int
}

// meter runs a command and samples its processes. They must be sampled, as the kernel adds children to their parents.
func meter(command *exec.Cmd) (usage, error) {
	start := time.Now()
	if err := command.Start(); err != nil {
		return usage{}, err
	}
	ended := make(chan error, 1)
	go func() { ended <- command.Wait() }()
	s := sampler{root: command.Process.Pid, latest: map[process]float64{}}
	for {
		select {
		case err := <-ended:
			s.seconds = time.Since(start).Seconds()
			for p, seconds := range s.latest {
				s.byPart[p.part].cpuSeconds += seconds
			}
			if s.byPart[partCluster].bytes == 0 && s.byPart[partEngine].bytes == 0 { // it had no children, so its own figure is exact
				s.byPart[partHarness].cpuSeconds = (command.ProcessState.UserTime() + command.ProcessState.SystemTime()).Seconds()
			}
			return s.usage, err
		case <-time.After(sampleEvery):
			s.sample()
		}
	}
}

type process struct{ pid, part int }

type sampler struct {
	usage
	root int
	// latest is the processor time of each process when it was last seen.
	latest map[process]float64
}

func (s *sampler) sample() {
	all, _ := procfs.AllProcs() // here and below, a process may end while it is read
	children := map[int][]procfs.Proc{}
	stats := map[int]procfs.ProcStat{}
	for _, proc := range all {
		if stat, err := proc.Stat(); err == nil {
			stats[proc.PID], children[stat.PPID] = stat, append(children[stat.PPID], proc)
		}
	}
	root, err := procfs.NewProc(s.root)
	if err != nil {
		return
	}
	var total uint64
	for queue := []procfs.Proc{root}; len(queue) > 0; queue = append(queue[1:], children[queue[0].PID]...) {
		memory, _ := queue[0].ProcSMapsRollup()
		total += memory.Pss
		s.note(queue[0], stats[queue[0].PID])
	}
	s.peakBytes = max(s.peakBytes, total)
}

func (s *sampler) note(proc procfs.Proc, stat procfs.ProcStat) {
	var part int
	// The kernel cuts a name at 15 bytes.
	switch {
	case proc.PID == s.root:
		part = partHarness
	case stat.Comm == "wfconform-engin", stat.Comm == "workflow-contro":
		part = partEngine
	case stat.Comm == "wfconform-clust":
		part = partCluster
		s.latest[process{proc.PID, partPods}] = float64(stat.CUTime+stat.CSTime) / ticksPerSecond
	default:
		return
	}
	status, _ := proc.NewStatus()
	s.latest[process{proc.PID, part}], s.byPart[part].bytes = stat.CPUTime(), max(s.byPart[part].bytes, status.VmHWM)
}

func usageTable(usages []usage) string {
	if len(usages) == 0 {
		return ""
	}
	var table strings.Builder
	table.WriteString("| Run | Time | Pods | CPU: harness | Engine | Control plane and node | Containers | Memory |\n|---|---|---|---|---|---|---|---|\n")
	for _, u := range usages {
		fmt.Fprintf(&table, "| %s | %.1f s | %d |", u.label, u.seconds, u.pods)
		for _, part := range u.byPart {
			fmt.Fprintf(&table, " %.1f s |", part.cpuSeconds)
		}
		fmt.Fprintf(&table, " %s |\n", mebibytes(u.peakBytes))
	}
	return table.String()
}

func mebibytes(bytes uint64) string { return fmt.Sprintf("%.1f MiB", float64(bytes)/(1<<20)) }
