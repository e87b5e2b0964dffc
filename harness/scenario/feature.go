package scenario

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/wfconform/wfconform/harness/format"
)

// builtInFeatures are those of the suite. A vendor may name others.
var builtInFeatures = []string{
	"argument-precedence",
	"artifact-gc",
	"artifacts",
	"backoff-cap",
	"controller-settings",
	"cron",
	"daemon-retry",
	"data-templates",
	"disruption-budget",
	"failed-pod-restart",
	"faults",
	"hardening",
	"http-templates",
	"last-retry-variables",
	"memoization",
	"pending-timeout",
	"resource-templates",
	"singular-locks",
	"singular-schedule",
	"skipped-outputs",
	"volume-claims",
}

const ownFeature = " If it is a feature of your own, list it in allowUnknown"

// checkFeatures refuses only a slip of a letter or two, as it cannot know which features the target has.
func (l linter) checkFeatures(list format.Document) {
	const slip = 2
	for i, feature := range l.Features {
		if slices.Contains(builtInFeatures, feature) {
			continue
		}
		l.allowed[feature] = slices.Contains(l.AllowUnknown, feature)
		if slices.ContainsFunc(builtInFeatures, func(known string) bool { return levenshtein.ComputeDistance(strings.ToLower(feature), known) <= slip }) {
			l.unknown(feature, format.Problem{
				Position: list.Item(i).Position(),
				Message:  fmt.Sprintf("unknown feature %q%s%s", feature, format.Suggest(feature, builtInFeatures), ownFeature),
			})
		}
	}
}

// CheckFeatures refuses a feature that is not the suite's or among those that a target names, but looks like one. It would switch its scenario off.
func CheckFeatures(scenarios []*Scenario, ofTarget []string) error {
	var slips []error
	known := slices.Concat(builtInFeatures, ofTarget)
	for _, s := range scenarios {
		for _, feature := range s.Features {
			if near := format.Suggest(feature, known); near != "" && !slices.Contains(known, feature) && !slices.Contains(s.AllowUnknown, feature) {
				slips = append(slips, fmt.Errorf("%s: unknown feature %q%s%s", s.ID, feature, near, ownFeature))
			}
		}
	}
	return errors.Join(slips...)
}
