package explore

import (
	"cmp"
	"context"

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
		}
		c.Known = c.KnownAs != ""
		x.spawn(func() (func(), error) {
			if err := x.slots.Acquire(ctx, exploration.Confirmations); err != nil {
				return func() {}, context.Cause(ctx)
			}
			defer x.slots.Release(exploration.Confirmations)
			failed, err := x.playThrice(ctx, c.engine, s)
			return func() {
				if err == nil {
					x.causes.edit(func() { c.update(failed) })
				}
			}, err
		})
	}
}

// update says what has become of an earlier finding. It was confirmed then, so one failure is enough now.
func (c *cause) update(failed []*results.Result) {
	switch {
	case len(failed) == 0:
		c.Status = exploration.Gone
		return
	case c.Status != exploration.Unsteady:
		c.Status = exploration.Confirmed
	}
	c.Engine = c.engine.Name
	c.Note(failed)
}
