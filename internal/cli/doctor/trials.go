package doctor

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/harness"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/scenario"
)

// trials try what the canary does not, and what a run would hold against the engine if the set-up were at fault.
//
//go:embed trials
var trials embed.FS

// Trials plays the trials, less that of a client which is known to be missing.
func (c *Findings) Trials(ctx context.Context, driver *harness.Driver, hasClient bool) error {
	folder, err := fs.Sub(trials, "trials")
	if err != nil {
		return err
	}
	scenarios, err := scenario.Load(folder, "trials")
	if err != nil {
		return err
	}
	scenarios = slices.DeleteFunc(scenarios, func(s *scenario.Scenario) bool { return s.ID == "client" && !hasClient })
	return driver.Play(ctx, scenarios, func(result *harness.Result) {
		if driver.Err() == nil {
			c.tellTrial(result.Scenario, result.Verdict())
		}
	})
}

func (c *Findings) tellTrial(s *scenario.Scenario, verdict judge.Verdict) {
	remedy := map[string]string{
		"exec":   "check that `kubectl exec` works in this namespace, past any proxy or admission policy",
		"client": "try the command under `actions` by hand; what it needs in its environment goes in `clientEnv`, or from your shell in `inheritEnv`",
		"kept":   "keep at least 4 Succeeded and 3 Failed workflows; in Argo that is `retentionPolicy`, where a count that is left out is 0",
	}[s.ID]
	const raise = "raise `reactionTime` in the target file (for Argo it is DEFAULT_REQUEUE_TIME, which ships as 10s)"
	isLate := func(f judge.Finding) bool { return strings.HasPrefix(f.Check, "timing") }
	grounds := slices.DeleteFunc(slices.Clone(verdict.Findings), func(f judge.Finding) bool { return f.Advisory })
	onlyLate := len(grounds) > 0 && !slices.ContainsFunc(grounds, func(f judge.Finding) bool { return !isLate(f) })
	switch {
	case verdict.Outcome == judge.Passed:
		c.OK(s.ID, s.Title)
	case verdict.Outcome == judge.Skipped:
		c.Note(s.ID, "not tried: "+verdict.Reason)
	case verdict.Obstacle != nil:
		c.Problem(s.ID, verdict.Obstacle.Cause, verdict.Obstacle.Remedy)
	case onlyLate && verdict.Outcome == judge.Inconclusive:
		c.Warn("reaction", "the engine was slower than its reaction time, but there was lag too: "+verdict.Reason,
			"on a quieter machine or cluster, check again; if it stays slow, "+raise)
	case onlyLate:
		c.Problem("reaction", "the engine is slower than its reaction time, so timed scenarios would fail:\n"+messages(grounds), raise)
	default:
		c.Problem(s.ID, strings.TrimSpace("a trial workflow went wrong: "+verdict.Reason)+"\n"+messages(grounds), remedy)
	}
}

// Limits tells of those that the trials ran into, where 0 is none. A run finds the same ones, and any that are higher.
func (c *Findings) Limits(engine harness.EngineInfo) {
	if engine.Running > 0 {
		c.Note("limits", fmt.Sprintf("about %d workflows run at once, so a run will take longer", engine.Running))
	}
	if engine.Kept > 0 {
		c.Note("limits", fmt.Sprintf("about %d finished workflows of one outcome are kept, so a run will take longer, and push out your own", engine.Kept))
	}
}

func messages(findings []judge.Finding) string {
	var lines []string
	for _, finding := range findings {
		lines = append(lines, finding.Message)
	}
	return strings.Join(lines, "\n")
}
