package run_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"

	"github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
	"github.com/spf13/pflag"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/play"
	"github.com/wfconform/wfconform/harness/programs"
	"github.com/wfconform/wfconform/internal/run"
	"github.com/wfconform/wfconform/internal/simulation"
	"github.com/wfconform/wfconform/reports"
)

const oneStep = `{apiVersion: wfconform/v1, kind: Scenario, title: One step, rules: [STEPS-01], expect: {phase: %s}}
---
{apiVersion: argoproj.io/v1alpha1, kind: Workflow, spec: {entrypoint: main, templates: [{name: main, container: {image: busybox, command: ["true"]}}]}}
`

// spy counts the starts of an engine by their canaries, and can act during a play.
type spy struct {
	simulation.Cluster
	starts atomic.Int32
	during atomic.Pointer[func()]
}

func (s *spy) Play(ctx context.Context, script play.Script) *history.History {
	if script.Scenario.ID == "canary" {
		s.starts.Add(1)
	} else if act := s.during.Swap(nil); act != nil {
		(*act)()
	}
	return s.Cluster.Play(ctx, script)
}

func TestAWatchPlaysWhatIsSavedAndNeverKeepsAnOldEngine(t *testing.T) {
	g, dir, bin := gomega.NewWithT(t), t.TempDir(), t.TempDir()
	t.Setenv(programs.DirVariable, bin)
	saves := 0
	save := func(dir, name, text string) {
		saves++
		file := filepath.Join(dir, name)
		g.Expect(os.WriteFile(file, []byte(text), 0o600)).To(gomega.Succeed())
		g.Expect(os.Chtimes(file, time.Time{}, time.Unix(int64(saves), 0))).To(gomega.Succeed())
	}
	save(dir, "a.yaml", fmt.Sprintf(oneStep, "Succeeded"))
	save(dir, "b.yaml", fmt.Sprintf(oneStep, "Succeeded"))

	var options run.Options
	var flags pflag.FlagSet
	engine, out, report := &spy{}, gbytes.NewBuffer(), filepath.Join(dir, "report")
	options.Bind(&flags)
	options.Harness.Simulator = engine
	g.Expect(flags.Parse([]string{"--cluster", "simulated", "--fixtures", dir, "--out", report})).To(gomega.Succeed())
	ctx, stop := context.WithCancel(t.Context())
	ended := make(chan error, 1)
	go func() { ended <- run.Watch(ctx, options, out) }()
	expectTry := func(said string, starts int) {
		t.Helper()
		g.Eventually(out, time.Minute).Should(gbytes.Say(`(?s)` + said + `.*?watching`))
		g.Expect(engine.starts.Load()).To(gomega.BeEquivalentTo(starts))
	}

	expectTry("2 passed, 0 failed", 1)
	save(dir, "b.yaml", fmt.Sprintf(oneStep, "Failed"))
	expectTry("0 passed, 1 failed", 1)
	g.Expect(reports.Read(filepath.Join(report, reports.JSONFile))).To(gomega.HaveField("Settings.Focus", "^b$"))
	save(dir, "b.yaml", "{")
	expectTry(`wfconform: \S*b\.yaml`, 1)
	save(dir, "b.yaml", fmt.Sprintf(oneStep, "Failed"))
	expectTry("0 passed, 1 failed", 1)

	save(bin, programs.Executor, "one build")
	expectTry("starts afresh.*1 passed, 1 failed", 2)
	engine.during.Store(new(func() { save(bin, programs.Engine, "another") }))
	save(dir, "a.yaml", fmt.Sprintf(oneStep, "Error"))
	expectTry("does not count", 2)
	expectTry("starts afresh.*0 passed, 2 failed", 3)

	stop()
	g.Expect(<-ended).To(gomega.MatchError(run.Failed))
}
