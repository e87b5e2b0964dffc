package scenario

import (
	"errors"

	"github.com/wfconform/wfconform/harness/format"
)

// Stub says what a step does instead of running. Only a simulated cluster can honour one.
// Where several match a pod, each field comes from the most specific that sets it.
type Stub struct {
	// Node is a node's address or a template's name. Without a final (N) it covers every attempt.
	Node string `json:"node"`
	// Exit is the exit code. Default: 0.
	Exit *int `json:"exit"`
	// Duration is how long the step takes. Default: no time.
	Duration *Duration `json:"duration"`
	// OOM ends the step as killed for lack of memory.
	OOM     bool              `json:"oom"`
	Result  *string           `json:"result"`
	Outputs map[string]string `json:"outputs"`
	// Times limits the stub to the first pods that it matches. Default: all.
	Times int `json:"times"`
}

// Validate says what is wrong with the stub, if anything.
func (s Stub) Validate() error {
	switch {
	case s.Node == "":
		return errors.New("a stub needs a node")
	case s.Exit != nil && (*s.Exit < 0 || *s.Exit > 255):
		return errors.New("a stub's exit code must be from 0 to 255")
	case s.Exit != nil && s.OOM:
		return errors.New("a stub cannot have both an exit code and an OOM kill")
	case s.Duration != nil && *s.Duration < 0, s.Times < 0:
		return errors.New("a stub's duration and times cannot be negative")
	}
	return nil
}

func (s Stub) check(at format.Document, problems *format.Problems) {
	if err := s.Validate(); err != nil {
		problems.Add(at.Position(), "%v", err)
	}
}
