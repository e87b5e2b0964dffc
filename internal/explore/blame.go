package explore

import (
	"context"
	"fmt"
	"slices"

	"github.com/wfconform/wfconform/internal/explore/coverage"
	"github.com/wfconform/wfconform/internal/explore/oracle"
	"github.com/wfconform/wfconform/internal/explore/rewrite"
	"github.com/wfconform/wfconform/reports/exploration"
)

// blame says who is wrong, and why. A difference from another engine does not settle that by itself.
func (x *explorer) blame(ctx context.Context, c *cause) (err error) {
	s, sound := c.suspect, ""
	if c.Wrong, c.Why = s.engine.Name, plainGrounds(c); c.Why == "" || x.Virtual {
		sound, err = x.tryRewrites(ctx, c)
	}
	switch {
	case c.Why != "":
	case sound != "":
		c.Why = "It contradicts itself: the same workflow " + sound + " gives the expected result."
	case s.outvoted:
		c.Why = "The other engine and the reference engine both give the expected result."
	case s.oracle == exploration.ByAgainst:
		c.Wrong, c.Why = "", "The two engines differ, and the reference engine agrees with neither."
	default:
		c.Wrong, c.Why = "", "It differs from the reference engine, and nothing else shows which of the two is wrong."
	}
	return err
}

// plainGrounds says why the engine is wrong, if that takes no further play.
func plainGrounds(c *cause) string {
	s := c.suspect
	switch property := slices.IndexFunc(s.symptoms, func(symptom oracle.Symptom) bool { return symptom.Property }); {
	case c.KnownAs != "":
		return "It steps on the known defect " + c.KnownAs + "."
	case s.oracle == exploration.ByRewrite:
		way, _ := rewrite.Named(s.Case.Rewrite)
		return fmt.Sprintf("It contradicts itself. This is a workflow %s, and before that rewrite it gave the expected result. Either result may be the wrong one.", way.Words)
	case property >= 0:
		return "It breaks a rule that holds for any workflow: " + s.symptoms[property].Want + "."
	case s.kind() == oracle.Hang && len(s.Scenario.Steps) == 0:
		return "The workflow never ends, although no pod is left to wait for."
	}
	return ""
}

// tryRewrites returns the words for a form in which the workflow goes right. The forms in which it goes wrong too are the same cause.
func (x *explorer) tryRewrites(ctx context.Context, c *cause) (sound string, err error) {
	s := c.suspect
	if c.KnownAs != "" || s.want != s.Want {
		return "", nil
	}
	var ways []rewrite.Rewrite
	var probes []probe
	for _, way := range rewrite.All() {
		rewritten := rewriteOf(ctx, s.Trial, way)
		if rewritten != nil && !rewritten.Scenario.NeedsOwnController() && len(oracle.CompareResults(s.Want, rewritten.Want)) == 0 && !rewritten.NeedsLuck(ctx) {
			ways, probes = append(ways, way), append(probes, probe{s.engine, rewritten, s.kind() == oracle.Crash})
		}
	}
	seen, err := x.observeAll(ctx, probes)
	for i, got := range slices.Backward(seen) {
		if got == nil {
			continue
		}
		x.judged.Add(1)
		trial := probes[i].trial
		if symptoms := oracle.Compare(trial.Want, got); len(symptoms) == 0 {
			sound = ways[i].Words
		} else if symptoms.Has(s.kind()) {
			c.patterns = append(c.patterns, coverage.Of(trial.Scenario, trial.State, trial.Decisions).Traits)
		}
	}
	return sound, err
}
