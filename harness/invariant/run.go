package invariant

import (
	"slices"
	"strings"
	"time"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
)

// run is a Workflow at one moment, with the spec and the templates that it has stored.
type run struct {
	*replay.Workflow
	state  *replay.State
	status object
}

func runOf(state *replay.State, workflow *replay.Workflow) run {
	return run{workflow, state, object(state.Object(workflow.UID)).at("status")}
}

func (w run) mayBeCutShort() bool { return mayBeCutShort(w.state, w.Workflow) }

func (w run) node(name string) *replay.Node {
	for _, node := range w.Nodes {
		if node.Name == name {
			return node
		}
	}
	return nil
}

// nodesWhere lists nodes by name, so that a finding is the same each time.
func (w run) nodesWhere(wanted func(*replay.Node) bool) []*replay.Node {
	var nodes []*replay.Node
	for _, node := range w.Nodes {
		if wanted(node) {
			nodes = append(nodes, node)
		}
	}
	slices.SortFunc(nodes, func(a, b *replay.Node) int { return strings.Compare(a.Name, b.Name) })
	return nodes
}

// isCopied reports a node that came with the Workflow, as in a memoized resubmission. There Skipped stands for Succeeded.
func (w run) isCopied(node *replay.Node) bool {
	return node.Began.Sequence == w.Submitted.Sequence
}

// lastPod is the newest pod of a node, or nil.
func (w run) lastPod(node *replay.Node) *replay.Pod {
	for _, pod := range slices.Backward(w.state.Pods) {
		if pod.Node == node.Name {
			return pod
		}
	}
	return nil
}

func (w run) waitsForLock(node *replay.Node) bool {
	return w.status.at("nodes", node.Key, "synchronizationStatus").text("waiting") != ""
}

// interference remembers what the harness has done that may make an engine wait, or do work again.
type interference struct {
	happened bool
	last     time.Duration
}

// gentleVerbs are the actions that take nothing away from an engine.
var gentleVerbs = []string{"submit", "finish", "suspend", "resume", "stop", "terminate", "resubmit"}

func (i *interference) note(_ *replay.State, event history.Event) string {
	if event.Action != nil && !slices.Contains(gentleVerbs, event.Action.Verb) {
		i.happened, i.last = true, event.At
	}
	return ""
}

// since reports whether it may have come after a moment.
func (i *interference) since(moment *history.Moment) bool {
	return i.happened && i.last >= moment.Earliest-moment.Doubt
}
