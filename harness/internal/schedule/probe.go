package schedule

import (
	"context"

	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/results"
	"github.com/wfconform/wfconform/harness/scenario"
)

// Probe plays a scenario once, and leaves it inconclusive if it is. A scenario that is not played has no history.
// Its error means that the engine could not be started again.
func (s *Scheduler) Probe(ctx context.Context, each *scenario.Scenario) (results.Play, error) {
	result := &results.Result{Scenario: each, Unplayed: s.Forecast(ctx, each)}
	next := turn{Play: results.Play{Repeat: 1, Alone: s.needsToBeAlone(each)}, isProbe: true}
	for result.Unplayed.Outcome == "" {
		crashes := len(s.Crashes())
		play, played := s.play(ctx, result, next, s.config.Target.Scale())
		// Only a play that is alone can be blamed for the controller's death.
		if played && (next.Alone || play.Verdict.Outcome != judge.Inconclusive || len(s.Crashes()) == crashes) {
			return play, nil
		}
		next.Alone = true
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return results.Play{Verdict: result.Unplayed}, s.fault
}
