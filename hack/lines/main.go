// Lines prints the core of each line of the API, from whole runs of the newest upstream release of each.
// docs/reference/lines.md has the method.
package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"

	"github.com/Masterminds/semver/v3"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/target"
	"github.com/wfconform/wfconform/harness/target/lines"
	"github.com/wfconform/wfconform/internal/run"
	"github.com/wfconform/wfconform/reports"
	"github.com/wfconform/wfconform/reports/archive"
	"github.com/wfconform/wfconform/suites"
)

// leastPasses is how many times a scenario must pass, with no failure, to have passed steadily.
// Where no release fails it, their passes count together.
const leastPasses = 3

func main() {
	if err := write(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "lines:", err)
		os.Exit(1)
	}
}

func write(paths []string) error {
	runs, err := archive.OpenAll(paths...)
	if err != nil {
		return err
	}
	suite, err := run.BuiltIn(suites.Specs())
	if err != nil {
		return err
	}
	measured, err := measure(suite, runs)
	if err != nil {
		return err
	}
	out := json.NewEncoder(os.Stdout)
	out.SetIndent("", "  ")
	return out.Encode(measured)
}

func measure(suite []*scenario.Scenario, runs []reports.Saved) ([]lines.Line, error) {
	byLine := map[string][]reports.Saved{}
	for _, saved := range runs {
		release, err := semver.NewVersion(saved.Engine.Version)
		if err != nil || saved.Altered != "" || saved.Cluster.Type == reports.Simulated {
			return nil, fmt.Errorf("%s is no unedited run of a release on a real cluster", saved.File)
		}
		name := fmt.Sprintf("%d.%d", release.Major(), release.Minor())
		if others := byLine[name]; len(others) > 0 && others[0].Engine != saved.Engine {
			return nil, fmt.Errorf("%s and %s are of different releases of the line %s", others[0].File, saved.File, name)
		}
		byLine[name] = append(byLine[name], saved)
	}
	var measured []lines.Line
	for _, name := range slices.SortedFunc(maps.Keys(byLine), func(a, b string) int { return semver.MustParse(a).Compare(semver.MustParse(b)) }) {
		line := lines.Line{Name: name, Release: byLine[name][0].Engine.Version}
		argo, err := target.Load("argo", target.Options{Version: line.Release})
		if err != nil {
			return nil, err
		}
		for _, s := range suite {
			// A listed failure counts though it was not seen: it may be a race.
			if !lines.PlaysAnywhere(s) || argo.KnownFailure(s.ID) != nil {
				continue
			}
			passes, failures := tally(s, byLine[name])
			if all, failuresOfAny := tally(s, runs); passes > 0 && failuresOfAny == 0 {
				passes = all
			}
			switch {
			case failures > 0, passes == 0 && len(s.Features) > 0:
			case passes < leastPasses:
				return nil, fmt.Errorf("%s passed %s, as it now is, only %d times: it takes %d", line.Release, s.ID, passes, leastPasses)
			default:
				line.Core = append(line.Core, s.ID)
			}
		}
		measured = append(measured, line)
	}
	return measured, nil
}

// tally counts the plays of the scenario's present file.
func tally(s *scenario.Scenario, runs []reports.Saved) (passes, failures int) {
	for _, saved := range runs {
		for _, entry := range saved.Scenarios {
			if entry.ID != s.ID || entry.Digest != format.Digest(s.Source) {
				continue
			}
			passes += len(entry.PlaysThat(judge.Passed))
			failures += len(entry.PlaysThat(judge.Failed))
		}
	}
	return passes, failures
}
