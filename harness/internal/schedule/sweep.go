package schedule

import (
	"context"
	"slices"
	"sync"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/results"
	"github.com/wfconform/wfconform/harness/scenario"
)

// sweeps reports whether a scenario is swept. One that disturbs the engine itself is only played, and so is a
// spec in Go, whose assertions on the way could not be told from those on its result.
func (s *Scheduler) sweeps(each *scenario.Scenario) bool {
	return s.config.Sweep && each.Go == nil && !slices.ContainsFunc(each.Needs(), scenario.Capability.DisturbsEngine)
}

// sweep plays a scenario that has passed once more for each of the engine's writes, restarting the engine after that one.
func (s *Scheduler) sweep(ctx context.Context, result *results.Result) {
	if !s.sweeps(result.Scenario) || result.Verdict().Outcome != judge.Passed {
		return
	}
	undisturbed := replay.Final(result.Decisive().History)
	points := make([]results.Result, undisturbed.Faults[history.CountedWrites].Firings)
	var playing sync.WaitGroup
	for i := range points {
		points[i].Scenario, points[i].Known = result.Scenario, result.Known
		playing.Go(func() { s.playRestarted(ctx, &points[i], i+1, undisturbed) })
	}
	playing.Wait()
	for _, point := range points {
		result.Plays = append(result.Plays, point.Plays...)
		if point.Unplayed.Outcome != "" {
			result.Unplayed = point.Unplayed
		}
	}
}

func (s *Scheduler) playRestarted(ctx context.Context, point *results.Result, after int, undisturbed *replay.State) {
	for try := range 1 + len(stretches) {
		alone := try > 0 || s.needsSolitude(point.Scenario)
		next := turn{Play: results.Play{Repeat: 1, RestartAfter: after, Alone: alone}, undisturbed: undisturbed}
		play, played := s.play(ctx, point, next, undisturbed.Scale*stretches[max(try-1, 0)])
		if !played {
			return
		}
		// An engine may need fewer writes in one play than in another.
		state := replay.Final(play.History)
		if fault := state.Faults[history.SweptWrite]; fault != nil && fault.Fired == nil && state.Stop.Cause == history.Played {
			point.Plays = nil
			return
		}
		if point.Plays = append(point.Plays, play); play.Verdict.Outcome != judge.Inconclusive {
			return
		}
	}
}
