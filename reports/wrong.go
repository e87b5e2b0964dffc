package reports

import (
	"fmt"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/scenario/tree"
)

// HarmDone is Harm. A report from before harms were rated has none, so there it tells a false success from the findings.
func (s Scenario) HarmDone() judge.Harm {
	if s.Harm == "" && s.Outcome == judge.Failed && s.faults().match(falselySucceeded) != nil {
		return judge.FalseSuccess
	}
	return s.Harm
}

// WhatWentWrong tells the gravest of a failure's findings in a line, such as "reported Succeeded though `a` failed".
// It is "" if no finding blames the engine.
func (s Scenario) WhatWentWrong() string {
	faults := s.faults()
	if len(faults) == 0 {
		return ""
	}
	var told string
	switch s.HarmDone() {
	case judge.FalseSuccess:
		told = s.falseSuccess(faults)
	case judge.LostWork:
		told = faults.lostWork()
	case judge.RanTwice:
		told = faults.ranTwice()
	case judge.Hang, "":
		told = faults.hang()
	}
	if told == "" {
		told = s.inWords(faults.plainest())
	}
	return cut(told, 200)
}

func (s Scenario) falseSuccess(all faults) string {
	told, alias, wanted := "reported Succeeded", "", ""
	if groups := all.match(falselySucceeded); groups != nil {
		alias, wanted = strings.TrimSuffix(groups[1]+groups[2], "$"+history.MainWorkflow), groups[3]
	}
	if alias != "" {
		told = fmt.Sprintf("reported `%s` as Succeeded", alias)
	}
	if name := named(all.subjects(unearned)); name != "" {
		return fmt.Sprintf("%s though %s failed", told, name)
	}
	if groups := all.match(leftUnfinished); groups != nil {
		if name := named(strings.Split(groups[1], "; ")); name != "" {
			return fmt.Sprintf("%s before %s had finished", told, name)
		}
		return told + " before its work had finished"
	}
	if name := named(all.of("tree").subjects(shouldHaveFailed)); name != "" {
		return fmt.Sprintf("%s though %s should have failed", told, name)
	}
	if name := named(s.failedSteps()); name != "" && alias == "" {
		return fmt.Sprintf("%s though %s failed", told, name)
	}
	if wanted == "" {
		return told + " though it should have failed"
	}
	return fmt.Sprintf("%s though it should be %s", told, wanted)
}

// failedSteps leaves out attempts, since a later one may have made up for them, and templates, which fail with their steps.
func (s Scenario) failedSteps() (addresses []string) {
	lines, _ := tree.Parse(s.Tree) // One that cannot be read names no step.
	for _, line := range lines {
		isStep := !slices.Contains([]string{"DAG", "Steps", "TaskGroup"}, line.Type) && !attempt.MatchString(line.Address)
		if isStep && len(line.Phases) > 0 && history.Phase(line.Phases[0]).Unsuccessful() {
			addresses = append(addresses, line.Address)
		}
	}
	return addresses
}

func (all faults) lostWork() string {
	if told := all.of("kept-while-unfinished", "keptUntil", "nothing-is-left-out"); len(told) > 0 {
		return told[0].text
	}
	if name := named(all.of("tree").subjects(missingNode)); name != "" {
		return "ended without running " + name
	}
	return ""
}

func (all faults) ranTwice() string {
	if groups := all.match(podsOfWorkflow); groups != nil {
		paths, pods := strings.Split(groups[1], "; "), map[string]int{}
		for _, path := range paths {
			pods[path]++
		}
		if i := slices.IndexFunc(paths, func(path string) bool { return pods[path] > 1 }); i >= 0 {
			return fmt.Sprintf("ran %s %s", code(paths[i]), times(fmt.Sprint(pods[paths[i]])))
		}
	}
	if told := all.of("attempts-within-limit", "one-live-pod", "nodes-run-once"); len(told) > 0 {
		return told[0].text
	}
	return ranHowOften(all.match(podsOfNode))
}

