package judge_test

import (
	"testing"
	"time"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/judge"
)

func (h tape) fault(name string, changes ...history.FaultChange) {
	for i, change := range changes {
		h.insert(1+i, history.Event{Fault: &history.Fault{Name: name, Change: change, Text: "hold it"}})
	}
}

func TestAFaultThatNeverFiredDecidesNothing(t *testing.T) {
	const deleted = "the workflow is DELETED"
	checkRulings(t, outlivesTTL, map[string]ruling{
		"fired":   {func(h tape) { h.fault("f", history.FaultArmed, history.FaultFired) }, judge.Passed, ""},
		"unfired": {func(h tape) { h.fault("f", history.FaultArmed, history.FaultLifted) }, judge.Inconclusive, `the fault "f" (hold it) never fired`},
		"unfired and late": {func(h tape) {
			h.shift(h.after(deleted)-1, 10*time.Second)
			h.fault("f", history.FaultArmed)
		}, judge.Inconclusive, "never fired"},
	})
}

func TestASweepForgivesOnlyTheLatenessOfItsRestart(t *testing.T) {
	moved := func(by, down time.Duration) func(tape) {
		return func(h tape) {
			index := h.after("the workflow is DELETED")
			h.shift(index-1, by)
			h.lag(index, history.LagRestart, down)
			h.fault(history.SweptWrite, history.FaultArmed, history.FaultFired)
		}
	}
	checkRulings(t, outlivesTTL, map[string]ruling{
		"late":      {moved(10*time.Second, 10*time.Second), judge.Passed, ""},
		"later":     {moved(10*time.Second, 2*time.Second), judge.Failed, "[deletedBy]"},
		"too early": {moved(-3*time.Second, time.Minute), judge.Failed, "[keptUntil]"},
	})
}
