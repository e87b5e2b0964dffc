package schedule

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/wfconform/wfconform/harness/internal/deploy"
	"github.com/wfconform/wfconform/harness/play"
	"github.com/wfconform/wfconform/harness/results"
)

// Crashes lists the controller's deaths so far.
func (s *Scheduler) Crashes() []results.Crash {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return slices.Clone(s.crashes)
}

func (s *Scheduler) startEngine(ctx context.Context) ([]results.Default, error) {
	var died <-chan error
	if s.config.Controller != nil {
		var err error
		if died, err = s.config.Controller.Start(ctx); err != nil {
			return nil, s.withLastLines(fmt.Errorf("the controller did not start: %w", err))
		}
	}
	life, end := context.WithCancelCause(context.WithoutCancel(ctx))
	watched := make(chan struct{})
	go func() {
		defer close(watched)
		select {
		case <-life.Done():
		case cause := <-died:
			s.noteDeath(ctx, cause)
			end(s.withLastLines(cause))
		case <-ctx.Done():
			end(context.Cause(ctx))
		}
	}()
	injected, err := s.tryCanary(ctx, life)
	if err != nil {
		return nil, err
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.life = life
	s.retire = func() {
		end(nil)
		<-watched
		s.config.Controller.Stop()
	}
	return injected, nil
}

// noteDeath records a crash, unless it is the run or the cluster that is ending, or the controller was taken away.
func (s *Scheduler) noteDeath(ctx context.Context, cause error) {
	s.mutex.Lock()
	s.dead = true
	inFlight := len(s.playing)
	s.mutex.Unlock()
	crash := results.Crash{At: time.Now(), Cause: cause.Error(), Playing: s.Playing()}
	select {
	case <-ctx.Done():
		return
	case <-time.After(deploy.ClusterNews):
	}
	crash.LastLines = s.config.Log.Tail()
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.life != nil {
		if !errors.Is(cause, deploy.ErrRemoved) {
			s.crashes = append(s.crashes, crash)
		}
		s.config.Notify(fmt.Sprintf("%v, with %d scenarios in flight", cause, inFlight))
	}
}

// restartEngine first lets the plays under way clean up, as one of their objects may be what killed it.
func (s *Scheduler) restartEngine(ctx context.Context) error {
	if err := s.slots.Acquire(ctx, s.capacity); err != nil {
		return context.Cause(ctx)
	}
	defer s.slots.Release(s.capacity)
	s.mutex.Lock()
	fault := s.fault
	s.mutex.Unlock()
	if fault != nil {
		return fault
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	s.retireEngine()
	s.mutex.Lock()
	s.dead = false
	s.mutex.Unlock()
	if _, err := s.startEngine(s.run); err != nil {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		s.fault = fmt.Errorf("on starting again, %w", err)
		return s.fault
	}
	return nil
}

// engineLife returns the life of the run's controller, and whether it lasts.
func (s *Scheduler) engineLife() (context.Context, bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.life, !s.dead && s.life.Err() == nil
}

// retireEngine stops the run's controller until a play needs it again.
func (s *Scheduler) retireEngine() {
	s.mutex.Lock()
	retire := s.retire
	s.mutex.Unlock()
	retire()
}

// untilDeath derives a play's context. Only a play that was alone is blamed for the controller's death.
func untilDeath(run, life context.Context, alone bool) (context.Context, func()) {
	ctx, cancel := context.WithCancelCause(run)
	detach := context.AfterFunc(life, func() {
		switch {
		case run.Err() != nil:
		case errors.Is(context.Cause(life), deploy.ErrRemoved):
			cancel(deploy.ErrRemoved)
		case alone:
			cancel(fmt.Errorf("%w with no other scenario in flight: %w", play.ErrCrashed, context.Cause(life)))
		default:
			cancel(errors.New("the controller died while it was in flight"))
		}
	})
	return ctx, func() {
		detach()
		cancel(nil)
	}
}

func (s *Scheduler) withLastLines(err error) error {
	if s.config.Controller == nil {
		return err
	}
	if lines := s.config.Log.Tail(); lines != "" {
		return fmt.Errorf("%w\nThe engine's last log lines:\n%s", err, lines)
	}
	return fmt.Errorf("%w\nThe engine logged nothing", err)
}
