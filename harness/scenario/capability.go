package scenario

import (
	"slices"
)

// Capability is something that a fault needs of the cluster or the target.
type Capability string

// The capabilities, worded to follow "it needs".
const (
	WriteFaults Capability = "write faults"
	WatchFaults Capability = "watch faults"
	Restarts    Capability = "engine restarts"
	PullFaults  Capability = "pull faults"
	NodeFaults  Capability = "node faults"
)

// needs is the capability that the step takes, or "" if it is no fault.
func (s Step) needs() Capability {
	switch {
	case s.WriteFault != nil:
		return WriteFaults
	case s.WatchFault != nil:
		return WatchFaults
	case s.StopEngine != nil, s.RestartEngine != nil:
		return Restarts
	case s.FailPull != nil:
		return PullFaults
	case s.KillContainer != nil, s.LoseNode != nil, s.NodePressure != nil:
		return NodeFaults
	}
	return ""
}

// Needs lists the capabilities of the scenario's faults.
func (s *Scenario) Needs() []Capability {
	var needs []Capability
	for _, step := range s.Steps {
		if need := step.needs(); need != "" && !slices.Contains(needs, need) {
			needs = append(needs, need)
		}
	}
	return needs
}

// DisturbsEngine reports whether the capability acts on the controller or its requests, and not on a pod.
func (c Capability) DisturbsEngine() bool {
	return c == WriteFaults || c == WatchFaults || c == Restarts
}

// NeedsOwnController reports whether the scenario would disturb others that shared its controller.
// Even a write fault would, as a write that waits takes up one of the controller's workers.
func (s *Scenario) NeedsOwnController() bool {
	return len(s.Settings) > 0 || s.LimitsClaims() || slices.ContainsFunc(s.Needs(), Capability.DisturbsEngine)
}
