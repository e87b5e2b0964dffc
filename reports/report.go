// Package reports holds the report of a run, reads it, and writes it in several forms.
package reports

import (
	"time"

	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/results"
	"github.com/wfconform/wfconform/harness/scenario"
)

// SchemaVersion is the version of report.json.
const SchemaVersion = 1

// Report is what report.json holds.
type Report struct {
	SchemaVersion int    `json:"schemaVersion"`
	SuiteVersion  string `json:"suiteVersion"`
	// FixturesDigest identifies the suite's scenarios, before any filter and without added ones.
	FixturesDigest string `json:"fixturesDigest"`
	// FixturesPlace is a digest of where --fixtures led, which is the same however the path was spelt.
	FixturesPlace   string    `json:"fixturesPlace,omitempty"`
	Engine          Engine    `json:"engine"`
	Target          Target    `json:"target"`
	Cluster         Cluster   `json:"cluster"`
	Settings        Settings  `json:"settings"`
	StartedAt       time.Time `json:"startedAt"`
	DurationSeconds float64   `json:"durationSeconds"`
	// Tested names the engine's vendor, images, programs and chart.
	Tested results.Tested `json:"tested,omitzero"`
	// Line is the line of the API, such as 4.1, whose core the run was held to.
	Line string `json:"line,omitempty"`
	// Conformance is the run's standing, and ConformanceReason explains any but Conformant.
	Conformance       Conformance `json:"conformance"`
	ConformanceReason string      `json:"conformanceReason,omitempty"`
	// Core, Features and Added are the results of the parts of the run. Conclude sets them, Defects and Reruns.
	Core     Result   `json:"core"`
	Features []Result `json:"features,omitempty"`
	Added    *Result  `json:"added,omitempty"`
	Defects  Defects  `json:"defects"`
	// Reruns is the number of plays that followed an inconclusive one.
	Reruns int `json:"reruns"`
	// Aborted says what ended the run early.
	Aborted string `json:"aborted,omitempty"`
	// Altered says what was edited after the run. Such a report is never conformant.
	Altered string `json:"altered,omitempty"`
	// RunID is shared by the shards of one run, and MergedShards is how many were joined in this report.
	RunID        string `json:"runID,omitempty"`
	MergedShards int    `json:"mergedShards,omitempty"`
	// Checksum covers all that bears on the results, so that an edit shows. It is no signature.
	Checksum string `json:"checksum"`
	// LogsDigest identifies the logs among the evidence. Each scenario has a digest of the rest.
	LogsDigest string `json:"logsDigest,omitempty"`
	// Command plays the run again, without its filters, from the folder of the published report.
	Command string `json:"command,omitempty"`
	// Local maps paths and commands of the run's machine to what stands for them once the report is published.
	Local map[string]string `json:"local,omitempty"`
	// InjectedDefaults are what the engine adds to every Workflow.
	InjectedDefaults []results.Default `json:"injectedDefaults,omitempty"`
	Crashes          []results.Crash   `json:"crashes,omitempty"`
	// Earlier is set if the run was held against earlier ones. Like each scenario's News, it bears on no result.
	Earlier *Earlier `json:"earlier,omitempty"`
	// Files lists what the run wrote beside the report, so that the next run replaces nothing else.
	Files     []string   `json:"files,omitempty"`
	Scenarios []Scenario `json:"scenarios"`
}

// Engine is the engine under test.
type Engine struct {
	Name    string `json:"name"`
	Version string `json:"version"`
	BasedOn string `json:"basedOn,omitempty"`
}

// Target is the description of the engine that the run used.
type Target struct {
	// Name is a built-in target's, or a file's without its folder.
	Name string `json:"name"`
	// Digest covers its files, those that it extends, and their manifests.
	Digest string `json:"digest"`
	// Features are the extended features that it claims.
	Features []string `json:"features,omitempty"`
	// Files names those of a target that is not built in, the one to run first. The run saves them, and `publish` includes them.
	Files []string `json:"files,omitempty"`
	// Hidden lists the places in them at which a stand-in replaces a value.
	Hidden []string `json:"hidden,omitempty"`
	// Lacks names the engine's programs, archives and charts that they need beside them.
	Lacks []string `json:"lacks,omitempty"`
}

// Simulated is the Cluster.Type that never counts as conformance.
const Simulated = "simulated"

// Cluster is where the run took place.
type Cluster struct {
	Type              string  `json:"type"`
	ReadySeconds      float64 `json:"readySeconds"`
	KubernetesVersion string  `json:"kubernetesVersion,omitempty"`
	// ClockLeadSeconds is by how much its clock was ahead of the harness's.
	ClockLeadSeconds float64 `json:"clockLeadSeconds"`
}

