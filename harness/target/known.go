package target

import (
	"slices"
	"strconv"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/judge"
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

// Covers reports whether a play failed as the entry says, and in no other way.
// The name of a check cannot tell a hang or a false success from a slight fault, so Breaks covers neither.
func (k *KnownFailure) Covers(verdict judge.Verdict, harm judge.Harm) bool {
	if len(k.Symptoms) == 0 {
		return verdict.OnlyBreaks(k.Breaks) && harm != judge.Hang && harm != judge.FalseSuccess
	}
	return verdict.Outcome == judge.Failed && len(verdict.SymptomsBeyond(k.Symptoms)) == 0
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
		at := list.At(strconv.Itoa(i))
		given := slices.DeleteFunc([]bool{len(known.Symptoms) > 0, len(known.Breaks) > 0, known.Fixed}, func(isGiven bool) bool { return !isGiven })
		if known.Scenario == "" || len(given) != 1 {
			problems.Add(at.Position(), "a known failure needs a scenario, and either its `symptoms` or `fixed: true`")
		}
		for i, symptom := range known.Symptoms {
			if err := judge.CheckSymptom(symptom); err != nil {
				problems.Add(at.At("symptoms", strconv.Itoa(i)).Position(), "%v", err)
			}
		}
		for _, check := range known.Breaks {
			if !judge.IsCheck(check) {
				problems.Add(at.At("breaks").Position(), "%q is not a check; a failure's text gives their names in brackets", check)
			}
		}
	}
}
