package invariant

import (
	"fmt"
	"strconv"

	"github.com/wfconform/wfconform/harness/history/replay"
)

// attemptsWithinLimit holds that there is at most one attempt more than the limit.
func attemptsWithinLimit(_ *replay.State, r *replay.Revision, change replay.NodeChange) string {
	attempts := attemptsOf(r.Workflow, change.After)
	if len(attempts) < 2 {
		return ""
	}
	if limit, isKnown := ownLimit(r.Workflow, change.After.TemplateName); isKnown && len(attempts) > limit+1 {
		return fmt.Sprintf("node %s made %d attempts with a limit of %d", pathOf(r, change), len(attempts), limit)
	}
	return ""
}

// ownLimit reads a retry limit that a template of the spec states as a number.
// With template references about, a name might mean another template.
func ownLimit(workflow *replay.Workflow, templateName string) (int, bool) {
	templates, _ := workflow.Spec["templates"].([]any)
	for _, entry := range templates {
		if template, _ := entry.(map[string]any); template["name"] == templateName && !specHas(workflow, "templateRef") {
			strategy, _ := template["retryStrategy"].(map[string]any)
			limit, err := strconv.Atoi(fmt.Sprint(strategy["limit"]))
			return limit, err == nil && limit >= 0
		}
	}
	return 0, false
}
