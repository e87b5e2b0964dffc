package explore

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/wfconform/wfconform/harness"
	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/results"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/internal/explore/oracle"
	"github.com/wfconform/wfconform/reports/exploration"
)

// startConfirming plays each cause in turn, as the scenario that a user will get. With all slots, nothing runs beside it.
func (x *explorer) startConfirming(ctx context.Context, batch []*cause, slots int) {
	began := time.Now()
	x.spawn(func() (func(), error) {
		if err := x.slots.Acquire(ctx, int64(slots)); err != nil {
			return func() {}, context.Cause(ctx)
		}
		defer x.slots.Release(int64(slots))
		return func() {
			if slots == x.capacity {
				x.pauses = pauses{x.pauses.took + time.Since(began), x.pauses.findings + len(batch)}
			}
		}, x.confirmInTurn(ctx, batch)
	})
}

// inTurn puts the crashes first, as one would cut short a hang that is being waited out. Then come the hangs.
func inTurn(batch []*cause) []*cause {
	rank := func(c *cause) time.Duration {
		if c.suspect.kind() == oracle.Crash {
			return math.MaxInt64
		}
		return c.suspect.hangsAfter
	}
	return slices.SortedStableFunc(slices.Values(batch), func(a, b *cause) int { return cmp.Compare(rank(b), rank(a)) })
}

// confirmInTurn lets the next start once a hang has gone silent, since that does nothing more until it is called a hang.
func (x *explorer) confirmInTurn(ctx context.Context, batch []*cause) error {
	var confirming errgroup.Group
	for _, each := range inTurn(batch) {
		done := make(chan struct{})
		confirming.Go(func() error {
			defer close(done)
			finding, err := x.confirm(ctx, each)
			if err == nil {
				x.news <- func() { x.settle(each, finding) }
			}
			return err
		})
		var silent <-chan time.Time
		if each.suspect.hangsAfter > 0 && each.suspect.kind() != oracle.Crash {
			silent = time.After(each.suspect.hangsAfter)
		}
		select {
		case <-done:
		case <-silent:
		}
	}
	return confirming.Wait()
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
		return finding, fmt.Errorf("write the finding %s: %w", draft.ID, err)
	}
	failed, _, err := s.engine.failures(ctx, compiled)
	if err != nil || len(failed) == 0 {
		return finding, err
	}
	finding.ID, finding.Oracle, finding.Engine, finding.FirstSeen = compiled.ID, s.oracle, s.engine.Name, time.Now().UTC().Truncate(time.Second)
	finding.Expected, finding.Got, finding.Source = s.engine.Hide(s.symptoms[0].Want), s.engine.Hide(s.symptoms[0].Got), compiled.Source
	finding.OfAgainst, finding.Involves = s.engine == x.Against, s.Fields()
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

// isCrash reports the scenario of a finding that kills the controller.
func isCrash(s *scenario.Scenario) bool { return strings.HasPrefix(s.ID, string(oracle.Crash)) }

// failures plays a scenario three times at once, and returns the plays that failed. isOpen reports that some gave no verdict.
func (e *Engine) failures(ctx context.Context, s *scenario.Scenario) (failed []*results.Result, isOpen bool, err error) {
	var mutex sync.Mutex
	play := e.Play
	if isCrash(s) {
		play = e.PlayApart
	}
	err = play(ctx, slices.Repeat([]*scenario.Scenario{s}, exploration.Confirmations), func(result *harness.Result) {
		mutex.Lock()
		defer mutex.Unlock()
		if outcome := result.Verdict().Outcome; outcome == judge.Failed {
			failed = append(failed, result.Result)
		} else if outcome != judge.Passed {
			isOpen = true
		}
	})
	return failed, isOpen, err
}

// settle gives a cause its finding, or drops one that did not fail alone. A finding that has come back takes the place of its old entry.
func (x *explorer) settle(c *cause, finding exploration.Finding) {
	x.confirming, x.reminding = without(x.confirming, c), without(x.reminding, c)
	defer x.count()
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
