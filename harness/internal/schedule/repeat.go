package schedule

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/results"
	"github.com/wfconform/wfconform/harness/scenario"
)

// playTogether plays each repeat beside other scenarios, and reports whether all were decided.
func (s *Scheduler) playTogether(ctx context.Context, result *results.Result, isApart bool) bool {
	if s.needsToBeAlone(result.Scenario) {
		return false
	}
	decided := true
	for repeat := 1; repeat <= s.config.Repeat; repeat++ {
		play, played := s.play(ctx, result, turn{Play: results.Play{Repeat: repeat}, isApart: isApart}, s.config.Target.Scale())
		if !played {
			return result.Unplayed.Outcome != ""
		}
		result.Plays = append(result.Plays, play)
		decided = decided && play.Verdict.Outcome != judge.Inconclusive
	}
	return decided || ctx.Err() != nil
}

// stretches multiply the scale of an inconclusive scenario's further plays.
var stretches = []int{1, 2, 4}

// playAlone decides what is still open, alone and then at larger scales, which would not remove an obstacle. A failure is never played again.
func (s *Scheduler) playAlone(ctx context.Context, result *results.Result) {
	firsts := result.Plays
	result.Plays = nil
	for repeat := 1; repeat <= s.config.Repeat; repeat++ {
		last := results.Play{Verdict: judge.Verdict{Outcome: judge.Inconclusive}}
		if repeat <= len(firsts) {
			last = firsts[repeat-1]
			result.Plays = append(result.Plays, last)
		}
		for _, stretch := range stretches {
			if last.Verdict.Outcome != judge.Inconclusive || last.Alone && last.Verdict.Obstacle != nil || ctx.Err() != nil {
				break
			}
			if last.History != nil {
				s.config.Notify(fmt.Sprintf("%s runs again, alone: %s", result.Scenario.ID, last.Verdict.Reason))
			}
			var played bool
			if last, played = s.play(ctx, result, turn{Play: results.Play{Repeat: repeat, Alone: true}}, stretch*s.config.Target.Scale()); played {
				result.Plays = append(result.Plays, last)
			}
		}
	}
	if len(result.Plays) == 0 && result.Unplayed.Outcome == "" {
		result.Unplayed = notRun(context.Cause(ctx))
	}
}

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
		alone := try > 0 || s.needsToBeAlone(point.Scenario)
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
