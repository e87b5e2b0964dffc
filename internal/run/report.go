package run

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/onsi/ginkgo/v2/types"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/programs"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/schedule"
	"github.com/wfconform/wfconform/harness/target"
	"github.com/wfconform/wfconform/reports"
	"github.com/wfconform/wfconform/reports/archive"
)

// newReport records all that is known before the run starts.
func newReport(options Options, t *target.Target, chosen selection, clusterType string) *reports.Report {
	report := &reports.Report{
		SchemaVersion: reports.SchemaVersion, SuiteVersion: programs.Version(), FixturesDigest: scenario.SuiteDigest(chosen.suite),
		Line:   t.Line,
		Engine: reports.Engine{Name: t.Name, Version: t.Version, BasedOn: t.BasedOn},
		Target: reports.Target{Name: filepath.Base(options.Target), Digest: format.Digest(t.Content()...), Features: t.Claimed()},
		Settings: reports.Settings{
			ReactionSeconds: archive.Seconds(t.Reaction()), Scale: t.Scale(), Repeat: options.Repeat, Strict: options.Strict,
			Sweep: options.Sweep, Proxy: options.Proxy,
			Fixtures: options.Fixtures, LabelFilter: options.LabelFilter, Focus: options.Focus, Shard: options.Shard,
			TimeoutSeconds: archive.Seconds(options.Timeout), Scenarios: len(chosen.suite), FeatureScenarios: map[string]int{},
		},
		RunID:         cmp.Or(options.RunID, os.Getenv("GITHUB_RUN_ID"), os.Getenv("CI_PIPELINE_ID"), os.Getenv("BUILDKITE_BUILD_ID")),
		FixturesPlace: chosen.place, Local: options.local(t, clusterType), Scenarios: []reports.Scenario{},
	}
	for _, s := range chosen.builtIn {
		if s.Core() {
			report.Settings.CoreScenarios++
		}
		for _, feature := range s.Features {
			report.Settings.FeatureScenarios[feature]++
		}
	}
	return report
}

// describe makes a report's entry. Passing only the repeats that there was time for is no pass.
func describe(result *schedule.Result, repeats int, rerun string, evidence reports.Evidence) (reports.Scenario, error) {
	if last := len(result.Plays) - 1; last >= 0 && result.Plays[last].Repeat < repeats && result.Unplayed.Outcome == "" {
		result.Unplayed = judge.Verdict{Outcome: judge.Inconclusive, Reason: "the run ended before its last repeat"}
	}
	entry, err := archive.Describe(result, rerun, evidence)
	entry.Rate = entry.RateOf(repeats)
	return entry, err
}

// finish completes the report and the evidence of a harness that has stopped.
func (h *harness) finish(start time.Time) *reports.Report {
	report := h.report
	report.Cluster, report.StartedAt, report.DurationSeconds = h.site.description, start, archive.Seconds(time.Since(start))
	slices.SortFunc(report.Scenarios, func(a, b reports.Scenario) int { return strings.Compare(a.ID, b.ID) })
	h.hideSecrets()
	for i, entry := range report.Scenarios {
		report.Scenarios[i].EvidenceDigest = archive.EvidenceDigest(h.evidence, entry)
	}
	return report
}

// ginkgoFilter tells Ginkgo's filters as flags. A spec that is focused in code narrows a run without any.
func ginkgoFilter(suite types.SuiteConfig, narrowed bool) string {
	var words []string
	add := func(flag string, values ...string) {
		for _, value := range values {
			if value != "" {
				words = append(words, "--ginkgo."+flag, value)
			}
		}
	}
	add("focus", suite.FocusStrings...)
	add("skip", suite.SkipStrings...)
	add("focus-file", suite.FocusFiles...)
	add("skip-file", suite.SkipFiles...)
	add("label-filter", suite.LabelFilter)
	add("sem-ver-filter", suite.SemVerFilter)
	if len(words) == 0 && narrowed {
		return "(Ginkgo left scenarios out)"
	}
	return format.ShellLine(words)
}
