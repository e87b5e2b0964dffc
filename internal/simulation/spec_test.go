package simulation_test

import (
	"bytes"
	"context"
	"runtime"
	"testing"
	"time"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/engine/world"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/matchers"
	"github.com/wfconform/wfconform/harness/play"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/spec"
	"github.com/wfconform/wfconform/internal/simulation"
	"github.com/wfconform/wfconform/suites"
)

const heldStep = `
{apiVersion: v1, kind: ConfigMap, metadata: {name: notes}, data: {colour: red}}
---
{apiVersion: v1, kind: Secret, metadata: {name: key}, stringData: {password: sesame}}
---
apiVersion: argoproj.io/v1alpha1
kind: Workflow
spec:
  entrypoint: main
  templates:
    - {name: main, steps: [[{name: a, template: held}], [{name: b, template: instant}]]}
    - {name: instant, suspend: {duration: "0"}}
    - name: held
      container: {image: busybox, command: [sh, -c, 'echo hello; until [ -s /tmp/finish ]; do sleep 0.2; done; exit $(cat /tmp/finish)']}
`

func scriptOf(s *scenario.Scenario) play.Script {
	return play.Script{Scenario: s, Manifests: s.Instantiate(scenario.Instance{Token: "x"}), Token: "x", Scale: 1, Reaction: time.Second}
}

func specOf(g gomega.Gomega, body func(*spec.Play)) *scenario.Scenario {
	given := spec.Given{Manifests: heldStep, Uses: []string{"logs", "patch", "retry"}, Observes: []string{"ConfigMap"}}
	scenarios, err := spec.Describe("area", spec.It("name", "title", given, body)).Scenarios()
	g.Expect(err).NotTo(gomega.HaveOccurred())
	return scenarios[0]
}

// judgeSaved also holds that the saved files, which have no code, give the verdict of the play.
func judgeSaved(g gomega.Gomega, s *scenario.Scenario, h *history.History) judge.Verdict {
	var file bytes.Buffer
	g.Expect(h.Write(&file)).To(gomega.Succeed())
	g.Expect(file.String()).NotTo(gomega.ContainSubstring("sesame"))
	savedHistory, err := history.Read(&file)
	g.Expect(err).NotTo(gomega.HaveOccurred())
	saved, err := scenario.Parse(s.ID, "saved.yaml", s.Source)
	g.Expect(err).NotTo(gomega.HaveOccurred())
	verdict := judge.Judge(s, h, judge.Options{Strict: true})
	g.Expect(judge.Judge(saved, savedHistory, judge.Options{Strict: true})).To(gomega.Equal(verdict))
	g.Expect(saved.AllLabels()).To(gomega.Equal(s.AllLabels()))
	return verdict
}

func finished(exitCode int, then func(*spec.Play)) func(*spec.Play) {
	return func(p *spec.Play) {
		p.Submit()
		p.Wait("started(a) + 10s")
		p.Finish("a", exitCode)
		p.AwaitEnd()
		then(p)
	}
}

func TestBuiltInSpecsPass(t *testing.T) {
	g := gomega.NewWithT(t)
	specs, err := suites.Specs().Scenarios()
	g.Expect(err).NotTo(gomega.HaveOccurred())
	g.Expect(len(specs)).To(gomega.BeNumerically(">", 10))
	for _, s := range specs {
		if len(s.Needs()) == 0 {
			h := simulation.Play(t.Context(), scriptOf(s))
			verdict := judgeSaved(g, s, h)
			g.Expect(verdict.Outcome).To(gomega.Equal(judge.Passed), judge.Explain(s, h, verdict))
		}
	}
}

