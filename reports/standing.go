package reports

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/judge"
)

// Conformance is what a run proves.
type Conformance string

// The standings of a run.
const (
	// Conformant means that every core scenario ran and passed.
	Conformant Conformance = "conformant"
	// NotConformant means that a core scenario failed, known or not.
	NotConformant Conformance = "not conformant"
	// Partial means that none failed, but that not all were decided.
	Partial Conformance = "partial"
	// NotApplicable is the standing of a simulated run.
	NotApplicable Conformance = "simulated"
	// NotClaimed is the standing of a feature that the target does not claim.
	NotClaimed Conformance = "not claimed"
)

// Count is the number of scenarios for which wanted is true.
func (r *Report) Count(wanted func(Scenario) bool) int {
	count := 0
	for _, s := range r.Scenarios {
		if wanted(s) {
			count++
		}
	}
	return count
}

func having(outcome judge.Outcome) func(Scenario) bool {
	return func(s Scenario) bool { return s.Outcome == outcome }
}

// Conclude sets all that follows from the scenarios and the settings: rates, reruns and results.
func (r *Report) Conclude() {
	r.Reruns = 0
	for i := range r.Scenarios {
		s := &r.Scenarios[i]
		s.Rate = s.RateOf(r.Settings.Repeat)
		r.Reruns += s.Reruns()
	}
	r.Core, r.Features, r.Added = r.coreResult(), r.featureResults(), r.addedResult()
	r.Conformance, r.ConformanceReason, r.Defects = r.Core.Conformance, r.Core.Reason, r.defects()
}

// standing is what the run proves of a part of the suite, whose scenarios are called noun.
func (r *Report) standing(part Result, noun string) (Conformance, string) {
	switch {
	case r.Cluster.Type == Simulated:
		return NotApplicable, "no real cluster or controller took part, so the run never counts as conformance"
	case r.Altered != "":
		return Partial, r.Altered
	case r.Settings.Fixtures != "":
		return Partial, "the built-in scenarios were replaced"
	case part.Failed > 0:
		return NotConformant, fmt.Sprintf("%d of %d %s failed", part.Failed, part.Total, noun)
	case r.Aborted != "":
		return Partial, "the run ended early"
	case part.Passed < part.Total || part.Passed == 0:
		return Partial, fmt.Sprintf("%d of %d %s ran and passed", part.Passed, part.Total, noun)
	case r.Settings.Filters() != "":
		return Partial, "the run was filtered"
	}
	return Conformant, ""
}

// Filters tells all that narrowed the run, or returns "".
func (s Settings) Filters() string {
	var filters []string
	for _, flag := range [][]string{{"--fixtures", s.Fixtures}, {"--label-filter", s.LabelFilter}, {"--focus", s.Focus}, {"--shard", s.Shard}} {
		if flag[1] != "" {
			filters = append(filters, format.ShellLine(flag))
		}
	}
	return strings.TrimSpace(strings.Join(append(filters, s.GinkgoFilter), " "))
}

// ExitStatus is 0 with no unexpected failure, 1 with one, and 2 if the run could not give an answer.
func (r *Report) ExitStatus() int {
	switch {
	case r.Aborted != "":
		return 2
	case r.Count(Scenario.Unexpected) > 0:
		return 1
	case r.Count(having(judge.Inconclusive)) > 0, r.skippedCore(), r.Count(having(judge.Passed))+r.Count(having(judge.Failed)) == 0:
		return 2
	}
	return 0
}

// skippedCore reports a run that was asked whether the engine conforms to a line, and could not look.
func (r *Report) skippedCore() bool {
	return r.Line != "" && r.Cluster.Type != Simulated && r.Count(func(s Scenario) bool { return s.Core && s.Outcome == judge.Skipped }) > 0
}

// Result is how a part of a run went: core, an extended feature, or the added scenarios.
type Result struct {
	Name string `json:"name"`
	// Conformance is "" for the added scenarios, which prove none. Reason explains any but Conformant.
	Conformance Conformance `json:"conformance,omitempty"`
	Reason      string      `json:"reason,omitempty"`
	// Total is the number of scenarios that the part has, whether or not they ran.
	Total  int `json:"total"`
	Passed int `json:"passed"`
	// Failed includes the known failures, which Expected counts.
	Failed   int `json:"failed"`
	Expected int `json:"expected"`
}

// String is the standing and the share that passed, such as `partial, 3/10`.
func (r Result) String() string {
	switch r.Conformance {
	case NotClaimed:
		return string(NotClaimed)
	case "":
		return fmt.Sprintf("%d/%d", r.Passed, r.Total)
	}
	return fmt.Sprintf("%s, %d/%d", r.Conformance, r.Passed, r.Total)
}

// explained prefers the reason to the share, in which what was filtered out would look like a failure.
func (r Result) explained() string {
	if r.Conformance == NotConformant || r.Conformance == Partial {
		return fmt.Sprintf("%s: %s", r.Conformance, r.Reason)
	}
	return r.String()
}

// parts lists the results, core first.
func (r *Report) parts() []Result {
	parts := append([]Result{r.Core}, r.Features...)
	if r.Added != nil {
		parts = append(parts, *r.Added)
	}
	return parts
}

func (r *Report) tally(name string, total int, belongs func(Scenario) bool) Result {
	return Result{
		Name: name, Total: total,
		Passed:   r.Count(func(s Scenario) bool { return belongs(s) && s.Outcome == judge.Passed }),
		Failed:   r.Count(func(s Scenario) bool { return belongs(s) && s.Outcome == judge.Failed }),
		Expected: r.Count(func(s Scenario) bool { return belongs(s) && s.Expected }),
	}
}

// ofSuite leaves out the scenarios that the user brought, added or in place of the suite's.
func (r *Report) ofSuite(s Scenario) bool { return !s.Added && r.Settings.Fixtures == "" }

func (r *Report) coreResult() Result {
	core := r.tally("core", r.Settings.CoreScenarios, func(s Scenario) bool { return r.ofSuite(s) && s.Core })
	core.Conformance, core.Reason = r.standing(core, "core scenarios")
	return core
}

func (r *Report) featureResults() []Result {
	var results []Result
	for _, name := range slices.Sorted(maps.Keys(r.Settings.FeatureScenarios)) {
		needsIt := func(s Scenario) bool { return r.ofSuite(s) && slices.Contains(s.Features, name) }
		feature := r.tally(name, r.Settings.FeatureScenarios[name], needsIt)
		if slices.Contains(r.Target.Features, name) {
			// A scenario that also needs a feature that is not claimed says nothing of this one.
			feature.Total -= r.Count(func(s Scenario) bool { return needsIt(s) && s.Outcome == judge.Unsupported })
			feature.Conformance, feature.Reason = r.standing(feature, "scenarios")
		} else {
			feature.Conformance = NotClaimed
		}
		results = append(results, feature)
	}
	return results
}

func (r *Report) addedResult() *Result {
	isAdded := func(s Scenario) bool { return s.Added }
	if total := r.Count(isAdded); total > 0 {
		return new(r.tally("added scenarios", total, isAdded))
	}
	return nil
}
