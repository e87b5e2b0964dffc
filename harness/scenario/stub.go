package scenario

import "errors"

// Stub says what a step does instead of running. Only a simulated cluster can honour one.
// Where several match a pod, each field comes from the most specific that sets it.
type Stub struct {
	// Node is a node's address or a template's name. Without a final (N) it covers every attempt.
	Node string `json:"node,omitzero"`
	// Exit is the exit code. Default: 0.
	Exit *int `json:"exit,omitzero"`
	// Duration is how long the step takes. Default: no time.
	Duration *Duration `json:"duration,omitzero"`
	// OOM ends the step as killed for lack of memory.
	OOM     bool              `json:"oom,omitzero"`
	Result  *string           `json:"result,omitzero"`
	Outputs map[string]string `json:"outputs,omitzero"`
	// Times limits the stub to the first pods that it matches. Default: all.
	Times int `json:"times,omitzero"`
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
