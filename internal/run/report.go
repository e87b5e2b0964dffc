package run

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/programs"
	"github.com/wfconform/wfconform/harness/results"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/target"
	"github.com/wfconform/wfconform/reports"
	"github.com/wfconform/wfconform/reports/archive"
)

// newReport records all that is known before the run starts.
func newReport(options Options, t *target.Target, chosen Selection) *reports.Report {
	report := &reports.Report{
		SchemaVersion: reports.SchemaVersion, SuiteVersion: programs.Version(), FixturesDigest: scenario.SuiteDigest(chosen.suite),
		Line: t.Line, Cluster: reports.Cluster{Type: string(options.Harness.Cluster)},
		Engine: reports.Engine{Name: t.Name, Version: t.Version, BasedOn: t.BasedOn},
		Target: reports.Target{Name: filepath.Base(options.Target), Digest: format.Digest(t.Content()...), Features: t.Claimed()},
		Settings: reports.Settings{
			ReactionSeconds: archive.Seconds(t.Reaction()), Scale: t.Scale(), Repeat: options.Harness.Repeat, Strict: options.Harness.Strict,
			Sweep: options.Harness.Sweep, Proxy: options.Harness.Proxy,
			Fixtures: options.Fixtures, LabelFilter: options.LabelFilter, Focus: options.focus(), Shard: options.Shard,
			TimeoutSeconds: archive.Seconds(options.Timeout), Scenarios: len(chosen.suite), FeatureScenarios: map[string]int{},
		},
		RunID:         cmp.Or(options.RunID, os.Getenv("GITHUB_RUN_ID"), os.Getenv("CI_PIPELINE_ID"), os.Getenv("BUILDKITE_BUILD_ID")),
		FixturesPlace: chosen.place, Command: options.portable(t), Local: options.local(t), Scenarios: []reports.Scenario{},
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

func (r *Run) describe(result *results.Result) reports.Scenario {
	entry := archive.Describe(result, r.Rerun(result.Scenario.ID))
	if entry.Rate = entry.RateOf(r.report.Settings.Repeat); r.added[entry.ID] {
		archive.MarkAdded(&entry)
	}
	return entry
}

// Ending is what the command line and `go test` do differently at the end of a run.
type Ending struct {
	// GinkgoFilter tells how Ginkgo narrowed the run, for the report.
	GinkgoFilter string
	// PrintFailures adds their full text, where Ginkgo has not shown it.
	PrintFailures bool
}

// Finish stops the run, prints its summary and writes its report. Once it has printed a verdict its error is an Exit.
func (r *Run) Finish(ending Ending) error {
	r.Stop()
	report, ofCluster, engine := r.report, r.driver.Cluster(), r.driver.Engine()
	report.DurationSeconds = archive.Seconds(time.Since(r.began))
	report.Cluster.KubernetesVersion = ofCluster.KubernetesVersion
	report.Cluster.ReadySeconds, report.Cluster.ClockLeadSeconds = archive.Seconds(ofCluster.ReadyAfter), archive.Seconds(ofCluster.ClockLead)
	report.InjectedDefaults, report.Crashes = engine.Defaults, engine.Crashes
	report.Settings.Fixtures, report.Settings.GinkgoFilter = r.driver.Hide(report.Settings.Fixtures), ending.GinkgoFilter
	evidence, err := r.gatherEvidence()
	if err != nil {
		report.Aborted = cmp.Or(report.Aborted, err.Error())
	}
	if r.order != nil {
		r.order.addBuild(report, r.driver.Tested(), evidence)
	} else {
		r.recordBuild(report, evidence)
	}
	if r.past != nil {
		r.past.Mark()
	}
	keepUsedPaths(report)
	if !r.started {
		// The cause is all there is to say, but a nightly job must not find last night's report.
		report.Conclude()
		return errors.Join(errors.New(report.Aborted), r.out.save(report, evidence))
	}
	if report.Lead() != "" {
		r.progress.say("")
	}
	return r.out.Conclude(report, evidence, ending.PrintFailures)
}

// gatherEvidence describes each result anew, now that all that must be hidden is known.
func (r *Run) gatherEvidence() (evidence reports.Evidence, err error) {
	evidence = reports.Evidence{}
	for i, id := range slices.Sorted(maps.Keys(r.results)) {
		result := r.driver.HideAgain(r.results[id])
		r.report.Scenarios[i] = r.describe(result)
		err = errors.Join(err, archive.Attach(&r.report.Scenarios[i], result, evidence))
	}
	engineLog, clusterLogs := r.driver.Logs()
	if len(engineLog) > 0 {
		evidence[reports.EngineLog] = engineLog
	}
	for name, log := range clusterLogs {
		evidence[path.Join(reports.ClusterLogs, name)] = log
	}
	if len(clusterLogs) > 0 {
		r.progress.say("the cluster's logs will be in " + reports.ClusterLogs)
	}
	return evidence, err
}

// recordBuild has the report name what was tested, and saves the target's files for `publish`.
func (r *Run) recordBuild(report *reports.Report, evidence reports.Evidence) {
	report.Tested = r.driver.Tested()
	files, err := r.driver.TargetFiles()
	if err != nil && r.started {
		r.progress.say(fmt.Sprintf("the report will not hold the target: %v", err))
	}
	for _, file := range files {
		own := &report.Target
		own.Files, own.Hidden, own.Lacks = append(own.Files, file.Name), append(own.Hidden, file.Hidden...), append(own.Lacks, file.Lacks...)
		evidence[reports.SavedTargetFile(file.Name)] = file.Text
	}
}

// keepUsedPaths has the report list only those of the machine's paths that it holds anyway.
func keepUsedPaths(report *reports.Report) {
	used := map[string]string{}
	archive.Rewrite(report, func(text string) string {
		for place, standIn := range report.Local {
			if strings.Contains(text, place) {
				used[place] = standIn
			}
		}
		return text
	})
	report.Local = used
}
