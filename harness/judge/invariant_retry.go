package judge

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
)

// attempt is a child of a Retry node that is named as one.
type attempt struct {
	*replay.Node
	number int
}

// attemptsOf lists a Retry node's attempts by number. Any other node has none.
func attemptsOf(workflow *replay.Workflow, retry *replay.Node) []attempt {
	if retry == nil || retry.Type != replay.TypeRetry {
		return nil
	}
	var attempts []attempt
	for _, id := range retry.Children {
		if child := workflow.Nodes[id]; child != nil {
			if number, isAttempt := child.AttemptOf(retry); isAttempt {
				attempts = append(attempts, attempt{child, number})
			}
		}
	}
	slices.SortFunc(attempts, func(a, b attempt) int { return a.number - b.number })
	return attempts
}

func attemptsInSequence(_ *replay.State, r *replay.Revision, change replay.NodeChange) string {
	if !gainedChildren(change) {
		return ""
	}
	attempts := attemptsOf(r.Workflow, change.After)
	for i, attempt := range attempts {
		path := r.Workflow.Path(attempt.Name)
		if attempt.number != i {
			return fmt.Sprintf("attempt %s began, but there is no attempt %d", path, i)
		}
		isNew := change.Before == nil || !slices.Contains(change.Before.Children, attempt.Key)
		if i > 0 && isNew && !attempts[i-1].Phase.Unsuccessful() {
			return fmt.Sprintf("attempt %s began while attempt %d was %s", path, i-1, attempts[i-1].Phase)
		}
	}
	return ""
}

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

func retryFollowsLastAttempt(_ *replay.State, r *replay.Revision, change replay.NodeChange) string {
	attempts := attemptsOf(r.Workflow, change.After)
	if len(attempts) == 0 || change.After.Phase != history.Succeeded {
		return ""
	}
	// A daemon counts as done while it still runs.
	if last := attempts[len(attempts)-1]; last.Phase != history.Succeeded && !last.Daemoned {
		return fmt.Sprintf("the Retry node %s is Succeeded while its last attempt, %s, is %s", pathOf(r, change), r.Workflow.Path(last.Name), last.Phase)
	}
	return ""
}
