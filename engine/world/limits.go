package world

import (
	"errors"
	"fmt"
	"time"

	"github.com/wfconform/wfconform/engine/internal/api"
)

// The default limits.
const (
	DefaultTimeLimit    = 365 * 24 * time.Hour
	DefaultPodLimit     = 2000
	DefaultAttemptLimit = 200
)

const (
	// maxSteps bounds the shell commands of all containers together.
	maxSteps = 3_000_000
	// maxRestless bounds the reconciliations in a row that change the workflow but follow no other event.
	maxRestless = 1000
)

// Limits make every simulation end.
type Limits struct {
	// Time bounds the virtual clock. Default: [DefaultTimeLimit].
	Time time.Duration
	// Pods bounds the pods ever created. Default: [DefaultPodLimit].
	Pods int
	// Attempts bounds the attempts of one node. Default: [DefaultAttemptLimit].
	Attempts int
}

// Limit names a limit.
type Limit string

// The limits that can halt a world. The last two cannot be set.
const (
	TimeLimit     Limit = "time"
	PodLimit      Limit = "pods"
	AttemptLimit  Limit = "attempts"
	WorkLimit     Limit = "work"
	RestlessLimit Limit = "restless"
)

// LimitError says which limit halted the world.
type LimitError struct {
	Limit Limit
	Text  string
}

func (e *LimitError) Error() string { return "stopped at the limit of " + e.Text }

var errClosed = errors.New("the world is closed")

type usage struct{ pods, steps int }

func (w *World) countSteps(n int) {
	if w.used.steps += n; w.used.steps > maxSteps {
		w.Halt(&LimitError{Limit: WorkLimit, Text: fmt.Sprintf("%d shell commands in all", maxSteps)})
	}
}

func (w *World) countPod() bool {
	if w.used.pods++; w.used.pods > w.options.Limits.Pods {
		w.Halt(&LimitError{Limit: PodLimit, Text: fmt.Sprintf("%d pods", w.options.Limits.Pods)})
	}
	return w.err == nil
}

func (w *World) checkAttempts(wf *api.Workflow) {
	limit, endless := w.options.Limits.Attempts, ""
	if len(wf.Status.Nodes) <= limit {
		return
	}
	for _, node := range wf.Status.Nodes {
		if node.Type != api.NodeRetry || len(node.Children) <= limit || node.Name < endless {
			continue
		}
		if _, ok := wf.Status.Nodes[api.NodeID(wf.Name, fmt.Sprintf("%s(%d)", node.Name, limit))]; ok {
			endless = node.Name
		}
	}
	if endless != "" {
		w.Halt(&LimitError{Limit: AttemptLimit, Text: fmt.Sprintf("%d attempts, with %s still being retried", limit, endless)})
	}
}
