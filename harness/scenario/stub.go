package scenario

import "github.com/wfconform/wfconform/internal/yamldoc"

// Stub says what a step does instead of running. Only a simulated cluster can honour one.
type Stub struct {
	Node string `json:"node"`
}

func (s Stub) check(at yamldoc.Document, problems *yamldoc.Problems) {
	if s.Node == "" {
		problems.Add(at.Position(), "a stub needs a node")
	}
}
