// Play plays a folder of scenarios on the simulated cluster, and prints their verdicts in the shape of report.json.
// It is linked once for each mutant, so it leaves out the Kubernetes client and Ginkgo.
package main

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"regexp"
	"time"

	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/runner"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/internal/simulated"
)

type entry struct {
	ID       string          `json:"id"`
	Outcome  judge.Outcome   `json:"outcome"`
	Reason   string          `json:"reason"`
	Findings []judge.Finding `json:"findings"`
}

func main() {
	fixtures := flag.String("fixtures", "fixtures", "the `folder` of scenarios")
	focus := flag.String("focus", "", "a `regexp` for the ids of the scenarios to play")
	strict := flag.Bool("strict", false, "fail on advisory findings too")
	flag.Parse()
	if err := playAll(context.Background(), *fixtures, *focus, judge.Options{Strict: *strict}); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(2)
	}
}

func playAll(ctx context.Context, fixtures, focus string, options judge.Options) error {
	wanted, err := regexp.Compile(focus)
	if err != nil {
		return err
	}
	scenarios, err := scenario.LoadPath(fixtures)
	if err != nil {
		return err
	}
	var entries []entry
	for _, s := range scenarios {
		if !wanted.MatchString(s.ID) {
			continue
		}
		lacking, err := simulated.Venue{}.Lacks(ctx, s)
		if err != nil {
			return err
		}
		verdict := judge.Verdict{Outcome: judge.Skipped}
		if lacking == "" {
			const token = "mutant"
			script := runner.Script{Scenario: s, Token: token, Manifests: s.Instantiate(scenario.Instance{Token: token}), Scale: 1, Reaction: time.Second}
			verdict = judge.Judge(s, simulated.Play(ctx, script), options)
		}
		entries = append(entries, entry{s.ID, verdict.Outcome, verdict.Reason, verdict.Findings})
	}
	return json.NewEncoder(os.Stdout).Encode(map[string][]entry{"scenarios": entries})
}
