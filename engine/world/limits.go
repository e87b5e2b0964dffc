package world

import (
	"errors"
	"time"

	virtual "github.com/wfconform/wfconform/engine/internal/world"
)

// Limits make every simulation end. A field that is zero is taken from [DefaultLimits].
type Limits struct {
	// Time bounds the virtual clock.
	Time time.Duration
	// Pods bounds the pods ever created.
	Pods int
	// Attempts bounds the attempts of one node.
	Attempts int
}

// DefaultLimits are far above what most workflows need.
func DefaultLimits() Limits {
	return Limits{Time: virtual.DefaultTimeLimit, Pods: virtual.DefaultPodLimit, Attempts: virtual.DefaultAttemptLimit}
}

// LimitError says which limit halted the world.
type LimitError struct {
	// Limit is "time", "pods" or "attempts", or "work" or "restless" for the bounds on the shell and on the engine, which cannot be set.
	Limit string
	text  string
}

func (e *LimitError) Error() string { return e.text }

// ErrCrashed halts a world whose engine has panicked and could not even end the workflow.
var ErrCrashed = errors.New("the engine died")
