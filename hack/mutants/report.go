package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/harness/judge"
)

// describe says what became of a mutant, and why each of the first few scenarios failed, those meant for it first.
func (c *court) describe(t trial, most int) string {
	lines := []string{fmt.Sprintf("%s: %s (%s, %s)", t.id, t.fate, t.Rule, clusterName(t.Embedded)), "  " + strings.TrimSpace(t.Fault)}
	if t.err != nil {
		lines = append(lines, "  "+strings.ReplaceAll(t.err.Error(), "\n", "\n  "))
	}
	if t.fate == survived {
		lines = append(lines, c.excuses(t)...)
	}
	var citing, others []string
	for _, s := range c.scenarios {
		if v, failed := t.catch(s.ID); failed && t.meantFor(s) {
			citing = append(citing, "  * "+s.ID+": "+v.why())
		} else if failed {
			others = append(others, "  - "+s.ID+": "+v.why())
		}
	}
	catches := append(citing, others...)
	if len(catches) > most {
		catches = append(catches[:most], fmt.Sprintf("    and %d more", len(catches)-most))
	}
	return strings.Join(append(lines, catches...), "\n")
}

// excuses says why the scenarios that might have caught a mutant did not.
func (c *court) excuses(t trial) []string {
	var lines []string
	for _, s := range c.scenarios {
		i := slices.IndexFunc(t.misses, func(v verdict) bool { return v.ID == s.ID })
		switch sound := c.sound[t.Embedded][s.ID]; {
		case t.meantFor(s) && sound != judge.Passed:
			lines = append(lines, fmt.Sprintf("  ? %s: not played, as its outcome with the unchanged engine is %s", s.ID, sound))
		case i >= 0 && (t.meantFor(s) || t.misses[i].Outcome != judge.Passed):
			lines = append(lines, "  ? "+s.ID+": "+t.misses[i].why())
		}
	}
	if len(lines)+len(t.misses)+len(t.catches) == 0 {
		return []string{"  ? none of the selected scenarios is meant for it"}
	}
	return lines
}

func (t trial) catch(id string) (verdict, bool) {
	if i := slices.IndexFunc(t.catches, func(v verdict) bool { return v.ID == id }); i >= 0 {
		return t.catches[i], true
	}
	return verdict{}, false
}

// why is the first ground of a failure, or else the outcome, on one line.
func (v verdict) why() string {
	var count string
	if v.repeats > 1 {
		count = fmt.Sprintf("failed %d of %d: ", v.repeats-v.spared, v.repeats)
	}
	if v.Outcome != judge.Failed || len(v.Findings) == 0 {
		return strings.TrimSuffix(count+string(v.Outcome)+": "+v.Reason, ": ")
	}
	finding := v.Findings[max(slices.IndexFunc(v.Findings, judge.Finding.Blames), 0)]
	return count + finding.Check + ": " + strings.Join(strings.Fields(finding.Message), " ")
}

func clusterName(embedded bool) string {
	if embedded {
		return "embedded"
	}
	return "simulated"
}

// summary lists the mutants that were not caught and, after a survey, the scenarios that caught nothing. Its last line is the count.
func (c *court) summary(trials []trial) (text string, allCaught bool) {
	var unusable, idle, free []string
	for _, s := range c.scenarios {
		simulated, embedded := c.sound[false][s.ID], c.sound[true][s.ID]
		switch {
		case slices.ContainsFunc(trials, func(t trial) bool { _, failed := t.catch(s.ID); return failed }):
		case simulated == judge.Passed || embedded == judge.Passed:
			if c.survey {
				idle = append(idle, s.ID)
			}
		case embedded != "":
			unusable = append(unusable, fmt.Sprintf("%s: %s (embedded)", s.ID, embedded))
		case simulated != "":
			unusable = append(unusable, fmt.Sprintf("%s: %s (simulated)", s.ID, simulated))
		}
	}
	for _, t := range trials {
		if t.fate != caught {
			free = append(free, fmt.Sprintf("%s: %s", t.id, t.fate))
		}
	}
	text = section("Scenarios left out, as the unchanged engine did not pass them", unusable) +
		section("Scenarios that no mutant failed", idle) + section("Mutants not caught", free)
	return fmt.Sprintf("%s\n%d of %d mutants caught", text, len(trials)-len(free), len(trials)), len(free) == 0
}

func section(title string, items []string) string {
	if len(items) == 0 {
		return ""
	}
	return fmt.Sprintf("\n%s (%d):\n  %s\n", title, len(items), strings.Join(items, "\n  "))
}
