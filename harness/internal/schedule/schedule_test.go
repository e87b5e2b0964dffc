package schedule_test

import (
	"context"
	"errors"
	"sync"
	"testing"
	"time"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/results"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/target"
)

type byID = map[string]string

func TestOnlyWhatIsInconclusiveIsPlayedAgain(t *testing.T) {
	w := newWorld(t, map[string][]act{"fails": {fail}, "recovers": {spoil, spoil}, "then-fails": {spoil, fail}, "never": {spoil, spoil, spoil, spoil}})
	w.config.Target.ReactionTime = scenario.Duration(10 * time.Second)
	results := w.expect(byID{"passes": "", "fails": "", "recovers": "", "then-fails": "", "never": ""}, byID{
		"passes":     "passed: passed",
		"fails":      "failed: failed",
		"recovers":   "passed: inconclusive, inconclusive alone x10, passed alone x20",
		"then-fails": "failed: inconclusive, failed alone x10",
		"never":      "inconclusive: inconclusive, inconclusive alone x10, inconclusive alone x20, inconclusive alone x40",
	})
	w.Expect(results["passes"].Plays[0].Logs).To(gomega.BeEmpty())
	w.Expect(results["fails"].Plays[0].Logs).To(gomega.And(
		gomega.HaveKey("pod.log"), gomega.HaveKeyWithValue("engine.log", gomega.MatchRegexp(`^done with \w+\n$`)),
	))
}

func TestMixedRepeatsAreNeverAPass(t *testing.T) {
	w := newWorld(t, map[string][]act{"flaky": {pass, fail}, "rerun": {spoil, fail}, "open": {pass, spoil, pass, spoil, spoil, spoil}})
	w.config.Repeat = 3
	w.expect(byID{"flaky": "", "rerun": "", "open": ""}, byID{
		"flaky": "failed: passed, failed, passed",
		"rerun": "failed: inconclusive, passed alone x1, failed, passed",
		"open":  "inconclusive: passed, inconclusive, inconclusive alone x1, inconclusive alone x2, inconclusive alone x4, passed",
	})
}

func TestKnownFailures(t *testing.T) {
	w := newWorld(t, map[string][]act{"as-listed": {fail}, "otherwise": {fail}})
	for id, check := range (byID{"as-listed": "phase", "otherwise": "tree", "fixed": "phase"}) {
		w.config.Target.KnownFailures = append(w.config.Target.KnownFailures, target.KnownFailure{Scenario: id, Breaks: []string{check}})
	}
	results, err := w.run(t.Context(), byID{"as-listed": "", "otherwise": "", "fixed": ""})
	w.Expect(results, err).To(gomega.HaveLen(3))
	for id, result := range results {
		w.Expect(result.Expected()).To(gomega.Equal(id == "as-listed"), id)
	}
}

func TestOnlyTheScenarioThatKillsTheControllerAloneFails(t *testing.T) {
	t.Parallel()
	w := newWorld(t, map[string][]act{"killer": {kill, kill}, "bystander": {linger}})
	w.beforeKill = sync.OnceFunc(func() { w.Eventually(w.scheduler.Playing, time.Minute).Should(gomega.HaveLen(2)) })
	results := w.expect(byID{"killer": "", "bystander": ""}, byID{
		"killer":    "failed: inconclusive, failed alone x1",
		"bystander": "passed: inconclusive, passed alone x1",
	})
	w.Expect(results["killer"].Verdict().Findings[0].Message).To(gomega.MatchRegexp(`(?s)ended with a panic.*starting up`))
	w.Expect(w.scheduler.Crashes()).To(gomega.HaveExactElements(
		gomega.HaveField("Playing", []string{"bystander", "killer"}), gomega.HaveField("Playing", []string{"killer"}),
	))
}

func TestProbesThatADeathCutShortGetAControllerEach(t *testing.T) {
	t.Parallel()
	for roaming, wantApart := range map[bool]int{false: 2, true: 0} {
		w := newWorld(t, map[string][]act{"killer": {kill}, "bystander": {linger}})
		w.beforeKill = func() { w.Eventually(w.scheduler.Playing, time.Minute).Should(gomega.HaveLen(2)) }
		w.roaming = roaming
		_, err := w.run(t.Context(), nil)
		w.Expect(err).NotTo(gomega.HaveOccurred())
		var probing sync.WaitGroup
		for _, id := range []string{"killer", "bystander"} {
			s := w.scenario(id, "")
			probing.Go(func() {
				if play, err := w.scheduler.Probe(t.Context(), s, false); err != nil || play.Verdict.Outcome != "passed" || play.Alone != roaming {
					t.Errorf("%s, with a roaming controller %t: %s, alone %t, error %v", id, roaming, play.Verdict.Outcome, play.Alone, err)
				}
			})
		}
		probing.Wait()
		w.Expect(w.apart).To(gomega.Equal(wantApart))
	}
}