func TestASpecReadsObjectsAndLogs(t *testing.T) {
	g := gomega.NewWithT(t)
	colour := func(name string) gomega.OmegaMatcher {
		return gomega.HaveField("Object", gomega.HaveKeyWithValue("data", gomega.HaveKeyWithValue("colour", name)))
	}
	s := specOf(g, func(p *spec.Play) {
		p.Submit()
		p.Eventually("a to run", func() bool { return p.Node("a").Phase == history.Running })
		for range 2 {
			p.Patch("ConfigMap", "notes", map[string]any{"data": map[string]any{"colour": "blue"}})
			p.Expect(p.Object("ConfigMap", "notes")).To(colour("blue"))
		}
		p.Expect(p.Revisions(p.Object("ConfigMap", "notes"))[:2]).To(gomega.HaveExactElements(colour("red"), colour("blue")))
		p.Finish("a", 0)
		p.Expect(p.Logs("a")).To(gomega.Equal("hello\n"))
		p.Expect(p.Objects("Pod")).To(gomega.HaveLen(1))
	})
	h := simulation.Play(t.Context(), scriptOf(s))
	verdict := judgeSaved(g, s, h)
	g.Expect(verdict.Outcome).To(gomega.Equal(judge.Passed), judge.Explain(s, h, verdict))
	early := replay.At(h, 0)
	g.Expect(early.Objects).To(gomega.HaveExactElements(gomega.HaveField("Name", "notes-x"), gomega.HaveField("Kind", "Secret")))
	g.Expect(early.Object(early.Objects[0].UID)).To(gomega.HaveKeyWithValue("data", gomega.HaveKeyWithValue("colour", "red")))
}

func TestAFailedAssertionHasASymptom(t *testing.T) {
	for symptom, body := range map[string]func(*spec.Play){
		"[assert] the phase: Expected <history.Phase>: Failed to equal <history.Phase>: Succeeded": finished(1, func(p *spec.Play) {
			p.Expect(p.Workflow().Phase).To(gomega.Equal(history.Succeeded), "the phase")
			t.Error("the body went on after a failure")
		}),
		"[assert] node b is missing": finished(1, func(p *spec.Play) { p.Expect(p.Node("b").Phase).NotTo(gomega.Equal(history.Failed)) }),
		"[assert] Expected <*int | *>: 1 to be nil": finished(0, func(p *spec.Play) {
			defer func() { _ = recover() }()
			p.Expect(new(1)).To(gomega.BeNil())
		}),
		"[assert] the history should not be Succeeded":         finished(0, func(p *spec.Play) { p.Expect(p.History()).NotTo(matchers.HavePhase(history.Succeeded)) }),
		"[assert/phase] the workflow is Succeeded, not Failed": finished(0, func(p *spec.Play) { p.Expect(p.History()).To(matchers.HavePhase(history.Failed)) }),
		"[steps] waited for b to run, but *": finished(1, func(p *spec.Play) {
			p.Eventually("b to run", func() bool { return p.Node("b").Phase == history.Running })
		}),
	} {
		g := gomega.NewWithT(t)
		s := specOf(g, body)
		verdict := judgeSaved(g, s, simulation.Play(t.Context(), scriptOf(s)))
		g.Expect(verdict.Outcome).To(gomega.Equal(judge.Failed), "%s: %s", symptom, verdict.Reason)
		g.Expect(verdict.SymptomsBeyond([]string{symptom})).To(gomega.BeEmpty())
		g.Expect(verdict.Findings[0].Message).To(gomega.MatchRegexp(`^(spec_test.go:\d+: |waited)`))
	}
}

