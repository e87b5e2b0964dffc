// Package exploration is the report of `wfconform explore`: findings.json, a scenario and a bug report for each finding, and a page.
package exploration

import (
	"bytes"
	"cmp"
	"slices"
	"time"

	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/results"
)

// SchemaVersion is that of the findings.json that Save writes.
const SchemaVersion = 1

// Confirmations is how often a finding's scenario is played. It must fail each time.
const Confirmations = 3

// Report is one exploration.
type Report struct {
	SchemaVersion int    `json:"schemaVersion"`
	SuiteVersion  string `json:"suiteVersion"`
	// Engine and Against are names with versions.
	Engine  string `json:"engine"`
	Against string `json:"against,omitzero"`
	Cluster string `json:"cluster"`
	Seed    uint64 `json:"seed"`
	Shard   string `json:"shard,omitzero"`
	NoKnown bool   `json:"noKnown,omitzero"`

	StartedAt       time.Time `json:"startedAt"`
	DurationSeconds float64   `json:"durationSeconds"`
	// Aborted says why it ended early.
	Aborted string `json:"aborted,omitzero"`
	Counts
	// Findings are confirmed. Others are those that are unsteady, gone, or could not be played again.
	Findings []Finding `json:"findings"`
	Others   []Finding `json:"others,omitzero"`
	Coverage Coverage  `json:"coverage"`
}

// Counts say how much was done.
type Counts struct {
	// Workflows were judged on the engine. Of them, Drawn came from the generator, and the rest from shrinking and rewriting.
	Workflows int `json:"workflows"`
	Drawn     int `json:"drawn"`
	// Simulated are all that the generator made. Inconclusive ones were played and not judged.
	Simulated    int `json:"simulated"`
	Inconclusive int `json:"inconclusive"`
	// Skipped ones need what the cluster or the target lacks.
	Skipped int `json:"skipped"`
	// Differences are the drawn workflows that went wrong. Open ones have no finding yet.
	Differences int `json:"differences"`
	Open        int `json:"open"`
	// New and Known count the findings.
	New   int `json:"new"`
	Known int `json:"known"`
}

// Coverage is what the judged workflows used.
type Coverage struct {
	// Combinations counts the different decisions of the reference engine, and the different pairs of features that met.
	Combinations int       `json:"combinations"`
	Features     []Feature `json:"features"`
}

// Feature is a field, a kind of reference, a kind of value or a step.
type Feature struct {
	Name      string `json:"name"`
	Workflows int    `json:"workflows"`
}

// Oracle is what showed that something is wrong.
type Oracle string

// The oracles.
const (
	ByReference Oracle = "reference"
	ByProperty  Oracle = "property"
	ByRewrite   Oracle = "rewrite"
	ByAgainst   Oracle = "against"
)

// Status is how a finding's scenario last fared.
type Status string

// The statuses. The last two are only for the findings of an earlier run.
const (
	Confirmed Status = "confirmed"
	Unsteady  Status = "unsteady"
	Gone      Status = "gone"
	NotPlayed Status = "not played"
)

// Finding is one cause, with the smallest workflow that shows it.
type Finding struct {
	ID     string     `json:"id"`
	Oracle Oracle     `json:"oracle"`
	Harm   judge.Harm `json:"harm"`
	// Known says that the target lists the defect, and KnownAs under which rule or scenario.
	Known   bool   `json:"known"`
	KnownAs string `json:"knownAs,omitzero"`
	// Scenario and Report are paths from the folder of findings.json.
	Scenario string `json:"scenario"`
	Report   string `json:"report"`
	Status   Status `json:"status"`
	// Engine is the one on which it was confirmed. OfAgainst says that it is the one of --against.
	Engine    string `json:"engine"`
	OfAgainst bool   `json:"ofAgainst,omitzero"`
	// Expected and Got are sentences without their full stops.
	Expected string `json:"expected"`
	Got      string `json:"got"`
	// Involves lists the fields and the steps that are left after shrinking.
	Involves []string `json:"involves,omitzero"`
	// Wrong is the engine that is to blame, or "" if that is open. Why gives the grounds.
	Wrong string `json:"wrong"`
	Why   string `json:"why"`
	// Original is the workflow before its rewrite, where that is the oracle.
	Original string `json:"original,omitzero"`
	// Lines is the length of its manifests. Seen counts this run's differences that it explains.
	Lines int `json:"lines"`
	Seen  int `json:"seen"`
	// Failed is how many plays failed when it was confirmed, and Evidence the judge's account of one.
	Failed    int       `json:"failed"`
	Evidence  string    `json:"evidence"`
	FirstSeen time.Time `json:"firstSeen"`
	// Carried says that an earlier run found it.
	Carried bool `json:"carried,omitzero"`
	// Source is the scenario's file.
	Source []byte `json:"-"`
}

// Note takes the evidence from the plays that failed.
func (f *Finding) Note(failed []*results.Result) {
	f.Failed, f.Harm, f.Evidence = len(failed), failed[0].Decisive().Harm, failed[0].Explanation
	f.Lines = bytes.Count(f.manifests(), []byte("\n"))
}

func (f *Finding) manifests() []byte {
	_, manifests, _ := bytes.Cut(f.Source, []byte("\n---\n"))
	return manifests
}

// Tally counts the confirmed findings.
func Tally(findings []Finding) (fresh, known int) {
	for _, f := range findings {
		if f.Status == Confirmed && f.Known {
			known++
		} else if f.Status == Confirmed {
			fresh++
		}
	}
	return fresh, known
}

// Take sorts findings into the report: the new first, and then the most harmful.
func (r *Report) Take(findings []Finding) {
	r.Findings, r.Others = []Finding{}, nil
	order := func(f Finding) int {
		return map[bool]int{true: 100}[f.Known] + map[bool]int{true: 10}[f.Carried] + slices.Index(judge.Harms(), f.Harm)
	}
	for _, f := range slices.SortedStableFunc(slices.Values(findings), func(a, b Finding) int { return cmp.Or(order(a)-order(b), cmp.Compare(a.ID, b.ID)) }) {
		if f.Status == Confirmed {
			f.Scenario, f.Report = findingsDir+"/"+f.ID+".yaml", findingsDir+"/"+f.ID+".md"
			r.Findings = append(r.Findings, f)
		} else {
			f.Scenario, f.Report = othersDir+"/"+f.ID+".yaml", othersDir+"/"+f.ID+".md"
			r.Others = append(r.Others, f)
		}
	}
	r.New, r.Known = Tally(findings)
}

// NoAnswer says why the run can vouch for nothing, or returns "". A new finding is an answer in any case.
func (r *Report) NoAnswer() string {
	switch {
	case r.New > 0:
		return ""
	case r.Aborted != "":
		return "the exploration ended early: " + r.Aborted
	case r.Workflows == 0:
		return "no workflow was judged"
	case r.Inconclusive > r.Drawn:
		return "most plays were inconclusive, so the cluster or the machine is too busy"
	case r.Open > 0:
		return "some differences were not settled in time"
	}
	return ""
}
