package schedule

import (
	"context"

	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/results"
	"github.com/wfconform/wfconform/harness/scenario"
)

// Probe plays a scenario once, and leaves it inconclusive if it is. A scenario that is not played has no history.
// Its error means that the engine could not be started again. mayKill keeps it from the controller that others use.
func (s *Scheduler) Probe(ctx context.Context, each *scenario.Scenario, mayKill bool) (results.Play, error) {
	result := &results.Result{Scenario: each, Unplayed: s.Forecast(ctx, each)}
	next := turn{Play: results.Play{Repeat: 1, Alone: s.needsToBeAlone(each)}, isProbe: true}
	for ; result.Unplayed.Outcome == ""; mayKill = true {
		// Only a play that has its controller to itself can be blamed for its death. With one each, dozens need not take turns.
		if mayKill && s.canBeApart(each) {
			next.isApart = true
		} else if mayKill {
			next.Alone = true
		}
		crashes := len(s.Crashes())
		play, played := s.play(ctx, result, next, s.config.Target.Scale())
		if played && (next.Alone || next.isApart || play.Verdict.Outcome != judge.Inconclusive || len(s.Crashes()) == crashes) {
			return play, nil
		}
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return results.Play{Verdict: result.Unplayed}, s.fault
}
