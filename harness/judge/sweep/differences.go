// Package sweep compares a play in which the engine was restarted with one in which it was left alone.
package sweep

import (
	"fmt"
	"maps"
	"slices"

	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/scenario/tree"
)

// Judge completes the judge's verdict on a disturbed play: each difference from the undisturbed one fails it.
func Judge(s *scenario.Scenario, verdict judge.Verdict, undisturbed, disturbed *replay.State) judge.Verdict {
	if verdict.Outcome == judge.Inconclusive || !HasOneResult(s) {
		return verdict
	}
	for _, difference := range Differences(undisturbed, disturbed) {
		verdict.Outcome = judge.Failed
		verdict.Findings = append(verdict.Findings, judge.Finding{Check: "sweep", Message: "against the undisturbed play, " + difference})
	}
	return verdict
}

// Differences says how a disturbed play's result differs: in its workflows, a phase, a tree, or how often a step ran.
func Differences(want, got *replay.State) []string {
	var differences []string
	if len(got.Workflows) > len(want.Workflows) {
		differences = append(differences, fmt.Sprintf("there were %d workflows, not %d", len(got.Workflows), len(want.Workflows)))
	}
	for _, expected := range want.Workflows {
		actual := got.Workflow(expected.Alias())
		if actual == nil {
			differences = append(differences, expected.Title()+" never existed")
			continue
		}
		if actual.Phase != expected.Phase {
			differences = append(differences, fmt.Sprintf("%s is %s, not %s", actual.Title(), actual.Phase, expected.Phase))
		}
		differences = append(differences, tree.Of(expected).Compare(actual)...)
	}
	wantRuns, gotRuns := runs(want), runs(got)
	all := maps.Clone(wantRuns)
	maps.Copy(all, gotRuns)
	for _, path := range slices.Sorted(maps.Keys(all)) {
		if gotRuns[path] != wantRuns[path] {
			differences = append(differences, fmt.Sprintf("the number of runs of %s is %d, not %d", path, gotRuns[path], wantRuns[path]))
		}
	}
	return differences
}

// runs counts, for each node, the pods whose main container started.
func runs(state *replay.State) map[string]int {
	counts := map[string]int{}
	for _, pod := range state.Pods {
		if pod.Started != nil && pod.Node != "" {
			counts[state.PodPath(pod)]++
		}
	}
	return counts
}

// HasOneResult is false for a scenario that lets a race go either way. Two plays of it need not agree.
func HasOneResult(s *scenario.Scenario) bool {
	// A tick may fall in the restart.
	return !s.HasCron() && !slices.ContainsFunc(s.Aliases(), func(alias string) bool {
		expected := s.Expect.Of(alias)
		// A play that ends while the Workflow runs catches its nodes wherever they happen to be.
		unfinished := expected.Phase != "" && !expected.Phase.Final() && expected.Tree == nil
		return unfinished || len(expected.Either) > 0 || expected.Tree != nil && slices.ContainsFunc(expected.Tree.Tree, func(line *tree.Line) bool {
			return len(line.Phases) > 1 || len(line.ExitCodes) > 1
		})
	})
}
