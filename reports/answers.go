package reports

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/dustin/go-humanize/english"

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
		reply, tone = fmt.Sprintf("%s Besides, %s failed.", reply, english.Plural(added, "added scenario", "")), judge.Failed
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
		return fmt.Sprintf("No defect was found in %s.", english.Plural(d.Judged, "scenario", "")), judge.Passed
	case d.Known == d.Total:
		return fmt.Sprintf("No: %s. The target lists all as known.", d.Harms()), judge.Failed
	default:
		return fmt.Sprintf("No: %s. Unexpected: %d.", d.Harms(), d.Total-d.Known), judge.Failed
	}
}

// Defects answers whether the engine is right. Each scenario that failed is one, whether core or not, and known or not.
type Defects struct {
	Total int `json:"total"`
	// Known is how many of them the target lists.
	Known int `json:"known"`
	// ByHarm leaves out a failure whose harm the report does not give.
	ByHarm map[judge.Harm]int `json:"byHarm,omitempty"`
	// Judged is the number of scenarios that passed or failed.
	Judged int `json:"judged"`
}

func (r *Report) defects() Defects {
	defects := Defects{ByHarm: map[judge.Harm]int{}}
	for _, s := range r.Scenarios {
		if s.Added || s.Outcome != judge.Passed && s.Outcome != judge.Failed {
			continue
		}
		if defects.Judged++; s.Outcome == judge.Passed {
			continue
		}
		if defects.Total++; s.Expected {
			defects.Known++
		}
		if s.Harm != "" {
			defects.ByHarm[s.Harm]++
		}
	}
	if len(defects.ByHarm) == 0 {
		defects.ByHarm = nil
	}
	return defects
}

// Harms is the count of each kind of harm, the gravest first, such as `2 false success, 1 hang`.
func (d Defects) Harms() string {
	var counts []string
	unrated := d.Total
	for _, harm := range judge.Harms() {
		if count := d.ByHarm[harm]; count > 0 {
			counts, unrated = append(counts, fmt.Sprintf("%d %s", count, harm)), unrated-count
		}
	}
	if unrated > 0 {
		counts = append(counts, fmt.Sprintf("%d unrated", unrated))
	}
	return strings.Join(counts, ", ")
}

// DefectCount is such as `3 defects`. It says so if they were looked for in only a part of the suite,
// since a target that claims little would otherwise look sound.
func (r *Report) DefectCount() string {
	count := english.Plural(r.Defects.Total, "defect", "")
	if r.Defects.Judged < r.Settings.Scenarios {
		return fmt.Sprintf("%s in %d of %d scenarios", count, r.Defects.Judged, r.Settings.Scenarios)
	}
	return count
}
