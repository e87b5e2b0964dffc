package reports

import (
	"regexp"
	"slices"
	"strings"
)

// The findings are read as text, since that is all that a stored report has, and targets rely on their wording too.
var (
	whenAndWhere     = regexp.MustCompile(`^(at [+-][\d.]+s, |\S+\.go:\d+: )| \([+-][\d.]+s\)`)
	falselySucceeded = regexp.MustCompile(`^(?:the workflow|workflow (\$\S+)|(\$[\w-]+)) is Succeeded(?:, not (\w+(?: or \w+)*)| although)`)
	unearned         = regexp.MustCompile(` is Succeeded although (.+?) is (?:Failed|Error)`)
	leftUnfinished   = regexp.MustCompile(`ended as Succeeded while these nodes had not finished: (.+)`)
	shouldHaveFailed = regexp.MustCompile(`^(.+) is Succeeded, not (?:Failed|Error)`)
	missingNode      = regexp.MustCompile(`^(.+) is missing$`)
	surplusNode      = regexp.MustCompile(`^(.+) \(\w+, \w+\) should not exist$`)
	differentNode    = regexp.MustCompile(`^(.+?) ((?:is|has|exited with|should not be) .*)`)
	podsOfNode       = regexp.MustCompile(`^the number of pods created for (.+) is (\d+), not (\d+)$`)
	podsOfWorkflow   = regexp.MustCompile(`^the number of pods created is \d+, not \d+: (.+)`)
	gaveUp           = regexp.MustCompile(`^waited (?:[\d.]+s )?for (.+?), (?:but .*the engine hangs|which is past the scenario's timeout)(?: \(unfinished: (.+)\))?$`)
	neverCame        = regexp.MustCompile("^waited for (\\S+|`.*`), but the workflow had ended as (\\w+)")
	wrongEnd         = regexp.MustCompile(`^(?:the workflow|workflow (\$\S+)) is (Succeeded|Failed|Error), not (\w+)(?: \(its message is "(.*)"\))?$`)
	falseClaim       = regexp.MustCompile("^(at `[^`]*`, )?`(.*)` is false(?:: its left side is (.*))?$")
	// frame matches a node that only holds others: a root, or a group of steps.
	frame   = regexp.MustCompile(`^\$[\w-]+(\(\d+\))?$|\[\d+\]$|^and \d+ more$`)
	attempt = regexp.MustCompile(`\(\d+\)$`)
	toStep  = regexp.MustCompile(`^\$wf(\(\d+\))?(\[\d+\])?\.`)
)

// fault is a finding that blames the engine, or one difference of a tree. Its text is a single line, without times or places.
type fault struct{ check, text string }

type faults []fault

func (s Scenario) faults() (all faults) {
	for _, finding := range s.Findings {
		if !finding.Blames() {
			continue
		}
		f := fault{finding.Check, whenAndWhere.ReplaceAllString(strings.Join(strings.Fields(finding.Message), " "), "")}
		if !f.is("tree") {
			all = append(all, f)
			continue
		}
		for difference := range strings.SplitSeq(f.text, "; ") {
			all = append(all, fault{f.check, difference})
		}
	}
	return all
}

// is reports a fault in one of these checks of any Workflow's end, or in one of these invariants.
func (f fault) is(checks ...string) bool {
	parts := strings.Split(f.check, "/")
	if skip := map[string]int{"workflows": 2, "invariant": 1}[parts[0]]; skip < len(parts) {
		parts = parts[skip:]
	}
	return slices.Contains(checks, parts[0])
}

func (all faults) of(checks ...string) faults {
	return slices.DeleteFunc(slices.Clone(all), func(f fault) bool { return !f.is(checks...) })
}

// match gives the groups of the first fault that fits a pattern.
func (all faults) match(pattern *regexp.Regexp) []string {
	for _, f := range all {
		if groups := pattern.FindStringSubmatch(f.text); groups != nil {
			return groups
		}
	}
	return nil
}

// subjects gives the first group of each fault that fits a pattern.
func (all faults) subjects(pattern *regexp.Regexp) (subjects []string) {
	for _, f := range all {
		if groups := pattern.FindStringSubmatch(f.text); groups != nil {
			subjects = append(subjects, groups[1])
		}
	}
	return subjects
}