func TestASlipOfTheSpecIsInconclusive(t *testing.T) {
	for reason, body := range map[string]func(*spec.Play){
		`it asserted nothing`:                          finished(0, func(*spec.Play) {}),
		`spec_test.go:\d+: it panicked: oops`:          finished(0, func(*spec.Play) { panic("oops") }),
		`its goroutine was ended`:                      finished(0, func(*spec.Play) { runtime.Goexit() }),
		`Expect is not followed`:                       finished(0, func(p *spec.Play) { p.Expect(1).To(gomega.Equal(1)); p.Expect(2) }),
		`HaveLen matcher expects`:                      finished(0, func(p *spec.Play) { p.Expect(1).NotTo(gomega.HaveLen(1)) }),
		`spec_test.go:\d+: add "restartEngine"`:        func(p *spec.Play) { p.RestartEngine() },
		`add "retry.parameters"`:                       finished(1, func(p *spec.Play) { p.Retry(spec.Parameters(map[string]string{"a": "b"})) }),
		`add "Secret" to Given.Observes`:               func(p *spec.Play) { p.Objects("Secret") },
		`\$wf has not been submitted`:                  func(p *spec.Play) { p.Finish("a", 0) },
		`no Workflow has been submitted`:               func(p *spec.Play) { p.AwaitEnd() },
		`no step or task is named "c"`:                 finished(0, func(p *spec.Play) { p.AwaitNode("c", history.Running) }),
		`no step or task is named "d"`:                 finished(0, func(p *spec.Play) { p.Expect(p.Pods("d")).To(gomega.BeEmpty()) }),
		`no earlier step marks "soon"`:                 finished(0, func(p *spec.Play) { p.Expect(p.History()).To(matchers.HaveTiming("completed < soon")) }),
		`the condition of Eventually may only read`:    finished(0, func(p *spec.Play) { p.Eventually("", func() bool { p.Delete(); return true }) }),
		`spec_test.go:\d+: it panicked: .*[Gg]omega.*`: finished(0, func(*spec.Play) { gomega.Expect(1).To(gomega.Equal(1)) }),
	} {
		g := gomega.NewWithT(t)
		s := specOf(g, body)
		verdict := judgeSaved(g, s, simulation.Play(t.Context(), scriptOf(s)))
		g.Expect(verdict.Outcome).To(gomega.Equal(judge.Inconclusive), reason)
		g.Expect(verdict.Reason).To(gomega.MatchRegexp("(?s)^the spec is at fault.*" + reason))
	}
}

// lateNews is a stage that reports, once it is told to, that the API server has been slow all along.
type lateNews struct {
	*simulation.Stage
	due bool
}

func (l *lateNews) Next(ctx context.Context, until time.Duration) (*play.Observation, error) {
	if l.due {
		l.due = false
		return &play.Observation{At: l.Now(), Lag: &history.Lag{Source: history.LagAPI, Delay: l.Now()}}, nil
	}
	return l.Stage.Next(ctx, until)
}

func TestLagThatIsReportedAfterAMissedBoundExcusesIt(t *testing.T) {
	for lags, outcome := range map[bool]judge.Outcome{false: judge.Failed, true: judge.Inconclusive} {
		g := gomega.NewWithT(t)
		inner, err := simulation.NewStage(t.Context(), world.Options{})
		g.Expect(err).NotTo(gomega.HaveOccurred())
		t.Cleanup(inner.World.Close)
		stage := &lateNews{Stage: inner}
		s := specOf(g, finished(0, func(p *spec.Play) {
			stage.due = lags
			p.Expect(p.History()).To(matchers.HaveTiming("completed <= started(a) + 2s"))
		}))
		verdict := judgeSaved(g, s, play.Play(t.Context(), stage, scriptOf(s)))
		g.Expect(verdict.Outcome).To(gomega.Equal(outcome))
		g.Expect(verdict.Findings).To(gomega.ConsistOf(gomega.HaveField("Check", "assert/timing")))
	}
}

func TestASavedSpecCannotBePlayed(t *testing.T) {
	g := gomega.NewWithT(t)
	saved, err := scenario.Parse("saved", "saved.yaml", specOf(g, func(*spec.Play) {}).Source)
	g.Expect(err).NotTo(gomega.HaveOccurred())
	g.Expect(judgeSaved(g, saved, simulation.Play(t.Context(), scriptOf(saved))).Reason).To(gomega.ContainSubstring("steps are in spec_test.go"))
}
