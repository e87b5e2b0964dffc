package simulate

import (
	"cmp"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/wfconform/wfconform/engine/world"
)

// workflow is the last state of a Workflow.
type workflow struct {
	*world.Workflow
	// at is the time of that state, and deleted says that the Workflow was gone then.
	at        time.Time
	deleted   bool
	revisions int
	// order ranks nodes, by name, by the revision in which they appeared.
	order map[string]int
	// assumed is nil unless the result rests on assumptions. It has the first of each node by name, and "" for the nodes around those.
	assumed map[string]string
}

func (r *workflow) update(revision world.Revision) {
	r.Workflow, r.at, r.deleted = revision.Workflow, revision.Time, revision.Deleted
	r.revisions++
	order := make(map[string]int, len(r.order))
	for _, n := range r.Status.Nodes {
		order[n.Name] = cmp.Or(r.order[n.Name], r.revisions)
	}
	r.order = order
}

// label is the name that the tree shows for a node.
func (r *workflow) label(name string) string {
	return cmp.Or(world.FindNode(r.Workflow, name).DisplayName, name, r.Name)
}

// span is the time from start to end, or to the last state if there is no end yet.
func (r *workflow) span(start, end metav1.Time) string {
	if end.IsZero() {
		return brief(r.at.Sub(start.Time))
	}
	return brief(end.Sub(start.Time))
}
