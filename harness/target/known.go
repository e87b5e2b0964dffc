package target

import (
	"fmt"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/scenario"
)

// KnownFailure is a scenario that the engine is known to fail, and how.
type KnownFailure struct {
	Scenario string `json:"scenario"`
	// Symptoms are those that the failure prints, with * for any text. Any other symptom is unexpected.
	Symptoms []string `json:"symptoms"`
	// Breaks names the checks that break, in an entry that `wfconform pin` has yet to give its symptoms.
	Breaks []string `json:"breaks"`
	// Fixed drops the known failure that this file inherits, so that the scenario must pass.
	Fixed    bool     `json:"fixed"`
	Versions Versions `json:"versions"`
	Issue    string   `json:"issue"`
	Reason   string   `json:"reason"`
}

// KnownFailure returns this version's known failure of a scenario, or nil. An extending file's wins.
func (t *Target) KnownFailure(id string) *KnownFailure {
	for _, known := range slices.Backward(t.KnownFailures) {
		switch {
		case known.Scenario != id || !t.within(known.Versions):
		case known.Fixed:
			return nil
		default:
			return &known
		}
	}
	return nil
}

func (t *Target) checkKnownFailures(list format.Document, problems *format.Problems) {
	for i, known := range t.KnownFailures {
		at := list.Item(i)
		given := slices.DeleteFunc([]bool{len(known.Symptoms) > 0, len(known.Breaks) > 0, known.Fixed}, func(isGiven bool) bool { return !isGiven })
		if known.Scenario == "" || len(given) != 1 {
			problems.At(at, "a known failure needs a scenario, and either its `symptoms` or `fixed: true`")
		}
		for i, symptom := range known.Symptoms {
			if err := checkSymptom(symptom); err != nil {
				problems.At(at.At("symptoms").Item(i), "%v", err)
			}
		}
		for _, check := range known.Breaks {
			if !scenario.IsCheck(check) {
				problems.At(at.At("breaks"), "%q is not a check; a failure's text gives their names in brackets", check)
			}
		}
	}
}

// checkSymptom says why a pattern could fit no symptom, or would fit any of its check.
func checkSymptom(pattern string) error {
	check, text, isClosed := strings.Cut(strings.TrimPrefix(pattern, "["), "] ")
	switch {
	case !strings.HasPrefix(pattern, "[") || !isClosed || !scenario.IsCheck(check):
		return fmt.Errorf("%q does not start with a check in brackets, as the symptoms that a failure prints do", pattern)
	case strings.Trim(text, "* ") == "":
		return fmt.Errorf("%q would excuse anything that breaks that check: give the text that the failure prints", pattern)
	}
	return nil
}