func TestAScenarioThatMayKillTheControllerIsKeptFromTheSharedOne(t *testing.T) {
	t.Parallel()
	for roaming, wantApart := range map[bool]int{false: 1, true: 0} {
		w := newWorld(t, map[string][]act{})
		w.roaming = roaming
		_, err := w.run(t.Context(), nil)
		w.Expect(err).NotTo(gomega.HaveOccurred())
		var outcome judge.Outcome
		w.Expect(w.scheduler.RunApart(t.Context(), []*scenario.Scenario{w.scenario("suspected", "")}, func(r *results.Result) { outcome = r.Verdict().Outcome })).To(gomega.Succeed())
		w.Expect(outcome).To(gomega.Equal(judge.Passed))
		w.Expect(w.apart).To(gomega.Equal(wantApart))
	}
}

// The first repeat kills the controller as it ends, so the second starts before that is known.
func TestAPlayIsNotBlamedForADeathBeforeItBegan(t *testing.T) {
	t.Parallel()
	w := newWorld(t, map[string][]act{"kept": {killAtTheEnd, lingerIfDead}})
	w.config.Repeat, w.config.Target.Limits.Retention = 2, new(1)
	results, err := w.run(t.Context(), byID{"kept": kept})
	w.Expect(stories(results), err).To(gomega.HaveKeyWithValue("kept", gomega.HavePrefix("passed")))
	w.Expect(w.scheduler.Crashes()).To(gomega.HaveLen(1))
}

func TestAControllerThatCannotStartAgainEndsTheRun(t *testing.T) {
	t.Parallel()
	w := newWorld(t, map[string][]act{"killer": {kill}})
	w.maxStarts = 1
	results, err := w.run(t.Context(), byID{"killer": ""})
	w.Expect(err).To(gomega.MatchError(gomega.MatchRegexp(`(?s)did not start: no port is free.*starting up`)))
	w.Expect(stories(results)).To(gomega.Equal(byID{"killer": "inconclusive: inconclusive"}))
}

func TestStartSaysWhyNothingCanRun(t *testing.T) {
	t.Parallel()
	for canary, want := range map[act]string{fail: "could not run: it ended as Failed", spoil: "could not run: events were lost", kill: "did not stay up"} {
		w := newWorld(t, map[string][]act{"canary": {canary, canary, canary}})
		w.Expect(w.run(t.Context(), nil)).Error().To(gomega.MatchError(gomega.MatchRegexp(`(?s)` + want + `.*last log lines:\nstarting up`)))
	}
}

func TestOnlyASpoiledCanaryRunsAgain(t *testing.T) {
	t.Parallel()
	w := newWorld(t, map[string][]act{"canary": {spoil, spoil}})
	w.expect(byID{"s": ""}, byID{"s": "passed: passed"})

	w = newWorld(t, map[string][]act{"canary": {fail}})
	w.Expect(w.run(t.Context(), nil)).Error().To(gomega.HaveOccurred())
}

func TestAControllerThatTheClusterRemovesHasNotCrashed(t *testing.T) {
	t.Parallel()
	w := newWorld(t, map[string][]act{"s": {spoil, evict}})
	w.expect(byID{"s": ""}, byID{"s": "passed: inconclusive, inconclusive alone x1, passed alone x2"})
	w.Expect(w.scheduler.Crashes()).To(gomega.BeEmpty())
}

func TestAnInterruptionBlamesNobody(t *testing.T) {
	w := newWorld(t, map[string][]act{"first-repeat-passed": {pass, kill}})
	ctx, cancel := context.WithCancelCause(t.Context())
	defer cancel(nil)
	w.config.Repeat, w.beforeKill = 2, func() { cancel(errors.New("interrupted")) }
	results, err := w.run(ctx, byID{"first-repeat-passed": ""})
	w.Expect(stories(results), err).To(gomega.Equal(byID{"first-repeat-passed": "inconclusive: passed, inconclusive"}))
	w.Expect(w.scheduler.Crashes()).To(gomega.BeEmpty())
}

