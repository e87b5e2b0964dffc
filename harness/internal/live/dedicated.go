package live

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/wfconform/wfconform/harness/cluster"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/internal/deploy"
	"github.com/wfconform/wfconform/harness/internal/proxy"
	"github.com/wfconform/wfconform/harness/play"
	"github.com/wfconform/wfconform/harness/scenario"
)

// lacksForFaults names a setting or a kind of fault that cannot be had here, or returns "".
func (n *Namespace) lacksForFaults(s *scenario.Scenario) string {
	for _, name := range slices.Sorted(maps.Keys(s.Settings)) {
		if n.pool == nil {
			return n.withOwnController("the controller setting " + name)
		} else if !n.pool.Offers(name) {
			return "the controller setting " + name + ", which the target cannot make on this cluster"
		}
	}
	_, hasNodeFaults := n.cluster.(cluster.NodeFaults)
	for _, need := range s.Needs() {
		if need.DisturbsEngine() && n.pool == nil {
			return n.withOwnController(string(need))
		} else if need == scenario.NodeFaults && !hasNodeFaults {
			return string(need) + ", which only kind and the embedded cluster have"
		}
	}
	return ""
}

func (n *Namespace) withOwnController(need string) string {
	return need + ", and so a controller of its own, but " + n.WhyNoPool
}

// dedicate gives the stage a namespace and a running controller of its own. If that dies by itself, the play ends with the blame.
func (s *stage) dedicate(ctx context.Context, script play.Script, end context.CancelCauseFunc) (err error) {
	s.crashed = func(cause error) {
		if errors.Is(cause, deploy.ErrRemoved) {
			end(cause)
			return
		}
		sleep(ctx, deploy.ClusterNews)
		end(fmt.Errorf("%w with no other scenario to serve: %w\nThe engine's last log lines:\n%s", play.ErrCrashed, cause, s.dedicated.Log.Tail()))
	}
	if s.dedicated, err = s.shared.pool.Open(ctx, script.Scenario.Settings, s.crashed); err != nil {
		return err
	}
	s.connection = s.in(s.dedicated.Namespace)
	if err := s.dedicated.Start(ctx); err != nil {
		return fmt.Errorf("the scenario's own controller did not start: %w\n%s", err, s.dedicated.Log.Tail())
	}
	return nil
}

func (s *stage) order(name string) proxy.Order {
	return proxy.Order{Name: name, Token: s.token, Report: func(news history.Fault) { s.inbox.put(play.Observation{Fault: &news}) }}
}

// DisturbWrites implements play.Faults.
func (s *stage) DisturbWrites(name string, fault scenario.WriteFault, workflow string) {
	s.dedicated.Proxy.DisturbWrites(s.order(name), proxy.WriteRule{Matches: proxy.WritesOf(fault, workflow), Do: fault.Do, Times: fault.Times})
}

// DisturbWatches implements play.Faults.
func (s *stage) DisturbWatches(name string, fault scenario.WatchFault) {
	s.dedicated.Proxy.DisturbWatches(s.order(name), fault)
}

// Deliver implements play.Faults.
func (s *stage) Deliver(name, version string) { s.dedicated.Proxy.Deliver(name, version) }

// Lift implements play.Faults.
func (s *stage) Lift(ctx context.Context, name string) error {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	return s.dedicated.Proxy.Lift(ctx, name)
}

// StopEngine implements play.Faults.
func (s *stage) StopEngine() {
	s.dedicated.Proxy.SenderKilled()
	s.dedicated.Stop()
}

// StartEngine implements play.Faults. The controller has started here before, so if it dies now, it is of what it found.
func (s *stage) StartEngine(ctx context.Context) error {
	err := s.dedicated.Start(ctx)
	if errors.Is(err, deploy.ErrDied) {
		s.crashed(fmt.Errorf("on starting again, %w", err))
	}
	return err
}