// Settings are the choices that bear on the verdicts.
type Settings struct {
	ReactionSeconds float64 `json:"reactionSeconds"`
	Scale           int     `json:"scale"`
	Repeat          int     `json:"repeat"`
	Strict          bool    `json:"strict"`
	Sweep           bool    `json:"sweep,omitempty"`
	Proxy           bool    `json:"proxy,omitempty"`
	Fixtures        string  `json:"fixtures,omitempty"`
	LabelFilter     string  `json:"labelFilter,omitempty"`
	Focus           string  `json:"focus,omitempty"`
	Shard           string  `json:"shard,omitempty"`
	// GinkgoFilter tells how Ginkgo's own flags, or a focused spec, narrowed a run under `go test`.
	GinkgoFilter   string  `json:"ginkgoFilter,omitempty"`
	TimeoutSeconds float64 `json:"timeoutSeconds,omitempty"`
	// Scenarios is the size of the suite, before any filter.
	Scenarios int `json:"scenarios,omitempty"`
	// CoreScenarios is the number of core scenarios in the built-in suite, and FeatureScenarios that of each feature.
	CoreScenarios    int            `json:"coreScenarios"`
	FeatureScenarios map[string]int `json:"featureScenarios,omitempty"`
}

// Scenario is what became of one scenario.
type Scenario struct {
	ID     string   `json:"id"`
	Title  string   `json:"title"`
	Rules  []string `json:"rules"`
	Labels []string `json:"labels"`
	Core   bool     `json:"core"`
	// Features are the extended features that it needs.
	Features []string `json:"features,omitempty"`
	// Added marks a scenario that is no part of the suite. It counts neither for core nor for a feature.
	Added bool `json:"added,omitempty"`
	// Digest identifies the scenario's file.
	Digest  string        `json:"digest,omitempty"`
	Outcome judge.Outcome `json:"outcome"`
	// Harm is what a failure would cost a user.
	Harm judge.Harm `json:"harm,omitempty"`
	// News is set if earlier runs tell something of this outcome.
	News *News `json:"news,omitempty"`
	// Rate is set when the run repeats its scenarios.
	Rate *Rate `json:"rate,omitempty"`
	// Expected marks a failure that the target lists, with no other symptom.
	Expected bool `json:"expected"`
	// DurationSeconds is that of the play that gave the verdict.
	DurationSeconds float64         `json:"durationSeconds"`
	Reason          string          `json:"reason,omitempty"`
	Findings        []judge.Finding `json:"findings,omitempty"`
	// Seen says which of several defensible behaviours the engine showed.
	Seen []string `json:"seen,omitempty"`
	// Explanation is the full text of a failed or inconclusive verdict.
	Explanation  string        `json:"explanation,omitempty"`
	Rerun        string        `json:"rerun,omitempty"`
	KnownFailure *KnownFailure `json:"knownFailure,omitempty"`
	// Tree is the first Workflow's final tree.
	Tree string `json:"tree,omitempty"`
	// Source is the path of the scenario's saved file, from the report.
	Source string `json:"source,omitempty"`
	Plays  []Play `json:"plays,omitempty"`
	// EvidenceDigest covers the saved file and histories.
	EvidenceDigest string `json:"evidenceDigest,omitempty"`
	// VerdictNeedsSecret reports that the evidence, without its secrets, no longer gives this verdict.
	VerdictNeedsSecret bool `json:"verdictNeedsSecret,omitempty"`
}

// KnownFailure is the target's entry for a scenario.
type KnownFailure struct {
	Symptoms []string `json:"symptoms,omitempty"`
	Breaks   []string `json:"breaks,omitempty"`
	Issue    string   `json:"issue,omitempty"`
	Reason   string   `json:"reason,omitempty"`
	// Passed reports that it did not fail this time.
	Passed bool `json:"passed"`
}

// Play is one run of a scenario. Repeats and reruns each have one.
type Play struct {
	Repeat          int           `json:"repeat"`
	Scale           int           `json:"scale"`
	Alone           bool          `json:"alone"`
	Outcome         judge.Outcome `json:"outcome"`
	Reason          string        `json:"reason,omitempty"`
	DurationSeconds float64       `json:"durationSeconds"`
	// RestartAfter is the write of the engine's, from 1, after which a crash sweep restarted it.
	RestartAfter int `json:"restartAfter,omitempty"`
	// History and Logs are paths from the report. A published report has none.
	History string   `json:"history,omitempty"`
	Logs    []string `json:"logs,omitempty"`
}

// Unexpected reports a failure that the target does not list.
func (s Scenario) Unexpected() bool { return s.Outcome == judge.Failed && !s.Expected }

func (s Scenario) area() string { return (&scenario.Scenario{ID: s.ID}).Area() }
