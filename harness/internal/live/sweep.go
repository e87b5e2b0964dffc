package live

import (
	"context"
	"fmt"
	"time"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/internal/proxy"
	"github.com/wfconform/wfconform/harness/play"
	"github.com/wfconform/wfconform/harness/scenario"
)

// armSweep has the proxy report each of the engine's writes or, from 1 on, restart the engine after that one.
func (s *stage) armSweep(ctx context.Context, after int, end context.CancelCauseFunc) {
	order, rule := s.order(history.CountedWrites), proxy.WriteRule{Matches: proxy.WritesFor(s.token)}
	text, report := "count the engine's writes", order.Report
	if after > 0 {
		// The engine dies before it learns that the write was applied.
		order.Name, rule.Do, rule.Skip, rule.Times = history.SweptWrite, scenario.HoldReply, after-1, 1
		text = fmt.Sprintf("restart the controller after its write number %d", after)
		order.Report = func(news history.Fault) {
			report(news)
			go func() {
				if err := s.restartForSweep(ctx); err != nil {
					end(err)
				}
			}()
		}
	}
	report(history.Fault{Name: order.Name, Change: history.FaultArmed, Text: text})
	s.dedicated.Proxy.DisturbWrites(order, rule)
}

func (s *stage) restartForSweep(ctx context.Context) error {
	start := time.Now()
	s.StopEngine()
	err := s.StartEngine(ctx)
	s.inbox.put(play.Observation{Lag: &history.Lag{Source: history.LagRestart, Delay: time.Since(start)}})
	s.inbox.put(play.Observation{Fault: &history.Fault{Name: history.SweptWrite, Change: history.FaultLifted, Text: "the controller is up"}})
	return err
}
