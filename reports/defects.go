package reports

import (
	"fmt"
	"strings"

	"github.com/wfconform/wfconform/harness/judge"
)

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
	count := counted(r.Defects.Total, "defect")
	if r.Defects.Judged < r.Settings.Scenarios {
		return fmt.Sprintf("%s in %d of %d scenarios", count, r.Defects.Judged, r.Settings.Scenarios)
	}
	return count
}

func counted(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}
