package harness

import (
	"context"
	"time"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/play"
	"github.com/wfconform/wfconform/harness/scenario"
)

// Simulator stands in for a cluster with its engine. Plays come concurrently, and none may see another.
type Simulator interface {
	// Lacks names what the simulator lacks for a scenario, or returns "".
	Lacks(ctx context.Context, s *scenario.Scenario) (string, error)
	// Play plays a script to its end.
	Play(ctx context.Context, script play.Script) *history.History
}

// simulated is a Simulator as the scheduler takes it: it never lags, has no limits, and has no controller that could die.
type simulated struct{ Simulator }

func (simulated) Pace() time.Duration                         { return 0 }
func (simulated) Limits() (running, kept int)                 { return 0, 0 }
func (simulated) Confined() bool                              { return true }
func (simulated) Start(context.Context) (<-chan error, error) { return nil, nil }
func (simulated) Stop()                                       {}

func (s simulated) Play(ctx context.Context, script play.Script, inspect func(*history.History, func() map[string][]byte)) error {
	inspect(s.Simulator.Play(ctx, script), func() map[string][]byte { return nil })
	return nil
}
