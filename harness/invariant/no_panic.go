package invariant

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/history/replay"
)

var (
	goPanic = regexp.MustCompile(`nil pointer dereference|index out of range \[|slice bounds out of range|assignment to entry in nil map|interface conversion|runtime error`)
	// ofExpression matches the error of a user's expression, which may be worded like a panic. It ends with a line and a column.
	ofExpression = regexp.MustCompile(`\(\d+:\d+\)|(?i:evaluat)`)
)

// noPanic holds that the message of a Workflow shows no panic from which its controller recovered.
func noPanic(state *replay.State, r *replay.Revision) string {
	if r.Workflow.Message == r.Before.Message {
		return ""
	}
	return panicIn(state, r.Workflow.Title(), r.Workflow.Message)
}

func noPanicInNode(state *replay.State, r *replay.Revision, change replay.NodeChange) string {
	if change.After == nil || change.After.Message == "" || change.Before != nil && change.Before.Message == change.After.Message {
		return ""
	}
	return panicIn(state, "node "+pathOf(r, change), change.After.Message)
}

func panicIn(state *replay.State, owner, message string) string {
	words := goPanic.FindString(message)
	if words == "" || ofExpression.MatchString(message) {
		return ""
	}
	// A step's own last words, or a message that a user gave, may be passed on.
	if slices.ContainsFunc(state.Objects, func(o *replay.Object) bool {
		content := state.Object(o.UID)
		return format.Mentions(content["spec"], words) || o.Kind == "Pod" && format.Mentions(content["status"], words)
	}) {
		return ""
	}
	return fmt.Sprintf("the message of %s shows that the controller panicked: %q", owner, words)
}
