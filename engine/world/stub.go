package world

import (
	"time"

	"github.com/wfconform/wfconform/engine/world/internal/proc"
)

// Node is the node that a stub is asked for.
type Node struct {
	Workflow, Name string
	// Template is empty for an inline one.
	Template string
	// Attempt says that the node is one try under a retryStrategy.
	Attempt bool
	// Set is the node of the whole pod, if this is one container of a set.
	Set *Node
}

// Stub stands in for the command of one pod. A signal ends it as it would end `sleep`.
type Stub struct {
	Duration time.Duration
	ExitCode int
	// OOM ends the container as OOMKilled instead.
	OOM bool
	// Result is the standard output. Default: unknown.
	Result *string
	// Outputs are the output parameters, by name. One that is left out is unknown.
	Outputs map[string]string
}

func (s *Stub) run(p *proc.Process, _ []string) int {
	p.Sleep(s.Duration)
	if s.OOM {
		p.RunOutOfMemory()
	}
	if s.Result != nil {
		p.Printf(1, "%s\n", *s.Result)
	}
	return s.ExitCode
}
