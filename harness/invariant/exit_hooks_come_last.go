package invariant

import (
	"fmt"
	"strings"

	"github.com/wfconform/wfconform/harness/history/replay"
)

// exitHooksComeLast holds that an exit handler or an exit hook starts only once its subject has ended, with all of its attempts.
func exitHooksComeLast(state *replay.State, r *replay.Revision, change replay.NodeChange) string {
	if change.Before != nil || !strings.HasSuffix(change.After.Name, ".onExit") {
		return ""
	}
	w := runOf(state, r.Workflow)
	p := w.placeOf(change.After.Name)
	if p == nil || p.role != asExitHook || p.outer.mayBeDaemon() {
		return ""
	}
	if p = p.outer; p.role == asAttempt {
		p = p.outer
	}
	if subject := w.node(p.name); subject != nil && !subject.Phase.Final() {
		return fmt.Sprintf("the exit hook %s began while %s was %s", pathOf(r, change), w.Path(p.name), subject.Phase)
	}
	return ""
}
