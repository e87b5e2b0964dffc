package play

import (
	"context"
	"fmt"
	"time"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
)

// lagNews is how long a stage may take to report lag, and to show what came during it.
const lagNews = time.Second

// catchUp waits until done holds or the history has the Workflows as they are stored
// now, so that the next step, or the judge, does not go by a stale state.
func (p *player) catchUp(ctx context.Context, done func() bool, workflows ...*replay.Workflow) error {
	for _, workflow := range workflows {
		version, err := p.stage.ResourceVersion(ctx, workflow.Name)
		if err != nil {
			return fmt.Errorf("read workflow %s: %w", workflow.Name, err)
		}
		current := func() bool { return done() || p.versions[version] || workflow.Deleted != nil }
		if err := p.awaitCluster(ctx, "the latest revision of "+workflow.Name, current); err != nil {
			return err
		}
	}
	return nil
}

// lookAgain makes sure that what seems not to have happened has not. A harness that
// was paused, or whose watch is behind, learns of it only after its time is up.
func (p *player) lookAgain(ctx context.Context, done func() bool) error {
	const tries = 3
	for range tries {
		if err := p.catchUp(ctx, done, p.State.Workflows...); err != nil {
			return err
		}
		until := p.stage.Now() + lagNews
		if came, err := p.watch(ctx, until, done); came || err != nil || !p.overslept(until) {
			return err
		}
	}
	return nil
}

// watchThrough is watch for a wait whose last state is judged, and so must not be from before a pause.
func (p *player) watchThrough(ctx context.Context, until time.Duration, done func() bool) error {
	due := max(until, p.stage.Now())
	if came, err := p.watch(ctx, until, done); came || err != nil || !p.overslept(due) {
		return err
	}
	return p.lookAgain(ctx, done)
}

func (p *player) overslept(due time.Duration) bool { return p.stage.Now() > due+lagNews/2 }

// recordLastLag adds the lag that was measured while the play was in its last request, as that may be what ended it.
func (p *player) recordLastLag(ctx context.Context) {
	for end := p.stage.Now(); ; {
		observation, _ := p.stage.Next(context.WithoutCancel(ctx), end)
		if observation == nil {
			return
		}
		if observation.Lag != nil {
			p.Add(history.Event{At: observation.At, Lag: observation.Lag})
		}
	}
}
