package explore

import (
	"cmp"
	"context"

	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/results"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/internal/explore/coverage"
	"github.com/wfconform/wfconform/reports/exploration"
)

// recall takes over the findings of the run before, and plays them again to see which are still there.
func (x *explorer) recall(ctx context.Context) {
	for _, finding := range x.Earlier {
		c := &cause{engine: x.Target, Finding: finding}
		if c.Seen, c.Carried = 0, true; finding.OfAgainst {
			c.engine = x.Against
		}
		x.causes.list = append(x.causes.list, c)
		s, err := scenario.Parse(finding.ID, finding.Scenario, finding.Source)
		if err != nil || c.engine == nil {
			c.Status = exploration.NotPlayed
			continue
		}
		if c.KnownAs = ""; c.engine.Known.lists(c.ID) {
			c.KnownAs = c.ID
		}
		if candidate := candidateOf(ctx, s); candidate != nil {
			c.patterns, c.KnownAs = []coverage.Set{candidate.Traits}, cmp.Or(c.KnownAs, c.engine.Known.Match(candidate))
			c.features = candidate.All
			x.causes.noteDifference(c.features)
		}
		// One that was unsteady explains nothing, so that it can be found and confirmed anew.
		if c.Known = c.KnownAs != ""; c.Failed < exploration.Confirmations {
			c.patterns = nil
		}
		x.spawn(func() (func(), error) { return x.playAgain(ctx, c, s) })
	}
}

// playAgain takes one failure as enough, since the finding was confirmed before. To be gone it must pass three times.
func (x *explorer) playAgain(ctx context.Context, c *cause, s *scenario.Scenario) (func(), error) {
	if err := x.slots.Acquire(ctx, 1); err != nil {
		return func() {}, context.Cause(ctx)
	}
	defer x.slots.Release(1)
	probe, err := c.engine.Probe(ctx, s, isCrash(s))
	fails, isOpen := probe.Verdict.Outcome == judge.Failed, false
	if !fails && err == nil {
		var failed []*results.Result
		failed, isOpen, err = c.engine.failures(ctx, s)
		fails = len(failed) > 0
	}
	return func() {
		x.causes.edit(func() {
			switch {
			case fails && c.Failed < exploration.Confirmations:
				c.Status = exploration.Unsteady
			case fails:
				c.Status = exploration.Confirmed
			// With no verdict, it stays as it was.
			case !isOpen && err == nil:
				c.Status = exploration.Gone
			}
		})
	}, err
}
