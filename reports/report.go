// Package reports holds the report of a run, and writes it as JSON, JUnit XML and text.
package reports

import (
	"time"

	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/schedule"
)

// SchemaVersion is the version of report.json.
const SchemaVersion = 1

// Report is what report.json holds.
type Report struct {
	SchemaVersion   int       `json:"schemaVersion"`
	SuiteVersion    string    `json:"suiteVersion"`
	Engine          Engine    `json:"engine"`
	Cluster         Cluster   `json:"cluster"`
	Settings        Settings  `json:"settings"`
	StartedAt       time.Time `json:"startedAt"`
	DurationSeconds float64   `json:"durationSeconds"`
	// Conformance is the run's standing, and ConformanceReason explains any but Conformant.
	Conformance       Conformance `json:"conformance"`
	ConformanceReason string      `json:"conformanceReason,omitempty"`
	// Aborted says what ended the run early.
	Aborted string `json:"aborted,omitempty"`
	// InjectedDefaults are what the engine adds to every Workflow.
	InjectedDefaults []schedule.Default `json:"injectedDefaults,omitempty"`
	Crashes          []schedule.Crash   `json:"crashes,omitempty"`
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
	Fixtures        string  `json:"fixtures,omitempty"`
	LabelFilter     string  `json:"labelFilter,omitempty"`
	Focus           string  `json:"focus,omitempty"`
	Shard           string  `json:"shard,omitempty"`
	// CoreScenarios is the number of core scenarios in the built-in suite.
	CoreScenarios int `json:"coreScenarios"`
}

// Scenario is what became of one scenario.
type Scenario struct {
	ID      string        `json:"id"`
	Title   string        `json:"title"`
	Rules   []string      `json:"rules"`
	Labels  []string      `json:"labels"`
	Core    bool          `json:"core"`
	Outcome judge.Outcome `json:"outcome"`
	// Expected marks a failure that the target lists, and that broke nothing else.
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
}

// KnownFailure is the target's entry for a scenario.
type KnownFailure struct {
	Breaks []string `json:"breaks"`
	Issue  string   `json:"issue,omitempty"`
	Reason string   `json:"reason,omitempty"`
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
	// History and Logs are paths from the report.
	History string   `json:"history"`
	Logs    []string `json:"logs,omitempty"`
}

// Unexpected reports a failure that the target does not list.
func (s Scenario) Unexpected() bool { return s.Outcome == judge.Failed && !s.Expected }

// Seconds rounds a length of time for a report.
func Seconds(d time.Duration) float64 { return float64(d.Milliseconds()) / 1000 }