func TestUnsupportedAndSkipped(t *testing.T) {
	w := newWorld(t, nil)
	w.config.Target.Features = []target.Feature{{Name: "claimed"}}
	w.config.Target.Actions = map[string]target.Action{"retry": {Command: []string{"client"}}}
	w.expect(byID{
		"claimed": "features: [claimed]", "unclaimed": "features: [claimed, other]", "needs-exec": "",
		"retry": "steps: [{retry: {}}]", "option": "steps: [{retry: {restartSuccessful: true}}]", "stop": "steps: [{stop: {}}]",
	}, byID{
		"claimed":    "passed: passed",
		"unclaimed":  "unsupported: the target does not claim the feature other",
		"needs-exec": "skipped: it needs the right to exec",
		"retry":      "passed: passed",
		"option":     "skipped: the target lacks the option restartSuccessful of the action retry",
		"stop":       "skipped: the target lacks the action stop",
	})
}

const withSetting, withFault = "features: [f]\nsettings: {offered: 1}", "features: [f]\nsteps: [{restartEngine: {}}]"

func TestAScenarioWithItsOwnControllerRunsBesideAConfinedOne(t *testing.T) {
	w := newWorld(t, nil)
	w.config.Target.Features = []target.Feature{{Name: "f"}}
	w.expect(byID{"setting": withSetting, "fault": withFault}, byID{"setting": "passed: passed", "fault": "passed: passed"})
	w.Expect(w.besideEngine).To(gomega.ConsistOf("canary", "setting", "fault"))
}

func TestAControllerThatIsNotConfinedMakesWayWithoutACrash(t *testing.T) {
	w := newWorld(t, map[string][]act{"plain": {spoil}})
	w.roaming, w.config.Target.Features = true, []target.Feature{{Name: "f"}}
	w.expect(byID{"setting": withSetting, "fault": withFault, "plain": ""}, byID{
		"setting": "passed: passed alone x1", "fault": "passed: passed alone x1", "plain": "passed: inconclusive, passed alone x1",
	})
	w.Expect(w.besideEngine).To(gomega.Equal([]string{"canary", "plain", "plain"}))
	w.Expect(w.starts).To(gomega.Equal(1))
	w.Expect(w.scheduler.Crashes()).To(gomega.BeEmpty())
}

func TestASweepPlaysEachWriteOfAScenarioThatPassed(t *testing.T) {
	w := newWorld(t, map[string][]act{"differs@2": {fail}, "rerun@1": {spoil}, "fails": {fail}})
	w.config.Sweep, w.config.Target.Features = true, []target.Feature{{Name: "f"}}
	results := w.expect(byID{"sound": "", "differs": "expect: {pods: 1}", "rerun": "", "fails": "", "fault": withFault}, byID{
		"sound":   "passed: passed, passed@1, passed@2",
		"differs": "failed: passed, passed@1, failed@2",
		"rerun":   "passed: passed, inconclusive@1, passed@1 alone x1, passed@2",
		"fails":   "failed: failed",
		"fault":   "passed: passed",
	})
	w.Expect(results["differs"].Verdict().Findings).To(gomega.ContainElement(gomega.HaveField("Message", gomega.HaveSuffix("is Failed, not Succeeded"))))
	w.Expect(results["differs"].Decisive().Logs).NotTo(gomega.BeNil(), "a play that only the comparison fails keeps its logs too")
}

const kept = "expect: {keptUntil: submitted}"

func TestLimits(t *testing.T) {
	w := newWorld(t, map[string][]act{"a": {dawdle}, "b": {dawdle}})
	w.config.Target.Limits = target.Limits{Parallelism: 1, Retention: new(1)}
	w.config.Target.Actions = map[string]target.Action{"resubmit": {Command: []string{"client"}}}
	w.expect(byID{"a": "", "b": "", "kept": kept, "two": "steps: [{resubmit: {}}]"}, byID{
		"a": "passed: passed", "b": "passed: passed", "kept": "passed: passed alone x1",
		"two": "skipped: it has 2 workflows, and the target runs 1 at once",
	})
	w.Expect(w.mostSeen).To(gomega.Equal(1))

	w.config.Target.Limits = target.Limits{Retention: new(0)}
	w.expect(byID{"kept": kept}, byID{"kept": "skipped: it needs its finished workflows, and the target keeps 0"})
}
