package reports

import (
	"fmt"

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

// Conclude sets Conformance from the rest of the report.
func (r *Report) Conclude() { r.Conformance, r.ConformanceReason = r.standing() }

func (r *Report) standing() (Conformance, string) {
	core := func(outcome judge.Outcome) int {
		return r.Count(func(s Scenario) bool { return s.Core && s.Outcome == outcome })
	}
	switch settings := r.Settings; {
	case r.Cluster.Type == Simulated:
		return NotApplicable, "no real cluster or controller took part, so the run never counts as conformance"
	case settings.Fixtures != "":
		return Partial, "the built-in scenarios were replaced"
	case core(judge.Failed) > 0:
		return NotConformant, fmt.Sprintf("%d of %d core scenarios failed", core(judge.Failed), settings.CoreScenarios)
	case r.Aborted != "":
		return Partial, "the run ended early"
	case core(judge.Passed) < settings.CoreScenarios:
		return Partial, fmt.Sprintf("%d of %d core scenarios ran and passed", core(judge.Passed), settings.CoreScenarios)
	case settings.LabelFilter != "" || settings.Focus != "" || settings.Shard != "":
		return Partial, "the run was filtered"
	}
	return Conformant, ""
}

// ExitStatus is 0 with no unexpected failure, 1 with one, and 2 if the run could not give an answer.
func (r *Report) ExitStatus() int {
	switch {
	case r.Aborted != "":
		return 2
	case r.Count(Scenario.Unexpected) > 0:
		return 1
	case r.Count(having(judge.Inconclusive)) > 0, r.Count(having(judge.Passed))+r.Count(having(judge.Failed)) == 0:
		return 2
	}
	return 0
}
