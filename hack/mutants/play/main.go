// Play plays scenarios on the simulated cluster. It reads a JSON object of their files' contents by id, and prints a list of verdicts.
// It is linked once for each mutant, so it leaves out the Kubernetes client and Ginkgo.
package main

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"time"

	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/play"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/internal/simulation"
)

type entry struct {
	ID       string          `json:"id"`
	Outcome  judge.Outcome   `json:"outcome"`
	Reason   string          `json:"reason"`
	Findings []judge.Finding `json:"findings"`
}

func main() {
	strict := flag.Bool("strict", false, "fail on advisory findings too")
	flag.Parse()
	if err := playAll(context.Background(), judge.Options{Strict: *strict}); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(2)
	}
}

func playAll(ctx context.Context, options judge.Options) error {
	var sources map[string][]byte
	if err := json.NewDecoder(os.Stdin).Decode(&sources); err != nil {
		return fmt.Errorf("read the scenarios: %w", err)
	}
	var entries []entry
	for _, id := range slices.Sorted(maps.Keys(sources)) {
		s, err := scenario.Parse(id, id, sources[id])
		if err != nil {
			return err
		}
		lacking, err := simulation.Cluster{}.Lacks(ctx, s)
		if err != nil {
			return err
		}
		verdict := judge.Verdict{Outcome: judge.Skipped}
		if lacking == "" {
			const token = "mutant"
			script := play.Script{Scenario: s, Token: token, Manifests: s.Instantiate(scenario.Instance{Token: token}), Scale: 1, Reaction: time.Second}
			verdict = judge.Judge(s, simulation.Play(ctx, script), options)
		}
		entries = append(entries, entry{s.ID, verdict.Outcome, verdict.Reason, verdict.Findings})
	}
	return json.NewEncoder(os.Stdout).Encode(entries)
}
