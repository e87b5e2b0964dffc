package invariant

import (
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
)

// Invariant is one guarantee. Its functions say how an update breaks it, or return "".
type Invariant struct {
	Name string
	// Advisory is for what changes no user's result. A breach then fails only a strict run.
	Advisory bool

	// workflow sees each revision of a Workflow, node each node that one changed, and pod each revision of a pod.
	workflow func(*replay.State, *replay.Revision) string
	node     func(*replay.State, *replay.Revision, replay.NodeChange) string
	pod      func(*replay.State, *replay.PodChange) string
	// event sees every event, before the others do.
	event func(*replay.State, history.Event) string
}

// Breach says how the event that a state has just had breaks the guarantee, or returns "".
func (i Invariant) Breach(state *replay.State, event history.Event, update replay.Update) string {
	if i.event != nil {
		if message := i.event(state, event); message != "" {
			return message
		}
	}
	if update.Pod != nil && i.pod != nil {
		return i.pod(state, update.Pod)
	}
	if update.Revision == nil {
		return ""
	}
	if i.workflow != nil {
		if message := i.workflow(state, update.Revision); message != "" {
			return message
		}
	}
	// A user's client, not the controller, writes the nodes of a first or a restarted revision.
	if i.node == nil || update.Revision.First || update.Revision.Restarted {
		return ""
	}
	for _, change := range update.Revision.Nodes {
		if message := i.node(state, update.Revision, change); message != "" {
			return message
		}
	}
	return ""
}
