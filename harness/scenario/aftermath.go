package scenario

import (
	"bytes"
	"slices"
)

// WatchesPodLifetime reports whether the scenario asks if, or when, the engine deletes a pod.
func (s *Scenario) WatchesPodLifetime() bool {
	removesPods := slices.ContainsFunc(s.Steps, func(step Step) bool { return step.DeletePod != nil || step.EvictPod != nil })
	return bytes.Contains(s.Source, []byte("podExists(")) || bytes.Contains(s.Source, []byte("podDeleted(")) && !removesPods
}

// LooksPastTheEnd reports whether it matters to the scenario that a finished Workflow, and so its pods, stay.
// A spec in Go may read them at any time.
func (s *Scenario) LooksPastTheEnd() bool {
	return s.Go != nil || s.NeedsFinishedWorkflow() || s.WatchesPodLifetime()
}
