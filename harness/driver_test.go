package harness_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/play"
	"github.com/wfconform/wfconform/harness/results"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/target"
)

// ending says how the play of a scenario goes. With the zero value its workflow succeeds.
type ending struct {
	// failure is the message with which the workflow fails, and variable a value that the installation gives its pod.
	failure, variable string
	// interrupt is called, and the play then lasts until it is cancelled.
	interrupt func()
}

// scripted is a simulator, by scenario id.
type scripted map[string]ending

func (scripted) Lacks(context.Context, *scenario.Scenario) (string, error) { return "", nil }

func (s scripted) Play(ctx context.Context, script play.Script) *history.History {
	type object = map[string]any
	e, phase, stop := s[script.Scenario.ID], string(history.Succeeded), history.Stop{Cause: history.Played}
	if e.failure != "" {
		phase = string(history.Failed)
	}
	if e.interrupt != nil {
		e.interrupt()
		<-ctx.Done()
		stop = history.Stop{Cause: history.Spoiled, Detail: context.Cause(ctx).Error()}
	}
	workflow := object{"metadata": object{"name": "w"}, "status": object{"phase": phase, "message": e.failure}}
	pod := object{
		"metadata": object{"labels": object{replay.Prefix + "workflow": "w"}, "annotations": object{replay.Prefix + "node-name": "w"}},
		"spec":     object{"containers": []any{object{"name": "main", "env": []any{object{"name": "GIVEN", "value": e.variable}}}}},
		"status":   object{"phase": phase},
	}
	return &history.History{Header: history.Header{Version: history.FormatVersion, Scale: script.Scale}, Events: []history.Event{
		{Alias: &history.Alias{Alias: history.MainWorkflow, Workflow: "w"}},
		{Change: &history.Change{Kind: history.KindPod, UID: "p", Patch: pod}},
		{Change: &history.Change{Kind: history.KindWorkflow, UID: "w", Patch: workflow}},
		{Stop: &stop},
	}}
}

func newDriver(t *testing.T, engine *target.Target, simulator scripted) *harness.Driver {
	driver := harness.New(harness.Options{Target: engine, Cluster: harness.Simulated, Simulator: simulator})
	t.Cleanup(driver.Close)
	return driver
}

// playBatch plays scenarios that expect success.
func playBatch(ctx context.Context, g gomega.Gomega, driver *harness.Driver, ids ...string) (map[string]*harness.Result, error) {
	var batch []*scenario.Scenario
	for _, id := range ids {
		s, err := scenario.Parse(id, id, []byte("{apiVersion: wfconform/v1, kind: Scenario, title: t, expect: {phase: Succeeded}}\n---\n"+
			"{apiVersion: argoproj.io/v1alpha1, kind: Workflow}"))
		g.Expect(err).NotTo(gomega.HaveOccurred())
		batch = append(batch, s)
	}
	var mutex sync.Mutex
	byID := map[string]*harness.Result{}
	err := driver.Play(ctx, batch, func(result *harness.Result) {
		mutex.Lock()
		defer mutex.Unlock()
		byID[result.Scenario.ID] = result
	})
	g.Expect(byID).To(gomega.HaveLen(len(ids)))
	return byID, err
}

// allText is what a caller could print or save of a result.
func allText(g gomega.Gomega, result *results.Result) string {
	var text strings.Builder
	fmt.Fprint(&text, result.Explanation, result.Verdict())
	g.Expect(result.Decisive().History.Write(&text)).To(gomega.Succeed())
	return text.String()
}

func TestACancelledBatchLeavesTheDriverReadyForTheNext(t *testing.T) {
	g, enough := gomega.NewWithT(t), errors.New("enough")
	first, cancel := context.WithCancelCause(t.Context())
	defer cancel(nil)
	driver := newDriver(t, &target.Target{}, scripted{"endless": {interrupt: func() { cancel(enough) }}, "fails": {failure: "no"}})
	g.Expect(driver.Start(t.Context())).To(gomega.Succeed())

	byID, err := playBatch(first, g, driver, "endless")
	g.Expect(err).To(gomega.MatchError(enough))
	g.Expect(byID["endless"].Verdict().Outcome).To(gomega.Equal(judge.Inconclusive))

	byID, err = playBatch(t.Context(), g, driver, "passes", "fails")
	g.Expect(byID["passes"].Verdict().Outcome, err).To(gomega.Equal(judge.Passed))
	g.Expect(byID["fails"].Verdict().Outcome).To(gomega.Equal(judge.Failed))
	driver.Close()
	g.Expect(driver.Err()).To(gomega.Succeed())
}

func TestAResultHoldsNoSecretThatTheDriverHasSeen(t *testing.T) {
	const inTarget, inLaterPod = "Okapi-Wombat-3917", "Numbat-Quokka-2846"
	g := gomega.NewWithT(t)
	driver := newDriver(t, &target.Target{ClientEnv: map[string]string{"TOKEN": inTarget}},
		scripted{"tells": {failure: inTarget + " and " + inLaterPod}, "shows": {variable: inLaterPod}})
	g.Expect(driver.Start(t.Context())).To(gomega.Succeed())

	first, err := playBatch(t.Context(), g, driver, "tells")
	g.Expect(allText(g, first["tells"].Result), err).To(gomega.And(gomega.MatchRegexp(`redacted-\d+ and `), gomega.Not(gomega.ContainSubstring("Okapi"))))
	second, err := playBatch(t.Context(), g, driver, "shows")
	g.Expect(allText(g, second["shows"].Result), err).NotTo(gomega.ContainSubstring("Numbat"))

	saved := driver.HideAgain(first["tells"])
	g.Expect(allText(g, saved)).NotTo(gomega.MatchRegexp("Okapi|Numbat"))
	g.Expect(saved.Verdict().Outcome).To(gomega.Equal(judge.Failed))
	g.Expect(saved.NeedsSecret).To(gomega.BeFalse())
}

func TestAFailedStartHidesItsCauseAndBlamesNoScenario(t *testing.T) {
	const secret = "Okapi-Wombat-3917"
	g := gomega.NewWithT(t)
	driver := newDriver(t, &target.Target{ClientEnv: map[string]string{"TOKEN": secret}}, scripted{"canary": {failure: "refused " + secret}})
	hidden := gomega.MatchError(gomega.MatchRegexp(`could not run: it ended as Failed: refused redacted-\d+\n`))
	g.Expect(driver.Start(t.Context())).To(hidden)
	byID, err := playBatch(t.Context(), g, driver, "any")
	g.Expect(err).To(hidden)
	g.Expect(byID["any"].Verdict().Outcome).To(gomega.Equal(judge.Inconclusive))
}