func ranHowOften(podsOfNode []string) string {
	if podsOfNode == nil {
		return ""
	}
	return fmt.Sprintf("ran %s %s, not %s", code(podsOfNode[1]), times(podsOfNode[2]), times(podsOfNode[3]))
}

func (all faults) hang() string {
	if groups := all.match(gaveUp); groups != nil {
		if name := named(strings.Split(groups[2], ", ")); name != "" {
			return "never ended, with " + name + " unfinished"
		}
		if groups[1] == "$"+history.MainWorkflow+" to finish" {
			return "never ended"
		}
		return "hung while the scenario waited for " + groups[1]
	}
	if told := all.of("crash", "ends-when-idle", "steps"); len(told) > 0 {
		return told[0].text
	}
	return ""
}

// plainest is the fault that tells a user most. A wait in vain, a group's phase or a claim mostly follows from another.
func (all faults) plainest() fault {
	rank := func(f fault) int {
		switch groups := differentNode.FindStringSubmatch(f.text); {
		case f.is("phase"):
			return 0
		case f.is("tree") && groups != nil && frame.MatchString(groups[1]):
			return 2
		case f.is("steps"):
			return 3
		case f.is("holds", "either"):
			return 4
		}
		return 1
	}
	return slices.MinFunc(all, func(a, b fault) int { return rank(a) - rank(b) })
}

func (s Scenario) inWords(f fault) string {
	if groups := wrongEnd.FindStringSubmatch(f.text); groups != nil {
		told := fmt.Sprintf("ended as %s, not %s", groups[2], groups[3])
		if groups[1] != "" {
			told = code(groups[1]) + " " + told
		}
		// The engine names a failed child by an id that tells a reader nothing.
		if name := named(s.failedSteps()); strings.HasPrefix(groups[4], "child '") && name != "" && groups[1] == "" {
			told += ", as " + name + " failed"
		} else if groups[4] != "" {
			told += fmt.Sprintf(`, saying "%s"`, cut(groups[4], 120))
		}
		return told
	}
	if groups := podsOfNode.FindStringSubmatch(f.text); groups != nil {
		return ranHowOften(groups)
	}
	if groups := neverCame.FindStringSubmatch(f.text); groups != nil {
		return fmt.Sprintf("ended as %s, and `%s` never came about", groups[2], strings.Trim(groups[1], "`"))
	}
	if groups := falseClaim.FindStringSubmatch(f.text); groups != nil && groups[3] != "" {
		return fmt.Sprintf("%sgave %s, which breaks `%s`", groups[1], cut(groups[3], 60), cut(groups[2], 100))
	} else if groups != nil {
		return fmt.Sprintf("%sbroke `%s`", groups[1], cut(groups[2], 140))
	}
	if groups := surplusNode.FindStringSubmatch(f.text); groups != nil && f.is("tree") {
		return "made " + code(groups[1]) + ", which should not exist"
	}
	if groups := differentNode.FindStringSubmatch(f.text); groups != nil && f.is("tree") {
		return code(groups[1]) + " " + groups[2]
	}
	return f.text
}

// named names the first step among some nodes, and counts the others. It is "" if there is none.
func named(nodes []string) string {
	var steps []string
	for _, node := range nodes {
		if name := code(attempt.ReplaceAllString(node, "")); node != "" && !frame.MatchString(node) && !slices.Contains(steps, name) {
			steps = append(steps, name)
		}
	}
	if len(steps) <= 2 {
		return strings.Join(steps, " and ")
	}
	return fmt.Sprintf("%s and %d more", steps[0], len(steps)-1)
}

func code(node string) string { return "`" + toStep.ReplaceAllString(node, "") + "`" }

func times(count string) string {
	if word, hasWord := map[string]string{"1": "once", "2": "twice"}[count]; hasWord {
		return word
	}
	return count + " times"
}

func cut(text string, most int) string {
	if short := fmt.Sprintf("%.*s", most, text); short != text {
		return short + "…"
	}
	return text
}
