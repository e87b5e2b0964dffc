package main

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/judge"
)

func entry(id string, outcome judge.Outcome) gomega.OmegaMatcher {
	return gomega.And(gomega.HaveField("ID", id), gomega.HaveField("Outcome", outcome))
}

func TestCtrlCWritesAPartialReport(t *testing.T) {
	p := start(t, "run", "--cluster", "embedded", "--focus", "quick$|long")
	p.Eventually(p.said, patience, poll).Should(gomega.MatchRegexp(`passed +a/quick`))
	processes := p.whenHeld()
	p.signal(syscall.SIGINT)
	p.Expect(p.status()).To(gomega.Equal(2))
	report := p.report()
	p.Expect(report.Scenarios).To(gomega.HaveExactElements(entry("a/quick", judge.Passed), entry("b/long", judge.Inconclusive)))
	p.Expect(report.Aborted).To(gomega.ContainSubstring("interrupt"))
	p.Expect(report.Crashes).To(gomega.BeEmpty())
	p.expectNothingLeft(processes)
}

func TestNothingOutlivesAKilledRun(t *testing.T) {
	p := start(t, "run", "--cluster", "embedded", "--focus", "long")
	processes := p.whenHeld()
	p.Expect(processes).To(gomega.ContainElements(gomega.ContainSubstring("wfconform-engine controller"), gomega.ContainSubstring("wfconform-cluster")))
	p.Expect(p.command.Process.Kill()).To(gomega.Succeed())
	p.expectNothingLeft(processes)
}

func TestAKilledControllerIsStartedAgain(t *testing.T) {
	p := start(t, "run", "--cluster", "embedded", "--focus", "brief")
	for pid, line := range p.whenHeld() {
		if strings.Contains(line, "wfconform-engine controller") {
			p.Expect(syscall.Kill(pid, syscall.SIGKILL)).To(gomega.Succeed())
		}
	}
	p.Expect(p.status()).To(gomega.Equal(0))
	p.Expect(p.said()).To(gomega.ContainSubstring("the controller ended with signal: killed. In flight: [b/brief]"))
	report := p.report()
	p.Expect(report.Crashes).To(gomega.HaveLen(1))
	p.Expect(report.Scenarios[0].Plays).To(gomega.HaveExactElements(
		gomega.HaveField("Outcome", judge.Inconclusive), gomega.And(gomega.HaveField("Outcome", judge.Passed), gomega.HaveField("Alone", true)),
	))
}

func TestARunThatCannotStartSaysWhy(t *testing.T) {
	for name, test := range map[string]struct{ target, says string }{
		"a missing controller": {"start: {local: {command: [./absent]}}", `a program that is missing.*absent`},
		"a missing client":     {"actions: {stop: {command: [./absent]}}", `a program that is missing.*absent`},
		"a controller that ends": {
			"start: {local: {command: [sh, -c, 'echo unknown field >&2; exit 3']}}",
			`did not stay up: the controller ended with exit status 3\nThe engine's last log lines:\nunknown field`,
		},
		"a canary without its account": {
			"overlay: {spec: {serviceAccountName: absent}}",
			`(?s)the canary, a workflow of one step, could not run: .*"absent" not found.*The engine's last log lines:\n.`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			file := filepath.Join(t.TempDir(), "target.yaml")
			text := "apiVersion: wfconform/v1\nkind: Target\nextends: reference\n" + test.target
			gomega.NewWithT(t).Expect(os.WriteFile(file, []byte(text), 0o600)).To(gomega.Succeed())
			p := start(t, "run", "--cluster", "embedded", "--focus", "quick$", "--target", file)
			p.Expect(p.status()).To(gomega.Equal(2))
			p.Expect(p.said()).To(gomega.MatchRegexp(test.says))
			p.Expect(p.report().Scenarios).To(gomega.HaveExactElements(entry("a/quick", judge.Inconclusive)))
			p.expectNothingLeft(nil)
		})
	}
}
