package history

import "fmt"

// Retention says that the deletion of a finished Workflow, which comes next, fits a limit on how many the installation keeps:
// none of its TTLs was due, and no more others had pushed out a witness.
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
