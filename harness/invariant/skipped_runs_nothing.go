package invariant

import (
	"fmt"
	"strings"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
)

// skippedRunsNothing holds that a node that was skipped or omitted has no pod, no part and no hook.
func skippedRunsNothing() Invariant {
	var harness interference
	return Invariant{
		Name: "skipped-runs-nothing", event: harness.note,
		workflow: func(state *replay.State, r *replay.Revision) string {
			w := runOf(state, r.Workflow)
			for _, skipped := range w.passedOver() {
				if ran := w.nodesWhere(func(node *replay.Node) bool { return w.ranFor(node, skipped) }); len(ran) > 0 {
					return fmt.Sprintf("node %s is %s, but %s ran", w.Path(skipped.Name), skipped.Phase, w.Path(ran[0].Name))
				}
				for _, pod := range state.Pods {
					// A manual retry decides afresh, and pods and nodes come through different watches.
					if !harness.happened && (pod.Node == skipped.Name || replay.Within(pod.Node, skipped.Name)) {
						return fmt.Sprintf("node %s is %s, but it has a pod", w.Path(skipped.Name), skipped.Phase)
					}
				}
			}
			return ""
		},
	}
}

func (w run) passedOver() []*replay.Node {
	return w.nodesWhere(func(node *replay.Node) bool { return didNotRun(node) && !w.isCopied(node) })
}

func (w run) ranFor(node, skipped *replay.Node) bool {
	rest, isBelow := strings.CutPrefix(node.Name, skipped.Name)
	if !isBelow || didNotRun(node) || skipped.Name == w.Name {
		return false
	}
	if strings.HasPrefix(rest, ".hooks.") && skipped.Phase == history.Skipped {
		// The hook of a task may watch for Skipped.
		p := w.placeOf(skipped.Name)
		return p != nil && p.written().role == asStep
	}
	return rest != "" && strings.ContainsRune(".([", rune(rest[0]))
}
