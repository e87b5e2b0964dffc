package main

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/judge"
)

// halfway selects a scenario that passes at once, and one that stays in flight.
var halfway = []string{"run", "--cluster", "embedded", "--focus", "quick$|long"}

func (p *program) whenHalfway() map[int]string {
	p.Eventually(p.said, patience, poll).Should(gomega.MatchRegexp(`passed +a/quick`))
	return p.whenHeld()
}

func (p *program) expectEndedByTheCluster(cause string) {
	p.Expect(p.status()).To(gomega.Equal(2))
	p.Expect(p.said()).To(gomega.MatchRegexp("(?s)the run ended early: the cluster died: .*" + cause))
	p.Expect(p.said()).NotTo(gomega.ContainSubstring("could not clean up after b/long"))
	report := p.report()
	p.Expect(report.Aborted).To(gomega.ContainSubstring(cause))
	p.Expect(report.Scenarios).To(gomega.HaveExactElements(entry("a/quick", judge.Passed), entry("b/long", judge.Inconclusive)))
	p.Expect(report.Crashes).To(gomega.BeEmpty())
}

// One process is etcd, the API server and the node.
func TestADeadClusterEndsTheRunAndKeepsItsVerdicts(t *testing.T) {
	p := start(t, halfway...)
	processes := p.whenHalfway()
	for pid, line := range processes {
		if strings.HasSuffix(line, "/wfconform-cluster ") {
			p.Expect(syscall.Kill(pid, syscall.SIGKILL)).To(gomega.Succeed())
		}
	}
	p.expectEndedByTheCluster("wfconform-cluster: signal: killed")
	p.expectNothingLeft(processes)
}

// onSmallDisk gives the program a temporary folder that only it sees.
func onSmallDisk(p *program) {
	const script = `PATH=$PATH:/sbin:/usr/sbin mount -t tmpfs -o size=256m tmpfs "$TMPDIR" && exec "$@"`
	p.command.Path, p.command.Args = "/bin/sh", slices.Concat([]string{"sh", "-c", script, "sh"}, p.command.Args)
	p.command.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWNS,
		UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}},
	}
}

// A step that exits 0 too soon would be the engine's fault on a sound machine.
func TestAFullDiskEndsTheRunAndKeepsItsVerdicts(t *testing.T) {
	p := startAfter(t, onSmallDisk, halfway...)
	processes := p.whenHalfway()
	filler, err := os.Create(fmt.Sprintf("/proc/%d/root%s/filler", p.command.Process.Pid, p.temp))
	p.Expect(err).NotTo(gomega.HaveOccurred())
	for block := make([]byte, 1<<20); err == nil; {
		_, err = filler.Write(block)
	}
	p.Expect(filler.Close()).To(gomega.Succeed())
	p.Expect(err).To(gomega.MatchError(syscall.ENOSPC))
	for pid, line := range processes {
		if strings.HasPrefix(line, "sh -c until") {
			_ = os.WriteFile(fmt.Sprintf("/proc/%d/root/tmp/finish", pid), []byte("0"), 0o644) // etcd may have ended it first.
		}
	}
	p.expectEndedByTheCluster("no space left on device")
	p.expectNothingLeft(processes)
}

func TestTwoRunsAtOnceBothPass(t *testing.T) {
	args := []string{"run", "--cluster", "embedded", "--focus", "brief|quick-retry"}
	first := start(t, args...)
	second := startAfter(t, func(p *program) { p.command.Env = first.command.Env }, args...)
	processes := []map[int]string{first.whenHeld(), second.whenHeld()}
	for _, p := range []*program{first, second} {
		p.Expect(p.status()).To(gomega.Equal(0))
		p.Expect(p.report().Scenarios).To(gomega.HaveExactElements(entry("a/quick-retry", judge.Passed), entry("b/brief", judge.Passed)))
	}
	for _, each := range processes {
		first.expectNothingLeft(each)
	}
}
