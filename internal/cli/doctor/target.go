package doctor

import (
	"fmt"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/target"
)

// Target finds what loads but is probably not meant. all is every scenario that the target could refer to.
func (c *Findings) Target(t *target.Target, all []*scenario.Scenario) {
	const subject = "target"
	text := strings.TrimSpace(t.Name + " " + t.Version)
	if t.BasedOn != "" {
		text += ", based on " + t.BasedOn
	}
	c.OK(subject, fmt.Sprintf("%s, with a reaction time of %s, held to the line %s", text, t.Reaction(), t.Line))
	if t.Name == target.StarterName || t.Version == "" || t.Version == target.StarterVersion {
		c.Warn(subject, "the report would not say which engine it is about", "set `name` and `version` in the target file")
	}
	var ids, features []string
	for _, s := range all {
		ids, features = append(ids, s.ID), append(features, s.Features...)
	}
	for _, feature := range t.Features {
		if !slices.Contains(features, feature.Name) {
			c.Warn(subject, fmt.Sprintf("no scenario needs the feature %q%s", feature.Name, format.Suggest(feature.Name, features)),
				"correct it in `features`, or remove it")
		}
	}
	for _, known := range t.KnownFailures {
		if !slices.Contains(ids, known.Scenario) {
			c.Warn(subject, fmt.Sprintf("there is no scenario %q%s", known.Scenario, format.Suggest(known.Scenario, ids)),
				"correct it in `knownFailures`, or remove it")
		} else if len(known.Breaks) > 0 {
			c.Warn(subject, fmt.Sprintf("the known failure of %s gives no symptoms", known.Scenario), "after a run, `wfconform pin` fills them in")
		}
	}
}
