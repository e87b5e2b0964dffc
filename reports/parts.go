package reports

import (
	"fmt"
	"maps"
	"slices"

	"github.com/wfconform/wfconform/harness/judge"
)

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
