package history

import (
	"fmt"
	"slices"
)

// Retention says that the deletion of a finished Workflow, which comes next, fits a limit on how many the installation keeps:
// none of its TTLs was due, and others like it had pushed out a sentinel, one that the run made to be kept.
type Retention struct {
	// Workflow is its name in the cluster.
	Workflow string `json:"workflow"`
	Phase    Phase  `json:"phase"`
	// Others is how many other Workflows had ended in that phase since it was submitted.
	Others int `json:"others"`
}

func (r *Retention) String() string {
	return fmt.Sprintf("the installation keeps a limited number of %s workflows, and %d more had ended so", r.Phase, r.Others)
}

// Insert puts an event before the one at an index. The marks that name a later event by its place go on naming it.
func (h *History) Insert(index int, event Event) {
	for _, later := range h.Events[index:] {
		if later.Mark != nil && later.Mark.Sequence > index {
			later.Mark.Sequence++
		}
	}
	h.Events = slices.Insert(h.Events, index, event)
}
