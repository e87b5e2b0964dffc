package play

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/scenario"
)

// Faults is the part of a Stage that not every cluster has. Write and watch faults report their firing as Observations.
type Faults interface {
	// DisturbWrites is given the name that the step's Workflow has in the cluster.
	DisturbWrites(name string, fault scenario.WriteFault, workflow string)
	DisturbWatches(name string, fault scenario.WatchFault)
	// Deliver lets a held watch have the events up to a resource version.
	Deliver(name, version string)
	Lift(ctx context.Context, name string) error

	StopEngine()
	// StartEngine returns once the controller is up.
	StartEngine(ctx context.Context) error

	SetImage(ctx context.Context, pod *replay.Pod, container, image string) error
	KillContainer(ctx context.Context, pod *replay.Pod, container string) error
	LoseNode(ctx context.Context, pod *replay.Pod) error
	EvictForPressure(ctx context.Context, pod *replay.Pod) error
}

// orders is what a player remembers of its faults.
type orders struct {
	faults Faults
	// undo ends a fault, by name.
	undo map[string]func(context.Context) error
	// blinding has the faults under which no engine can be expected to get on.
	blinding map[string]bool
	// watched has the kind of object whose watch a fault holds.
	watched map[string]string
	// pulls has the failPull of a pod, by its UID, until it fires.
	pulls map[string]string
	// delay is the longest by which a watch has been delayed.
	delay time.Duration
	// down is the name of the fault that keeps the engine stopped.
	down string
}

func newOrders(stage Stage) orders {
	faults, _ := stage.(Faults)
	return orders{
		faults: faults, undo: map[string]func(context.Context) error{},
		blinding: map[string]bool{}, watched: map[string]string{}, pulls: map[string]string{},
	}
}

func (p *player) takeFault(ctx context.Context, step scenario.Step) error {
	switch {
	case step.StoreFault != nil:
		return p.disturbStore(ctx, *step.StoreFault)
	case step.Lift != nil:
		return p.lift(ctx, step.Lift)
	case p.faults == nil:
		return errors.New("this cluster cannot bring about faults")
	case step.WriteFault != nil:
		return p.disturbWrites(ctx, *step.WriteFault)
	case step.WatchFault != nil:
		return p.disturbWatches(ctx, *step.WatchFault)
	case step.Deliver != nil:
		return p.deliver(ctx, step.Deliver)
	case step.StopEngine != nil:
		return p.stopEngine(ctx, step.StopEngine.As)
	case step.StartEngine != nil:
		return p.startEngine(ctx, step.StartEngine.As)
	case step.RestartEngine != nil:
		return p.restartEngine(ctx, step.RestartEngine.As)
	}
	return p.takePodFault(ctx, step)
}

// arm records a fault, and returns its name: that of its step, else a number.
func (p *player) arm(ctx context.Context, name, text string) (string, error) {
	if name == "" {
		name = fmt.Sprintf("#%d", len(p.State.Faults)+1)
	}
	return name, p.tell(ctx, name, history.FaultArmed, text)
}

func (p *player) tell(ctx context.Context, name string, change history.FaultChange, text string) error {
	return p.note(ctx, history.Event{Fault: &history.Fault{Name: name, Change: change, Text: text}})
}

func (p *player) markNow(name string) { p.mark(name, replay.Between(p.stage.Now(), p.stage.Now())) }

func (p *player) disturbWrites(ctx context.Context, step scenario.WriteFault) error {
	workflow, err := p.subjectOf(ctx, step)
	if err != nil {
		return err
	}
	name, err := p.arm(ctx, step.As, step.String())
	p.faults.DisturbWrites(name, step, workflow)
	p.undo[name] = func(ctx context.Context) error { return p.faults.Lift(ctx, name) }
	p.blinding[name] = step.Holds() || step.Times == 0 && step.Of == scenario.Workflows
	p.markNow(step.As)
	return err
}

