package judge

import (
	"fmt"
	"time"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/scenario"
)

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
		stuck := pod.Live() && pod.Stuck != "" && !pod.LacksOwnClaim() && e.state.Now-pod.Created.Latest > 5*promptNode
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

// unfiredFault says which fault was the first that never touched anything, so that the scenario's race was not run.
func (e *evidence) unfiredFault() string {
	var first *replay.FaultSpan
	for _, fault := range e.state.Faults {
		if fault.Fired == nil && (first == nil || fault.Armed < first.Armed || fault.Armed == first.Armed && fault.Name < first.Name) {
			first = fault
		}
	}
	if first == nil {
		return ""
	}
	return fmt.Sprintf("the fault %q (%s) never fired", first.Name, first.Order)
}

// missedPremise says how the cluster kept a moment of the premise from coming, or returns "": then its absence may be the engine's fault.
func (e *evidence) missedPremise(premise []scenario.Bound) string {
	for _, pod := range e.state.Pods {
		if wait := e.waitInVain(pod); wait > promptNode {
			return fmt.Sprintf("the node had not started the pod of %s after %s", e.state.PodPath(pod), replay.Seconds(wait))
		}
	}
	for _, bound := range premise {
		from := bound.Limit.From.In(e.state, history.MainWorkflow)
		if !bound.NotAfter || from == nil || bound.Subject.In(e.state, history.MainWorkflow) != nil {
			continue
		}
		room := bound.Limit.Distance(e.state.Header)
		if excuse := e.excuse(room/3, from.Latest, from.Latest+room, inStaging); excuse != "" {
			return excuse
		}
	}
	return ""
}

// waitInVain is for how long a pod that never started, and that the scenario never held back, was there to be started.
func (e *evidence) waitInVain(pod *replay.Pod) time.Duration {
	if pod.Started != nil || pod.Hold != nil {
		return 0
	}
	end := e.state.Now
	for _, moment := range []*history.Moment{pod.Ended, pod.Deleted} {
		if moment != nil {
			end = min(end, moment.Latest)
		}
	}
	return end - pod.Created.Latest
}

// judgeCrash spares an engine that was cut off just before: one that cannot renew its lease exits on purpose.
func (e *evidence) judgeCrash() Verdict {
	const outage, before = 5 * time.Second, 20 * time.Second
	if excuse := e.excuse(outage, e.state.Now-before, e.state.Now, inObservation); excuse != "" {
		return Verdict{Outcome: Inconclusive, Reason: fmt.Sprintf("%s just before %s", excuse, e.state.Stop.Detail)}
	}
	return Verdict{Outcome: Failed, Findings: []Finding{{Check: "crash", Message: e.state.Stop.Detail}}}
}

// excusePause excuses findings if the harness stood still with steps yet to take. The engine went on, so another scenario was played.
func (e *evidence) excusePause(findings []Finding) []Finding {
	const pause = 2 * time.Second
	for _, lag := range e.lags {
		if lag.source != history.LagHarness || lag.to-lag.from < pause || e.playedOut() && lag.from >= e.lastStep {
			continue
		}
		for i := range findings {
			if findings[i].Excuse == "" {
				findings[i].Excuse = fmt.Sprintf("the harness stood still for %s between its steps", replay.Seconds(lag.to-lag.from))
			}
		}
	}
	return findings
}
