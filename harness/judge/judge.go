package judge

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/invariant"
	"github.com/wfconform/wfconform/harness/scenario"
)

// Options change how a history is judged.
type Options struct {
	// Strict makes advisory findings fail.
	Strict bool
}

// Judge gives the verdict on one play of a scenario.
func Judge(s *scenario.Scenario, h *history.History, options Options) Verdict {
	e := examine(trusted(h, s), s.Expect.At)
	switch stop := e.state.Stop; {
	case stop == nil:
		return Verdict{Outcome: Inconclusive, Reason: "the history is cut short"}
	case stop.Cause == history.Rejected:
		return judgeRejection(s, stop.Detail)
	case e.obstacles.offloaded != nil && stop.Cause != history.Crashed:
		return conclude(e.broken, "").obstructed(e.obstacles.offloaded)
	case stop.Cause == history.Spoiled:
		return Verdict{Outcome: Inconclusive, Reason: stop.Detail}
	case stop.Cause == history.Crashed:
		return e.judgeCrash()
	}

	// Invariants hold whatever the stage was like. Expectations need it to have been set.
	var findings []Finding
	doubt := cmp.Or(e.stageFault(), e.unfiredFault(), e.unasserted(s))
	unmet, untested := e.checkPremise(s.Premise)
	if untested != "" {
		if cause := e.missedPremise(s.Premise); cause != "" {
			unmet = untested + ": " + cause
		}
	}
	if doubt = cmp.Or(doubt, unmet); doubt == "" {
		findings = e.excuseTicks(s, e.excusePause(slices.Concat(e.checkSteps(), e.midway, e.checkAll(s))))
		doubt = untested
	} else {
		// What casts doubt on a hang does so under either of its names.
		e.broken = slices.DeleteFunc(e.broken, func(f Finding) bool { return f.Check == idleCheck })
	}
	obstacle := e.excuseObstructed(s, findings, doubt, options)
	findings = slices.Concat(e.broken, findings)
	if e.state.Faults[history.SweptWrite] != nil {
		findings = slices.DeleteFunc(findings, dueToRestart)
	}
	for i := range findings {
		findings[i].Advisory = findings[i].Advisory && !options.Strict
	}
	verdict := conclude(findings, doubt).obstructed(obstacle)
	verdict.Seen = e.seen
	return verdict
}

// dueToRestart reports a finding that a sweep's restart, which the scenario does not know of, may have caused:
// a bound that was missed by no more than the restart took, or any state at a mark, late or not.
func dueToRestart(f Finding) bool {
	return strings.HasPrefix(f.Check, "at/") || strings.Contains(f.Excuse, string(history.LagRestart))
}

func conclude(findings []Finding, doubt string) Verdict {
	verdict := Verdict{Outcome: Passed, Findings: findings}
	excused := slices.IndexFunc(findings, func(f Finding) bool { return f.Excuse != "" && !f.Advisory })
	switch {
	case slices.ContainsFunc(findings, Finding.Blames):
		verdict.Outcome = Failed
	case doubt != "":
		verdict.Outcome, verdict.Reason = Inconclusive, doubt
	case excused >= 0:
		verdict.Outcome, verdict.Reason = Inconclusive, fmt.Sprintf("%s, but %s", findings[excused].Message, findings[excused].Excuse)
	}
	return verdict
}

// Invariants lists the invariants that a history breaks. It serves a test that has a history but no scenario.
func Invariants(h *history.History) []Finding { return examine(h, nil).broken }

// Expectations lists what a history breaks of the first Workflow's expectations.
func Expectations(expected scenario.Expected, h *history.History) []Finding {
	return examine(h, nil).check(history.MainWorkflow, expected)
}

// evidence is a history, replayed.
type evidence struct {
	state *replay.State
	lags  []lag
	// lastStep is when the harness last acted or marked a moment.
	lastStep time.Duration
	// broken holds the findings of the invariants, and midway those of the snapshots and of the assertions in Go.
	broken, midway []Finding
	asserted       bool
	// livePods and mostLivePods count unfinished pods, by the name of their Workflow.
	livePods, mostLivePods map[string]int
	seen                   []string
	obstacles              obstacles
	queue                  queue
}

func examine(h *history.History, snapshots map[string]scenario.Snapshot) *evidence {
	e := &evidence{state: replay.NewState(h.Header), livePods: map[string]int{}, mostLivePods: map[string]int{}}
	watchers := invariant.All()
	for _, event := range h.Events {
		update := e.state.Apply(event)
		// Nodes that have been moved would seem to be lost.
		if e.noteObstacles(event, update); e.obstacles.offloaded != nil {
			continue
		}
		if event.Lag != nil {
			e.lags = append(e.lags, lagOf(event, h.Reaction))
		}
		if event.Action != nil || event.Mark != nil || event.Assertion != nil || event.Fault != nil && event.Fault.Change != history.FaultFired {
			e.lastStep = event.At
		}
		if update.Pod != nil {
			e.countLivePods(update.Pod)
		}
		if event.Mark != nil {
			e.checkSnapshot(event.Mark.Name, snapshots)
		}
		if event.Assertion != nil {
			e.noteAssertion(event.Assertion)
		}
		// An invariant is reported once, where it first broke.
		watchers = slices.DeleteFunc(watchers, func(i invariant.Invariant) bool {
			message := i.Breach(e.state, event, update)
			if message != "" {
				message = fmt.Sprintf("at %s, %s", replay.Clock(event.At), message)
				e.broken = append(e.broken, Finding{Check: "invariant/" + i.Name, Message: message, Advisory: i.Advisory})
			}
			return message != ""
		})
	}
	e.lags = append(e.lags, podLags(e.state)...)
	return e
}

// playedOut reports whether every step was taken. If not, what never happened is no news.
func (e *evidence) playedOut() bool {
	return e.state.Stop == nil || e.state.Stop.Cause == history.Played
}

func (e *evidence) checkSteps() []Finding {
	if e.playedOut() {
		return nil
	}
	return []Finding{{Check: "steps", Message: e.state.Stop.Detail + e.whereStuck()}}
}
