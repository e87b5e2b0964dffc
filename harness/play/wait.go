package play

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
)

const (
	// hangAfter is the silence, beyond reaction times and the manifests' own waits, that means a hang.
	hangAfter = 20 * time.Second
	// hastyHangAfter takes its place in a hasty play.
	hastyHangAfter = 4 * time.Second
	// settleAfter is the same once every Workflow has ended, when little can still come.
	settleAfter = 2 * time.Second
	// clusterPatience is how long the cluster may take to show what the harness did.
	clusterPatience = 45 * time.Second
)

// watch records observations until done holds, which it reports, or the time until.
func (p *player) watch(ctx context.Context, until time.Duration, done func() bool) (bool, error) {
	for !done() {
		observed, err := p.observe(ctx, until)
		if err != nil || !observed {
			return false, err
		}
	}
	return true, nil
}

func (p *player) observe(ctx context.Context, until time.Duration) (bool, error) {
	observation, err := p.stage.Next(ctx, until)
	if err != nil || observation == nil {
		return false, err
	}
	if observation.Lag != nil {
		p.Add(history.Event{At: observation.At, Lag: observation.Lag})
		// Silence under lag counts for a quarter: a starved engine gets time, and a hung one is still found.
		start := max(observation.At-observation.Lag.Delay, p.lastActivity, p.lagUntil)
		if p.Hasty && observation.Lag.Source == history.LagCPU {
			return true, nil
		}
		p.excused += max(observation.At-start, 0) * 3 / 4
		p.lagUntil = observation.At
		return true, nil
	}
	if observation.Stored != nil || observation.Request != nil {
		p.observeStore(observation)
		return true, nil
	}
	if observation.Fault != nil {
		p.Add(history.Event{At: observation.At, Fault: observation.Fault})
		// An engine that keeps trying a refused write is not silent.
		p.lastActivity, p.excused = max(p.lastActivity, observation.At), 0
		return true, nil
	}
	// What the harness or the cluster does to other objects is no sign of life of the engine's.
	if kind := observation.Object.GetKind(); kind == history.KindWorkflow || kind == history.KindPod {
		p.lastActivity, p.excused = max(p.lastActivity, observation.At), 0
	}
	p.latest[observation.Object.GetKind()] = observation.Object.GetResourceVersion()
	if observation.Object.GetKind() == history.KindWorkflow {
		p.versions[observation.Object.GetResourceVersion()] = true
	}
	p.nameStarted(observation)
	uid := string(observation.Object.GetUID())
	err = p.Observe(observation.At, observation.Object, observation.Deleted)
	p.notePullFailure(uid)
	if err == nil && slices.ContainsFunc(p.State.Workflows, (*replay.Workflow).Offloaded) {
		err = errors.New("the nodes can no longer be followed")
	}
	return true, err
}

// note records something that the harness did, after all that was observed before it.
func (p *player) note(ctx context.Context, event history.Event) error {
	event.At = p.stage.Now()
	if _, err := p.watch(ctx, event.At, never); err != nil {
		return err
	}
	p.Add(event)
	return nil
}

// awaitEngine waits for something that a sound engine brings about.
func (p *player) awaitEngine(ctx context.Context, what string, done func() bool) error {
	start := p.stage.Now()
	p.lastActivity, p.excused = max(p.lastActivity, start), 0
	for !done() {
		if p.runaway() {
			return &gaveUp{history.Overran, fmt.Sprintf("waited for %s, but the engine keeps creating pods: %d so far", what, len(p.State.Pods)), start}
		}
		limit := p.limitOfWait(start)
		observed, err := p.observe(ctx, limit)
		if err != nil {
			return err
		}
		if done() || observed && p.stage.Now() < p.timeout(start) {
			continue
		}
		if err := p.lookAgain(ctx, done); err != nil || done() {
			return err
		}
		if err := p.reasonToGiveUp(what, start, limit, observed); err != nil {
			return err
		}
	}
	return nil
}

// awaitPod waits until the last pod of a node is ripe.
func (p *player) awaitPod(ctx context.Context, what, alias, node string, ripe func(*replay.Pod) bool) (pod *replay.Pod, err error) {
	err = p.awaitEngine(ctx, what, func() bool {
		pod = p.State.LastPod(alias, node)
		return pod != nil && ripe(pod)
	})
	return pod, err
}

func (p *player) timeout(start time.Duration) time.Duration {
	return start + p.Scenario.Patience(p.Scale) + p.tolerableSilence()
}

// limitOfWait is when a wait ends if nothing more is observed.
func (p *player) limitOfWait(start time.Duration) time.Duration {
	if p.othersAtWork() {
		return p.timeout(start)
	}
	return min(p.lastActivity+p.excused+p.tolerableSilence(), p.timeout(start))
}

