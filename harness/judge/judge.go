package judge

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/internal/harness/replay"
)

// Options change how a history is judged.
type Options struct {
	// Strict makes advisory findings fail.
	Strict bool
}

// Judge gives the verdict on one play of a scenario.
func Judge(s *scenario.Scenario, h *history.History, options Options) Verdict {
	e := examine(h, s.Expect.At)
	switch stop := e.state.Stop; {
	case stop == nil:
		return Verdict{Outcome: Inconclusive, Reason: "the history is cut short"}
	case stop.Cause == history.Rejected && s.Expect.MayBeRejected:
		return Verdict{Outcome: Passed, Seen: []string{"the API server rejects the workflow"}}
	case stop.Cause == history.Spoiled, stop.Cause == history.Rejected:
		return Verdict{Outcome: Inconclusive, Reason: stop.Detail}
	case stop.Cause == history.Crashed:
		return Verdict{Outcome: Failed, Findings: []Finding{{Check: "crash", Message: stop.Detail}}}
	}

	// Invariants hold whatever the stage was like. Expectations need it to have been set.
	findings, doubt := e.broken, cmp.Or(e.stageFault(), e.unfiredFault())
	unmet, untested := e.checkPremise(s.Premise)
	if doubt == "" {
		doubt = unmet
	}
	if doubt == "" {
		findings = slices.Concat(findings, e.checkSteps(), e.atMarks, e.checkAll(s))
		doubt = untested
	}
	if e.state.Faults[history.SweptWrite] != nil {
		findings = slices.DeleteFunc(findings, dueToRestart)
	}
	for i := range findings {
		findings[i].Advisory = findings[i].Advisory && !options.Strict
	}
	verdict := conclude(findings, doubt)
	verdict.Seen = e.seen
	return verdict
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

// Invariants lists the invariants that a history breaks.
func Invariants(h *history.History) []Finding { return examine(h, nil).broken }

// Expectations lists what a history breaks of the first Workflow's expectations.
func Expectations(expected scenario.Expected, h *history.History) []Finding {
	return examine(h, nil).check(history.MainWorkflow, expected)
}

// evidence is a history, replayed.
type evidence struct {
	state *replay.State
	lags  []lag
	// broken holds the findings of the invariants, and atMarks those of the snapshots.
	broken, atMarks []Finding
	// livePods and mostLivePods count unfinished pods, by the name of their Workflow.
	livePods, mostLivePods map[string]int
	seen                   []string
}

func examine(h *history.History, snapshots map[string]scenario.Snapshot) *evidence {
	e := &evidence{state: replay.NewState(h.Header), livePods: map[string]int{}, mostLivePods: map[string]int{}}
	watchers := invariants()
	for _, event := range h.Events {
		update := e.state.Apply(event)
		if event.Lag != nil {
			e.lags = append(e.lags, lagOf(event, h.Reaction))
		}
		if update.Pod != nil {
			e.countLivePods(update.Pod)
		}
		if event.Mark != nil {
			e.checkSnapshot(event.Mark.Name, snapshots)
		}
		// An invariant is reported once, where it first broke.
		watchers = slices.DeleteFunc(watchers, func(i invariant) bool {
			message := i.see(e.state, update)
			if message != "" {
				message = fmt.Sprintf("at %s, %s", replay.Clock(event.At), message)
				e.broken = append(e.broken, Finding{Check: "invariant/" + i.name, Message: message, Advisory: i.advisory})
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
	return []Finding{{Check: "steps", Message: e.state.Stop.Detail}}
}

// stageFault says how the cluster spoiled a play, or that it was not the engine that kept one from its end.
func (e *evidence) stageFault() string {
	for _, pod := range e.state.Pods {
		if pod.StartFault != "" {
			return fmt.Sprintf("the node could not start a container of %s (%s)", e.state.PodPath(pod), pod.StartFault)
		}
	}
	if e.playedOut() {
		return ""
	}
	stop := e.state.Stop
	sources := outsideEngine
	if stop.Cause != history.Overran {
		// A busy processor slows an engine down, but does not silence it.
		sources = inObservation
	}
	if delay, excuse := e.lagBetween(stop.Since, e.state.Now, sources); excuse != "" && delay > (e.state.Now-stop.Since)/3 {
		return fmt.Sprintf("%s; but %s", stop.Detail, excuse)
	}
	for _, pod := range e.state.Pods {
		// An engine that keeps making pods always has one that is only just starting.
		stuck := pod.Live() && pod.Stuck != "" && e.state.Now-pod.Created.Latest > 5*promptNode
		if workflow := e.state.Named(pod.Workflow); stuck && stop.Cause != history.Refused && workflow != nil && workflow.Completed == nil && workflow.Deleted == nil {
			return fmt.Sprintf("the cluster is not running the pod of %s (%s)", e.state.PodPath(pod), pod.Stuck)
		}
	}
	return ""
}

// checkPremise says which part of the premise is not surely true, and which could not be tested.
func (e *evidence) checkPremise(premise []scenario.Bound) (unmet, untested string) {
	for _, bound := range premise {
		subject, from := bound.Subject.In(e.state, history.MainWorkflow), bound.Limit.From.In(e.state, history.MainWorkflow)
		if subject == nil || from == nil {
			untested = fmt.Sprintf("the premise `%s` could not be tested, as one of its moments never came", bound)
			continue
		}
		distance := bound.Limit.Distance(e.state.Header)
		if bound.NotAfter && subject.Latest > from.Earliest+distance || !bound.NotAfter && subject.Earliest < from.Latest+distance {
			return fmt.Sprintf("the premise `%s` did not surely hold: %s", bound, e.tell(bound.Subject, subject, bound.Limit.From, from)), ""
		}
	}
	return "", untested
}
