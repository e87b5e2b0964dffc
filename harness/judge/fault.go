package judge

import (
	"fmt"
	"strings"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/internal/harness/replay"
)

// unfiredFault says which fault was the first that never touched anything, so that the scenario's race was not run.
func (e *evidence) unfiredFault() string {
	var first *replay.FaultSpan
	for _, fault := range e.state.Faults {
		if fault.Fired == nil && (first == nil || fault.Armed < first.Armed || fault.Armed == first.Armed && fault.Name < first.Name) {
			first = fault
		}
	}
	if first == nil {
		return ""
	}
	return fmt.Sprintf("the fault %q (%s) never fired", first.Name, first.Order)
}

// dueToRestart reports a finding that says only that the engine was late, as one may be that the scenario does not know was restarted.
func dueToRestart(f Finding) bool {
	return strings.HasPrefix(f.Check, "at/") || strings.Contains(f.Excuse, string(history.LagRestart))
}
