package reports

import (
	"cmp"
	"fmt"

	"github.com/wfconform/wfconform/harness/judge"
)

// Headline answers both questions of a run at once, such as `conformant to 4.1, with 3 defects`.
func (r *Report) Headline() string { return r.compatibility() + ", with " + r.DefectCount() }

// compatibility names the line. A report of an earlier release has none.
func (r *Report) compatibility() string {
	if r.Line == "" || r.Conformance != Conformant && r.Conformance != NotConformant {
		return string(r.Conformance)
	}
	return fmt.Sprintf("%s to %s", r.Conformance, r.Line)
}

// answer is a question of the run, the reply, and the outcome whose sign it takes.
type answer struct {
	Question, Reply string
	Tone            judge.Outcome
}

func (r *Report) answers() []answer { return []answer{r.isCompatible(), r.isRight()} }

func (r *Report) isCompatible() answer {
	question := "Is it compatible?"
	if r.Line != "" {
		question = fmt.Sprintf("Is it compatible with %s?", r.Line)
	}
	reply := cmp.Or(map[Conformance]string{Conformant: "Yes", NotConformant: "No"}[r.Conformance], "Not shown")
	reason := cmp.Or(r.ConformanceReason, fmt.Sprintf("all %d core scenarios passed", r.Core.Total))
	return answer{question, fmt.Sprintf("%s: %s.", reply, reason), tone(r.Conformance, 0)}
}

func (r *Report) isRight() answer {
	reply, tone := r.defectsInWords()
	if added := r.Count(func(s Scenario) bool { return s.Added && s.Unexpected() }); added > 0 {
		reply, tone = fmt.Sprintf("%s Besides, %s failed.", reply, counted(added, "added scenario")), judge.Failed
	}
	return answer{"Is it right?", reply, tone}
}

func (r *Report) defectsInWords() (string, judge.Outcome) {
	switch d := r.Defects; {
	case d.Judged == 0:
		return "Not shown: no scenario of the suite was judged.", judge.Inconclusive
	case d.Total == 0 && d.Judged < r.Settings.Scenarios:
		return fmt.Sprintf("No defect was found, but only %d of the %d scenarios were judged.", d.Judged, r.Settings.Scenarios), judge.Skipped
	case d.Total == 0:
		return fmt.Sprintf("No defect was found in %s.", counted(d.Judged, "scenario")), judge.Passed
	case d.Known == d.Total:
		return fmt.Sprintf("No: %s. The target lists all as known.", d.Harms()), judge.Failed
	default:
		return fmt.Sprintf("No: %s. Unexpected: %d.", d.Harms(), d.Total-d.Known), judge.Failed
	}
}
