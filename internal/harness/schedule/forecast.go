package schedule

import (
	"context"

	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/scenario"
)

// Forecast is the verdict that Run would give a scenario without playing it, or the zero Verdict if it would be played.
func (s *Scheduler) Forecast(ctx context.Context, each *scenario.Scenario) judge.Verdict {
	return s.admit(ctx, each)
}