// subjectOf is the name in the cluster of the Workflow whose writes a fault disturbs. One that the engine is about to create has none.
func (p *player) subjectOf(ctx context.Context, step scenario.WriteFault) (string, error) {
	alias := step.Alias()
	if step.Of == scenario.Workflows && step.Verb == scenario.Create {
		if p.nextToStart() != alias {
			return "", fmt.Errorf("cannot order a fault for the creation of $%s, which is not the next to be started", alias)
		}
		return "", nil
	}
	if workflow, err := p.awaitWorkflow(ctx, alias); err != nil {
		return "", err
	} else if workflow != nil {
		return workflow.Name, nil
	}
	if i := slices.IndexFunc(p.Manifests, func(m scenario.Manifest) bool { return m.Alias == alias }); i >= 0 {
		return p.Manifests[i].GetName(), nil
	}
	return "", fmt.Errorf("cannot order a fault for $%s before it is resubmitted", alias)
}

func (p *player) disturbWatches(ctx context.Context, step scenario.WatchFault) error {
	step.By *= scenario.Duration(p.Scale)
	name, err := p.arm(ctx, step.As, step.String())
	p.faults.DisturbWatches(name, step)
	p.undo[name] = func(ctx context.Context) error { return p.faults.Lift(ctx, name) }
	p.blinding[name], p.delay = step.Do == scenario.HoldWatch, max(p.delay, time.Duration(step.By))
	p.watched[name] = map[string]string{scenario.Workflows: history.KindWorkflow, scenario.Pods: history.KindPod}[step.Of]
	p.markNow(step.As)
	return err
}

func (p *player) deliver(ctx context.Context, step *scenario.Deliver) error {
	_, err := p.begin(ctx, "deliver", step.Alias(), fmt.Sprintf("deliver what %q holds, up to %q", step.Fault, step.UpTo))
	p.faults.Deliver(step.Fault, p.versionsAt[step.UpTo][p.watched[step.Fault]])
	p.markNow(step.As)
	return err
}

func (p *player) lift(ctx context.Context, step *scenario.Lift) error {
	start := p.stage.Now()
	if err := p.tell(ctx, step.Fault, history.FaultLifted, ""); err != nil {
		return err
	}
	if err := p.undo[step.Fault](ctx); err != nil {
		return fmt.Errorf("lift the fault %q: %w", step.Fault, err)
	}
	// What a held write did must be in the history before the next step looks.
	if err := p.catchUp(ctx, never, p.State.Workflows...); err != nil {
		return err
	}
	p.mark(step.As, replay.Between(start, p.stage.Now()))
	return nil
}

func (p *player) stopEngine(ctx context.Context, as string) (err error) {
	if err = p.kill(ctx, as); err == nil {
		p.markNow(as)
	}
	return err
}

func (p *player) restartEngine(ctx context.Context, as string) error {
	if err := p.kill(ctx, as); err != nil {
		return err
	}
	return p.startEngine(ctx, as)
}

func (p *player) kill(ctx context.Context, name string) (err error) {
	if p.down, err = p.arm(ctx, name, "kill the controller"); err != nil {
		return err
	}
	p.faults.StopEngine()
	p.blinding[p.down] = true
	return p.tell(ctx, p.down, history.FaultFired, "the controller is down")
}

func (p *player) startEngine(ctx context.Context, as string) error {
	start := p.stage.Now()
	if err := p.faults.StartEngine(ctx); err != nil {
		return err
	}
	err := p.tell(ctx, p.down, history.FaultLifted, "the controller is up")
	p.mark(as, replay.Between(start, p.stage.Now()))
	return err
}

// blindedBy names a fault in force under which no engine can be expected to get on, or returns "".
func (p *player) blindedBy() string {
	for _, name := range slices.Sorted(maps.Keys(p.blinding)) {
		if span := p.State.Faults[name]; p.blinding[name] && !span.Lifted {
			return name
		}
	}
	return ""
}
