package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/judge"
)

func runFaults(t *testing.T, args ...string) *program {
	replaceFixtures := func(p *program) { p.command.Args[slices.Index(p.command.Args, "--fixtures")+1] = "testdata/faults" }
	return startAfter(t, replaceFixtures, append([]string{"run"}, args...)...)
}

func TestASweepRestartsTheEngineAfterEachWrite(t *testing.T) {
	p := start(t, "run", "--cluster", "embedded", "--focus", "quick$", "--sweep", "--fault-proxy")
	p.Expect(p.status()).To(gomega.Equal(0))
	plays := p.report().Scenarios[0].Plays
	// It must at least store a node, create its pod, and store the end.
	p.Expect(plays).To(gomega.ContainElements(gomega.HaveField("RestartAfter", 1), gomega.HaveField("RestartAfter", 2), gomega.HaveField("RestartAfter", 3)))
	p.Expect(os.ReadFile(filepath.Join(p.out, plays[len(plays)-1].History))).To(gomega.ContainSubstring("the controller is up"))
}

func TestAControllerThatCannotBeConfinedIsDisturbedAlone(t *testing.T) {
	target := filepath.Join(t.TempDir(), "target.yaml")
	text := "{apiVersion: wfconform/v1, kind: Target, extends: reference, start: {local: {namespaced: []}}}"
	gomega.NewWithT(t).Expect(os.WriteFile(target, []byte(text), 0o600)).To(gomega.Succeed())
	p := runFaults(t, "--cluster", "embedded", "--target", target, "--focus", "restart|setting")
	p.Expect(p.status()).To(gomega.Equal(0))
	report := p.report()
	p.Expect(report.Scenarios).To(gomega.HaveExactElements(entry("restart", judge.Passed), entry("setting", judge.Skipped)))
	p.Expect(report.Scenarios[0].Plays).To(gomega.HaveEach(gomega.HaveField("Alone", true)))
	p.Expect(report.Scenarios[1].Reason).To(gomega.ContainSubstring("the controller setting unheardOf"))
	p.Expect(report.Crashes).To(gomega.BeEmpty())
}

func TestAScenarioFailsIfItsOwnControllerDies(t *testing.T) {
	p := runFaults(t, "--cluster", "embedded", "--focus", "held")
	processes := p.whenHeld()
	for pid, line := range processes {
		if slices.Contains(strings.Fields(line), "--namespace=wfconform-1") {
			p.Expect(syscall.Kill(pid, syscall.SIGKILL)).To(gomega.Succeed())
		}
	}
	p.Expect(p.status()).To(gomega.Equal(1))
	p.Expect(p.report().Scenarios[0].Findings).To(gomega.HaveExactElements(gomega.HaveField("Check", "crash")))
	p.expectNothingLeft(processes)
}

func TestWhatCannotBeDisturbedIsSkippedOrRefusedByName(t *testing.T) {
	p := runFaults(t, "--cluster", "simulated", "--focus", "restart")
	p.Expect(p.status()).To(gomega.Equal(2))
	p.Expect(p.report().Scenarios).To(gomega.HaveExactElements(gomega.HaveField("Reason", gomega.HavePrefix("it needs engine restarts"))))

	p = runFaults(t, "--cluster", "simulated", "--sweep")
	p.Expect(p.status()).To(gomega.Equal(2))
	p.Expect(p.said()).To(gomega.ContainSubstring("--sweep and --fault-proxy need a controller that the harness starts"))
}
