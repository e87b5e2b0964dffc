package schedule

import (
	"context"
	"fmt"

	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/results"
)

// playTogether plays each repeat beside other scenarios, and reports whether all were decided.
func (s *Scheduler) playTogether(ctx context.Context, result *results.Result) bool {
	if s.needsSolitude(result.Scenario) {
		return false
	}
	decided := true
	for repeat := 1; repeat <= s.config.Repeat; repeat++ {
		play, played := s.play(ctx, result, turn{Play: results.Play{Repeat: repeat}}, s.config.Target.Scale())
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
