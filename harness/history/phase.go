package history

// Phase is the phase of a Workflow, a node or a Pod.
type Phase string

// The phases.
const (
	Pending   Phase = "Pending"
	Running   Phase = "Running"
	Succeeded Phase = "Succeeded"
	Failed    Phase = "Failed"
	Error     Phase = "Error"
	Skipped   Phase = "Skipped"
	Omitted   Phase = "Omitted"
)

// Final reports whether nothing follows the phase.
func (p Phase) Final() bool {
	return p == Succeeded || p == Skipped || p == Omitted || p.Unsuccessful()
}

// Unsuccessful reports Failed and Error.
func (p Phase) Unsuccessful() bool { return p == Failed || p == Error }

func (p Phase) String() string {
	if p == "" {
		return "without a phase"
	}
	return string(p)
}
