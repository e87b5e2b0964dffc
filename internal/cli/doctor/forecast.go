package doctor

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/scenario"
)

// Forecaster gives the verdict that a scenario would get unplayed, or the zero Verdict.
type Forecaster func(context.Context, *scenario.Scenario) judge.Verdict

// leftOut is the scenarios that would not be played for one reason.
type leftOut struct {
	outcome judge.Outcome
	reason  string
	ids     []string
	core    int
}

// Forecast says which scenarios would not be played and why, and returns how many would.
// Where the run can count as conformance, to leave out a core scenario is a problem.
func (c *Findings) Forecast(ctx context.Context, forecast Forecaster, scenarios []*scenario.Scenario, counts bool) int {
	var groups []*leftOut
	played := 0
	for _, s := range scenarios {
		verdict := forecast(ctx, s)
		if verdict.Outcome == "" {
			played++
			continue
		}
		i := slices.IndexFunc(groups, func(g *leftOut) bool { return g.reason == verdict.Reason })
		if i < 0 {
			i, groups = len(groups), append(groups, &leftOut{outcome: verdict.Outcome, reason: verdict.Reason})
		}
		if groups[i].ids = append(groups[i].ids, s.ID); s.Core() {
			groups[i].core++
		}
	}
	for _, group := range groups {
		c.tell(group, counts)
	}
	if played == 0 {
		c.Problem("scenarios", "none would be played", "select others, or give these what they need")
	}
	return played
}

func (c *Findings) tell(group *leftOut, counts bool) {
	const subject = "scenarios"
	text := fmt.Sprintf("%d (%d core) would be %s: %s\n%s", len(group.ids), group.core, group.outcome, group.reason, list(group.ids))
	if group.outcome == judge.Inconclusive || counts && group.core > 0 {
		c.Problem(subject, text, remedyFor(group.reason))
	} else {
		c.Note(subject, text)
	}
}

// remedyFor goes by the reason's words, which is all that a verdict carries.
func remedyFor(reason string) string {
	for _, known := range []struct{ words, remedy string }{
		{"needs the right", "apply the Role that `wfconform manifests` prints, and bind it to the user of this kubeconfig"},
		{"needs the kind", "install the CustomResourceDefinition of that kind"},
		{"the target lacks", "give the client's command for it under `actions` in the target file"},
		{"injects the default", "test an installation without that default; in Argo it is in `workflowDefaults`"},
		{"the target runs", "raise the controller's parallelism, and `limits.parallelism` with it"},
		{"the target keeps", "raise the controller's retention, and `limits.retention` with it"},
		{"our rights", "check the connection, and that this user may create SelfSubjectAccessReviews"},
	} {
		if strings.Contains(reason, known.words) {
			return known.remedy
		}
	}
	return "use a cluster that has it, or leave these scenarios out and accept a partial result"
}

// list sets ids out in indented lines.
func list(ids []string) string {
	const width = 96
	lines := []string{" "}
	for _, id := range ids {
		if last := lines[len(lines)-1]; len(last) > 1 && len(last)+len(id) > width {
			lines = append(lines, " ")
		}
		lines[len(lines)-1] += " " + id
	}
	return strings.Join(lines, "\n")
}
