package schedule

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/wfconform/wfconform/harness/cluster"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/internal/deploy"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/play"
	"github.com/wfconform/wfconform/harness/results"
	"github.com/wfconform/wfconform/harness/scenario"
)

// turn is a play that is yet to come.
type turn struct {
	results.Play
	// inCohort reports that only as many run beside it as the installation keeps.
	inCohort bool
	// undisturbed is the result that a play of a crash sweep must come to.
	undisturbed *replay.State
	// isProbe reports that it is hasty and that nothing will be shown of it, so that it needs no logs and teaches no secrets.
	isProbe bool
	// isApart reports that it gets a controller of its own, although its scenario does not ask for one.
	isApart bool
}

// errPutOff is the answer to a play that has found, while it waited, that it must not run beside just any other.
var errPutOff = errors.New("it needs quiet")

// play waits for its turn, then plays and judges once. It reports false if the play is put off, or if the run ends first, which it notes in the result.
func (s *Scheduler) play(ctx context.Context, result *results.Result, play turn, scale int) (results.Play, bool) {
	life, weight, err := s.takeTurn(ctx, play, result.Scenario)
	if err != nil {
		if !errors.Is(err, errPutOff) {
			result.Unplayed = notRun(err)
		}
		return play.Play, false
	}
	defer s.slots.Release(weight)

	script := s.script(result.Scenario, scale)
	script.Swept, script.RestartAfter, script.Hasty = s.sweeps(result.Scenario), play.RestartAfter, play.isProbe
	script.Apart = play.isApart
	defer s.markPlaying(script)()
	ctx, stop := untilDeath(ctx, life, play.Alone)
	defer stop()
	start := time.Now()
	perform := s.perform
	if play.isProbe {
		perform = s.config.Cluster.Play
	}
	err = perform(ctx, script, func(h *history.History, podLogs func() map[string][]byte) {
		play.History = h
		result.Judge(&play.Play, s.config.Judge, play.undisturbed)
		play.Duration = time.Since(start)
		if play.Verdict.Outcome != judge.Passed && !play.isProbe {
			play.Logs = map[string][]byte{}
			maps.Copy(play.Logs, podLogs())
			if s.config.Controller != nil && !s.hasOwnController(result.Scenario) {
				play.Logs[deploy.LogFile] = s.config.Log.Mentioning(script.Token)
			}
		}
	})
	if err != nil && !errors.Is(context.Cause(ctx), cluster.ErrLost) {
		s.config.Notify(fmt.Sprintf("could not clean up after %s: %v", result.Scenario.ID, err))
	}
	return play.Play, true
}

// perform plays a script, and learns the installation's values from it before anything is said of it.
func (s *Scheduler) perform(ctx context.Context, script play.Script, inspect func(*history.History, func() map[string][]byte)) error {
	return s.config.Cluster.Play(ctx, script, func(h *history.History, logs func() map[string][]byte) {
		inspect(h, logs)
		s.config.Secrets.In(script.Scenario, h).History(h)
	})
}

func (s *Scheduler) script(each *scenario.Scenario, scale int) play.Script {
	script := play.Script{Scenario: each, Token: newToken(), Scale: each.Scale(scale), Reaction: s.config.Target.Reaction()}
	script.Manifests = each.Instantiate(scenario.Instance{Token: script.Token, Scale: script.Scale, Image: s.config.Image})
	for _, manifest := range script.Manifests {
		s.config.Target.Overlay.Apply(manifest.Unstructured)
		override(manifest, s.injected)
		if usesClaims(each) {
			letWriteToClaims(manifest)
		}
	}
	return script
}

// takeTurn takes slots once the run's controller is as the scenario needs it. It returns the life on which the play depends, and their number.
func (s *Scheduler) takeTurn(ctx context.Context, play turn, each *scenario.Scenario) (context.Context, int64, error) {
	s.starting.Lock()
	defer s.starting.Unlock()
	if !play.Alone && !play.inCohort && s.needsQuiet(each) {
		return nil, 0, errPutOff
	}
	s.keepPace(ctx, play.isProbe)
	defer func() { s.lastStart = time.Now() }()
	for {
		if err := s.heedLimits(ctx); err != nil {
			return nil, 0, context.Cause(ctx)
		}
		weight := s.weightOf(each)
		if play.Alone {
			weight = s.capacity
		}
		if err := s.slots.Acquire(ctx, weight); err != nil {
			return nil, 0, context.Cause(ctx)
		}
		if play.isApart || s.hasOwnController(each) {
			if s.displacesEngine(each) {
				s.retireEngine()
			}
			return ctx, weight, nil
		}
		if life, lasts := s.engineLife(); lasts {
			return life, weight, nil
		}
		s.slots.Release(weight)
		if err := s.restartEngine(ctx); err != nil {
			return nil, 0, err
		}
	}
}

// weightOf is how many slots a play takes. One with a CronWorkflow mostly waits for ticks, so it takes one unless the engine has a limit.
func (s *Scheduler) weightOf(each *scenario.Scenario) int64 {
	if each.HasCron() && s.capacity == int64(s.config.Concurrency) && s.config.Target.Limits.Parallelism == 0 {
		return 1
	}
	return min(max(int64(len(each.Aliases())), 1), s.capacity)
}

// keepPace asks again as it waits, since lag may pass long before the gap that it called for.
// Probes come twice as fast, as they are small and few of them are timed.
func (s *Scheduler) keepPace(ctx context.Context, isProbe bool) {
	const askEvery = 100 * time.Millisecond
	for {
		gap := s.config.Cluster.Pace()
		if isProbe {
			gap /= 2
		}
		left := time.Until(s.lastStart.Add(gap))
		if left <= 0 {
			return
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(min(left, askEvery)):
		}
	}
}

// markPlaying lists a play as being played, until the function that it returns is called.
func (s *Scheduler) markPlaying(script play.Script) func() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.playing[script.Token] = script.Scenario.ID
	return func() {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		delete(s.playing, script.Token)
	}
}

// Playing lists the ids of the scenarios being played.
func (s *Scheduler) Playing() []string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return slices.Compact(slices.Sorted(maps.Values(s.playing)))
}
