package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"

	"github.com/wfconform/wfconform/harness/programs"
	"github.com/wfconform/wfconform/harness/programs/programstest"
	"github.com/wfconform/wfconform/reports"
)

const patience, poll = 3 * time.Minute, 100 * time.Millisecond

// program is a running wfconform, as `make build` makes it.
type program struct {
	gomega.Gomega
	command   *exec.Cmd
	output    *gbytes.Buffer
	ended     chan struct{}
	temp, out string
}

func start(t *testing.T, args ...string) *program { return startAfter(t, func(*program) {}, args...) }

// startAfter lets adjust change the command first.
func startAfter(t *testing.T, adjust func(*program), args ...string) *program {
	p := &program{Gomega: gomega.NewWithT(t), output: gbytes.NewBuffer(), ended: make(chan struct{}), temp: t.TempDir(), out: t.TempDir()}
	if args[0] == "run" {
		args = append(args, "--fixtures", "testdata/fixtures", "--out", p.out)
	}
	p.command = exec.Command(filepath.Join(programstest.Dir(t), "wfconform"), args...)
	p.command.Env, p.command.Stdout, p.command.Stderr = append(os.Environ(), "TMPDIR="+p.temp), p.output, p.output
	adjust(p)
	ended, err := programs.Start(p.command)
	p.Expect(err).NotTo(gomega.HaveOccurred())
	go func() {
		t.Logf("wfconform ended: %v", <-ended)
		close(p.ended)
	}()
	t.Cleanup(func() {
		_ = p.command.Process.Signal(os.Interrupt)
		<-p.ended
		if t.Failed() {
			t.Logf("wfconform %v said:\n%s", args, p.said())
		}
	})
	return p
}

func (p *program) said() string { return string(p.output.Contents()) }

func (p *program) status() int {
	p.Eventually(p.ended, patience).Should(gomega.BeClosed())
	return p.command.ProcessState.ExitCode()
}

func (p *program) report() *reports.Report {
	report, err := reports.Read(filepath.Join(p.out, reports.JSONFile))
	p.Expect(err).NotTo(gomega.HaveOccurred())
	return report
}

// signal reaches the program's whole process group, as a terminal's does.
func (p *program) signal(signal syscall.Signal) {
	p.Expect(syscall.Kill(-p.command.Process.Pid, signal)).To(gomega.Succeed())
}

// parentOf returns 0 for a process that has ended.
func parentOf(pid int) (parent int) {
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	var state string
	if _, err := fmt.Sscan(string(stat[bytes.LastIndexByte(stat, ')')+1:]), &state, &parent); err != nil || state == "Z" {
		return 0
	}
	return parent
}

// descendants gives the command line of each process below the program.
func (p *program) descendants() map[int]string {
	entries, _ := os.ReadDir("/proc")
	found := map[int]string{}
	for _, entry := range entries {
		pid, _ := strconv.Atoi(entry.Name())
		for ancestor := parentOf(pid); ancestor != 0; ancestor = parentOf(ancestor) {
			if ancestor == p.command.Process.Pid {
				line, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", pid))
				found[pid] = strings.ReplaceAll(string(line), "\x00", " ")
			}
		}
	}
	return found
}

// whenHeld waits for a held step to run, and returns the run's processes then.
func (p *program) whenHeld() (processes map[int]string) {
	p.Eventually(func() map[int]string {
		processes = p.descendants()
		return processes
	}, patience, poll).Should(gomega.ContainElement(gomega.HavePrefix("sh -c until")))
	return processes
}

func (p *program) expectNothingLeft(processes map[int]string) {
	for pid, line := range processes {
		p.Eventually(parentOf, patience, poll).WithArguments(pid).Should(gomega.BeZero(), line)
	}
	p.Eventually(os.ReadDir, patience, poll).WithArguments(p.temp).Should(gomega.BeEmpty())
	p.Expect(os.ReadFile("/proc/self/mountinfo")).NotTo(gomega.ContainSubstring(p.temp))
}
