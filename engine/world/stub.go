package world

import (
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/wfconform/wfconform/engine/internal/executor"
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
	// Files are written, empty, as it starts.
	Files []string
	// Exact says that it leaves nothing but the above, so that no output is unknown.
	Exact bool
	// Errs ends it as an executor does that cannot run the command, which makes the node Error.
	Errs bool
	// Stubborn makes it ignore SIGTERM.
	Stubborn bool
}

// leavesOpen reports whether the real program might have written more than the stub says.
func (s *Stub) leavesOpen() bool { return s != nil && !s.Exact }

func (s *Stub) run(p *proc.Process, _ []string) int {
	if s.Errs {
		_ = p.FS.WriteFile(corev1.TerminationMessagePathDefault, []byte(executor.FailurePrefix+"the stub errs")) // Without it, the node is Failed.
		return executor.FailureCode
	}
	for _, name := range s.Files {
		if p.FS.WriteFile(name, nil) != nil {
			return executor.FailureCode
		}
	}
	if s.Stubborn {
		p.Handle(proc.SIGTERM, proc.Ignore)
	}
	p.Sleep(s.Duration)
	if s.OOM {
		p.RunOutOfMemory()
	}
	if s.Result != nil {
		p.Printf(1, "%s\n", *s.Result)
	}
	return s.ExitCode
}
