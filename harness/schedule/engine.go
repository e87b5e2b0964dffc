package schedule

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/wfconform/wfconform/harness/runner"
)

// Crash is a death of the controller in mid-run.
type Crash struct {
	At    time.Time `json:"at"`
	Cause string    `json:"cause"`
	// InFlight lists the scenarios that were being played.
	InFlight []string `json:"inFlight"`
	// LastLines are the end of the controller's log.
	LastLines string `json:"lastLines"`
}

// Crashes lists the controller's deaths so far.
func (s *Scheduler) Crashes() []Crash {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return slices.Clone(s.crashes)
}

func (s *Scheduler) startEngine(ctx context.Context, settings map[string]string) (*canary, error) {
	var died <-chan error
	if s.config.Controller != nil {
		var err error
		if died, err = s.config.Controller.Start(ctx, settings); err != nil {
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
	canary, err := s.flyCanary(ctx, life)
	if err != nil {
		return nil, err
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.life, s.settings = life, settings
	s.retire = func() {
		end(nil)
		<-watched
		s.config.Controller.Stop()
	}
	return canary, nil
}

// noteDeath records a crash, unless it is the run or the cluster that is ending.
func (s *Scheduler) noteDeath(ctx context.Context, cause error) {
	s.mutex.Lock()
	s.dead = true
	s.mutex.Unlock()
	crash := Crash{At: time.Now(), Cause: cause.Error(), InFlight: s.InFlight()}
	// If the cluster's death took the controller with it, that news is only moments behind.
	const clusterNews = 300 * time.Millisecond
	select {
	case <-ctx.Done():
		return
	case <-time.After(clusterNews):
	}
	crash.LastLines = s.config.Log.Tail()
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.life != nil {
		s.crashes = append(s.crashes, crash)
		s.config.Notify(fmt.Sprintf("%v, with %d scenarios in flight", cause, len(crash.InFlight)))
	}
}

// restartEngine first lets the plays in flight clean up, as one of their objects may be what killed it.
func (s *Scheduler) restartEngine(ctx context.Context, settings map[string]string) error {
	if err := s.slots.Acquire(ctx, s.capacity); err != nil {
		return context.Cause(ctx)
	}
	defer s.slots.Release(s.capacity)
	s.mutex.Lock()
	fault, retire := s.fault, s.retire
	s.mutex.Unlock()
	if fault != nil {
		return fault
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	retire()
	s.mutex.Lock()
	s.dead = false
	s.mutex.Unlock()
	if _, err := s.startEngine(ctx, settings); err != nil {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		s.fault = fmt.Errorf("on starting again, %w", err)
		return s.fault
	}
	return nil
}

// untilDeath derives a play's context. Only a play that was alone is blamed for the controller's death.
func untilDeath(run, life context.Context, alone bool) (context.Context, func()) {
	ctx, cancel := context.WithCancelCause(run)
	detach := context.AfterFunc(life, func() {
		switch {
		case run.Err() != nil:
		case alone:
			cancel(fmt.Errorf("%w with no other scenario in flight: %w", runner.ErrCrashed, context.Cause(life)))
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