// reasonToGiveUp returns nil if the second look has put off the limit that ended a wait.
func (p *player) reasonToGiveUp(what string, start, limit time.Duration, observed bool) error {
	// Steady lag moves the limit at every look, but by less than the look takes.
	silent := !observed && p.limitOfWait(start) < p.stage.Now() && p.lastActivity <= limit
	switch timeout := p.timeout(start); {
	case silent && p.blindedBy() != "" && !p.allOver():
		return fmt.Errorf("waited in vain for %s, but with the fault %q in force", what, p.blindedBy())
	case silent && p.limitOfWait(start) < timeout:
		return &gaveUp{history.Stalled, fmt.Sprintf("waited for %s, but %s", what, p.whyQuiet()), p.lastActivity}
	case p.stage.Now() >= timeout:
		return &gaveUp{history.Overran, fmt.Sprintf("waited %s for %s, which is past the scenario's timeout", replay.Seconds(timeout-start), what), start}
	}
	return nil
}

func (p *player) allOver() bool {
	return !slices.ContainsFunc(p.State.Workflows, func(w *replay.Workflow) bool { return !w.Over() })
}

func (p *player) tolerableSilence() time.Duration {
	if busy := !p.allOver() || p.awaitsTick(); busy && p.Hasty {
		return p.Silence + p.delay + hastyHangAfter + 4*p.Reaction
	} else if busy {
		return p.Silence + p.delay + hangAfter + 4*p.Reaction
	}
	// A Workflow may end before its pods do, and a deleted one before they are collected.
	allDeleted := !slices.ContainsFunc(p.State.Workflows, func(w *replay.Workflow) bool { return !w.Gone })
	var lastPod time.Duration
	for _, pod := range p.State.Pods {
		if allDeleted && pod.Deleted == nil {
			lastPod = max(lastPod, hangAfter)
		} else if pod.Ended == nil && !pod.Gone {
			lastPod = max(lastPod, pod.Grace)
		}
	}
	if allDeleted {
		return lastPod + settleAfter
	}
	return lastPod + p.Silence + p.delay + settleAfter + 2*p.Reaction
}

// othersAtWork reports a step that ends by itself, a pod whose image may be on its way, or a Workflow
// that waits for those of others. Silence is normal then.
func (p *player) othersAtWork() bool {
	queued := func(w *replay.Workflow) bool { return w.Deleted == nil && replay.Postponed(w.Phase, w.Message) }
	if !p.NeedsOwnController() && slices.ContainsFunc(p.State.Workflows, queued) {
		return true
	}
	return !p.allOver() && slices.ContainsFunc(p.State.Pods, func(pod *replay.Pod) bool {
		return pod.Working() && !pod.Held && !p.Hasty && !p.State.StandsBy(pod) || pod.Live() && pod.Starting
	})
}

// runaway reports far more pods than the expected tree has room for, as an endless retry makes.
func (p *player) runaway() bool {
	room := 0
	for _, alias := range p.Scenario.Aliases() {
		expected := p.Scenario.Expect.Of(alias).Tree
		if expected == nil {
			return false
		}
		room += len(expected.Tree)
	}
	// A CronWorkflow may start any number of Workflows beyond those with an alias.
	return !p.Scenario.HasCron() && len(p.State.Pods) > (2+len(p.Scenario.Steps))*room+10
}

func (p *player) whyQuiet() string {
	main := p.State.Workflow(history.MainWorkflow)
	switch {
	case p.allOver() && p.awaitsTick():
		return "no workflow was started for " + replay.Seconds(p.stage.Now()-p.lastActivity)
	case main == nil || !p.allOver():
		return "nothing changed for " + replay.Seconds(p.stage.Now()-p.lastActivity) + ": the engine hangs"
	case main.Deleted != nil && !main.Gone:
		return fmt.Sprintf("a finalizer still keeps the workflow, which was deleted at %s", replay.Clock(main.Deleted.Latest))
	case main.Deleted != nil:
		return fmt.Sprintf("the workflow was deleted at %s, while %s", replay.Clock(main.Deleted.Latest), main.Phase)
	}
	return fmt.Sprintf("the workflow had ended as %s at %s", main.Phase, replay.Clock(main.Completed.Latest))
}

// awaitCluster waits for something that no engine has a part in.
func (p *player) awaitCluster(ctx context.Context, what string, done func() bool) error {
	came, err := p.watch(ctx, p.stage.Now()+clusterPatience, done)
	if err == nil && !came {
		return fmt.Errorf("the cluster did not show %s within %s", what, clusterPatience)
	}
	return err
}
