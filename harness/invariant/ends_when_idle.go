package invariant

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
)

const (
	// An idle engine gets four reaction times and then settleTime. After a fault or a lost pod it gets recoveryTime, as for a lease to run out.
	settleTime   = 2 * time.Second
	recoveryTime = 18 * time.Second
)

// silence measures for how long nothing has happened. As for a hang, time under lag counts for a quarter.
type silence struct {
	harness interference
	// lagged is how much of the time since from was under lag, which was last seen at lagUntil.
	from, lagged, lagUntil time.Duration
}

// endsWhenIdle holds that a history does not end on a Workflow that has long had nothing to wait for.
func endsWhenIdle() func(*replay.State, history.Event) string {
	var s silence
	return func(state *replay.State, event history.Event) string {
		s.note(state, event)
		if event.Stop == nil || event.Stop.Cause == history.Crashed || event.Stop.Cause == history.Spoiled {
			return ""
		}
		idle := s.beyondPatience(state)
		for _, workflow := range state.Workflows {
			if w := runOf(state, workflow); idle >= 0 && w.Phase != "" && !w.Over() && !w.mayWait(idle) {
				return fmt.Sprintf("%s has nothing left to wait for, but %s", w.Title(), w.whereStuck())
			}
		}
		return ""
	}
}

func (s *silence) note(state *replay.State, event history.Event) {
	s.harness.note(state, event)
	switch {
	case event.Change != nil, event.Action != nil, event.Fault != nil:
		s.from, s.lagged, s.lagUntil = event.At, 0, event.At
	case event.Lag != nil:
		s.lagged += min(event.Lag.Delay, event.At-s.lagUntil)
		s.lagUntil = event.At
	}
}

// beyondPatience is how much longer the silence has lasted than any engine needs. It is negative while a fault may still hold the engine up.
func (s *silence) beyondPatience(state *replay.State) time.Duration {
	patience := settleTime
	if s.harness.happened || len(state.Faults) > 0 {
		patience = recoveryTime
	}
	for _, fault := range state.Faults {
		if !fault.Lifted {
			return -1
		}
	}
	return state.Now - s.from - s.lagged*3/4 - 4*state.Reaction - patience
}

// mayWait reports whether something could keep a Workflow quiet for longer than it has been idle.
func (w run) mayWait(idle time.Duration) bool {
	// An unfinished Workflow has a message while it queues for a lock, a turn or a volume.
	if w.Setting("suspend") == true || w.Message != "" {
		return true
	}
	for _, pod := range w.state.Pods {
		if pod.Workflow == w.Name && !w.state.StandsBy(pod) && w.podMayHold(pod, idle) {
			return true
		}
	}
	return len(w.nodesWhere(func(node *replay.Node) bool { return !node.Phase.Final() && w.nodeMayWait(node, idle) })) > 0
}

func (w run) podMayHold(pod *replay.Pod, idle time.Duration) bool {
	if pod.Gone || pod.Ended != nil {
		// An engine may wait for minutes for the report of a pod that was lost.
		return !pod.Dismissed && (pod.Gone || pod.Phase == history.Failed && pod.Exited == nil)
	}
	// Nothing waits for a daemon, except for the time that it has to stop.
	node := w.node(pod.Node)
	return node == nil || !node.Daemoned || idle < pod.Grace
}

func (w run) nodeMayWait(node *replay.Node, idle time.Duration) bool {
	if w.waitsForLock(node) {
		return true
	}
	p := w.placeOf(node.Name)
	switch node.Type {
	case "Steps", replay.TypeStepGroup, "DAG", "TaskGroup", "Skipped", replay.TypeContainer:
		return false
	case replay.TypePod:
		// The message says why its pod cannot be created yet.
		pod := w.lastPod(node)
		return node.Phase == history.Pending && node.Message != "" && (pod == nil || pod.Gone)
	case replay.TypeRetry:
		attempts := attemptsOf(w.Workflow, node)
		return len(attempts) > 0 && attempts[len(attempts)-1].Phase.Unsuccessful() && w.mayBackOff(p, len(attempts), idle)
	case "Suspend":
		if p != nil {
			duration, isTimed := p.template.at("suspend").duration("duration")
			return !isTimed || idle < duration
		}
	}
	return true
}

func (w run) mayBackOff(p *place, attempts int, idle time.Duration) bool {
	strategy := w.retryStrategy(p)
	backoff := strategy.at("backoff")
	if backoff == nil {
		return strategy == nil || asObject(w.Setting("templateDefaults")).at("retryStrategy", "backoff") != nil
	}
	first, isKnown := backoff.duration("duration")
	factor, isNumber := backoff.count("factor")
	if !isKnown || !isNumber && backoff["factor"] != nil {
		return true
	}
	return idle.Seconds() < first.Seconds()*math.Pow(float64(max(factor, 1)), float64(attempts-1))
}

// whereStuck names the innermost of the unfinished nodes.
func (w run) whereStuck() string {
	unfinished := pathsOf(w.Workflow, func(node *replay.Node) bool { return !node.Phase.Final() && !node.Daemoned })
	innermost := slices.DeleteFunc(slices.Clone(unfinished), func(outer string) bool {
		return slices.ContainsFunc(unfinished, func(inner string) bool { return replay.Within(inner, outer) })
	})
	if len(innermost) == 0 {
		return "does not end, though no node is unfinished"
	}
	return "is stuck at " + strings.ReplaceAll(replay.Summarise(innermost), "; ", ", ")
}
