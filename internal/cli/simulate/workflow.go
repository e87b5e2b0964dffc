package simulate

import (
	"cmp"
	"maps"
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
	// order ranks nodes, by id, by the revision in which they appeared.
	order map[string]int
	// assumed is nil unless the result rests on assumptions. It has the first of each node by name, and "" for the nodes around those.
	assumed map[string]string
}

func (r *workflow) update(revision world.Revision) {
	r.Workflow, r.at, r.deleted = revision.Workflow, revision.Time, revision.Deleted
	r.revisions++
	if r.order == nil {
		r.order = map[string]int{}
	}
	// Only a manual retry removes nodes, and it adds none.
	if len(r.Status.Nodes) < len(r.order) {
		maps.DeleteFunc(r.order, func(id string, _ int) bool { return r.Status.Nodes[id].ID == "" })
	} else if len(r.Status.Nodes) > len(r.order) {
		for id := range r.Status.Nodes {
			if r.order[id] == 0 {
				r.order[id] = r.revisions
			}
		}
	}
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
