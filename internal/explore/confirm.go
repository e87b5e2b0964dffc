package explore

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/wfconform/wfconform/harness"
	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/results"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/reports/exploration"
)

// startConfirming plays each cause that is ready as the scenario that a user will get. A new one has the cluster to itself.
func (x *explorer) startConfirming(ctx context.Context) {
	batch := slices.Clone(x.ready)
	x.confirming = true
	x.spawn(func() (func(), error) {
		confirmed, err := x.confirmAll(ctx, batch)
		return func() {
			x.confirming, x.readySince = false, time.Now()
			for _, each := range batch {
				if finding, isSettled := confirmed[each]; isSettled {
					x.ready = without(x.ready, each)
					x.settle(each, finding)
				}
			}
			x.count()
		}, err
	})
}

func (x *explorer) confirmAll(ctx context.Context, batch []*cause) (map[*cause]exploration.Finding, error) {
	if err := x.slots.Acquire(ctx, int64(x.capacity)); err != nil {
		return nil, context.Cause(ctx)
	}
	defer x.slots.Release(int64(x.capacity))
	confirmed := map[*cause]exploration.Finding{}
	var mutex sync.Mutex
	var failure error
	confirm := func(each *cause) {
		finding, err := x.confirm(ctx, each)
		mutex.Lock()
		defer mutex.Unlock()
		if err != nil {
			failure = err
		} else {
			confirmed[each] = finding
		}
	}
	// A known defect blames nobody anew, so those go side by side.
	var known sync.WaitGroup
	for _, each := range batch {
		if each.KnownAs != "" {
			known.Go(func() { confirm(each) })
		}
	}
	known.Wait()
	for _, each := range batch {
		if each.KnownAs == "" && failure == nil {
			confirm(each)
		}
	}
	return confirmed, failure
}

// confirm returns a finding with no ID if the scenario never fails.
func (x *explorer) confirm(ctx context.Context, c *cause) (finding exploration.Finding, err error) {
	x.causes.edit(func() { finding = c.Finding })
	s := c.suspect
	draft := s.shown().ScenarioFor(s.want, s.symptoms)
	draft.ID = string(s.kind()) + "-" + format.ShortDigest(format.Digest([]byte(s.key())))[:6]
	draft.Title, draft.Description = s.engine.Hide(draft.Title), "Found by `wfconform explore`."
	compiled, err := scenario.Compile(draft)
	if err != nil {
		// Some names of loop items cannot be written as an address.
		return finding, nil
	}
	failed, err := x.playThrice(ctx, s.engine, compiled)
	if err != nil || len(failed) == 0 {
		return finding, err
	}
	finding.ID, finding.Oracle, finding.Engine, finding.FirstSeen = compiled.ID, s.oracle, s.engine.Name, time.Now().UTC().Truncate(time.Second)
	finding.Expected, finding.Got, finding.Source = s.engine.Hide(s.symptoms[0].Want), s.engine.Hide(s.symptoms[0].Got), compiled.Source
	finding.OfAgainst = s.engine == x.Against
	if finding.Status = exploration.Confirmed; len(failed) < exploration.Confirmations {
		finding.Status = exploration.Unsteady
	}
	if s.oracle == exploration.ByRewrite {
		original, _ := scenario.Write(s.Scenario, nil) // Its rewrite was just written.
		finding.Original = exploration.Finding{Source: original}.Manifests()
	}
	finding.Note(failed)
	return finding, nil
}

// playThrice returns the plays that failed.
func (x *explorer) playThrice(ctx context.Context, engine *Engine, s *scenario.Scenario) (failed []*results.Result, err error) {
	var mutex sync.Mutex
	err = engine.Play(ctx, slices.Repeat([]*scenario.Scenario{s}, exploration.Confirmations), func(result *harness.Result) {
		mutex.Lock()
		defer mutex.Unlock()
		if result.Verdict().Outcome == judge.Failed {
			failed = append(failed, result.Result)
		}
	})
	x.causes.countPlays(exploration.Confirmations)
	return failed, err
}

// settle gives a cause its finding, or drops one that did not fail alone. A finding that has come back takes the place of its old entry.
func (x *explorer) settle(c *cause, finding exploration.Finding) {
	x.causes.edit(func() {
		x.causes.list = slices.DeleteFunc(x.causes.list, func(other *cause) bool {
			return other == c && finding.ID == "" || other != c && finding.ID != "" && other.ID == finding.ID
		})
		if finding.KnownAs == "" && c.engine.Known.lists(finding.ID) {
			finding.KnownAs = finding.ID
		}
		finding.Seen, finding.Known = c.Seen, finding.KnownAs != ""
		c.Finding = finding
	})
	if finding.ID != "" {
		x.OnFinding(finding)
	}
}
