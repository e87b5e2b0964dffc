package timing

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
)

// event is a moment that needs no mark. Exactly one of its functions is set.
type event struct {
	workflow func(*replay.Workflow) *history.Moment
	node     func(*replay.Node) *history.Moment
	pod      func(*replay.Pod) *history.Moment
	fault    func(*replay.FaultSpan) *history.Moment
}

var events = map[string]event{
	"submitted": {workflow: func(w *replay.Workflow) *history.Moment { return w.Submitted }},
	"completed": {workflow: func(w *replay.Workflow) *history.Moment { return w.Completed }},
	"deleted":   {workflow: func(w *replay.Workflow) *history.Moment { return w.Deleted }},
	"began":     {node: func(n *replay.Node) *history.Moment { return n.Began }},
	"finished": {node: func(n *replay.Node) *history.Moment {
		if !n.Phase.Final() {
			return nil
		}
		return n.Since
	}},
	"created":    {pod: func(p *replay.Pod) *history.Moment { return p.Created }},
	"started":    {pod: func(p *replay.Pod) *history.Moment { return p.Started }},
	"exited":     {pod: func(p *replay.Pod) *history.Moment { return p.Exited }},
	"podDeleted": {pod: func(p *replay.Pod) *history.Moment { return p.Deleted }},
	"ended":      {pod: func(p *replay.Pod) *history.Moment { return p.Ended }},
	"fired":      {fault: func(f *replay.FaultSpan) *history.Moment { return f.Fired }},
}

// IsMark reports whether a step must define the point.
func (p Point) IsMark() bool {
	_, isEvent := events[p.Name]
	return !isEvent
}

// IsOfFault reports whether Of is the name of a fault.
func (p Point) IsOfFault() bool { return events[p.Name].fault != nil }

// Alias is the alias of the Workflow that the point belongs to, where fallback is the one meant by default.
func (p Point) Alias(fallback string) string {
	if events[p.Name].workflow != nil && p.Of != "" {
		return strings.TrimPrefix(p.Of, "$")
	}
	return replay.AliasIn(p.Of, fallback)
}

// Node is the address of the node whose event, or whose pod's, the point is. Otherwise it is "".
func (p Point) Node() string {
	if event := events[p.Name]; event.node == nil && event.pod == nil {
		return ""
	}
	return p.Of
}

func (p Point) check() error {
	event, isEvent := events[p.Name]
	switch {
	case !isEvent && p.Of != "":
		return fmt.Errorf("unknown event %q; the events are %s", p.Name, strings.Join(slices.Sorted(maps.Keys(events)), ", "))
	case event.fault != nil && p.Of == "":
		return fmt.Errorf("%s needs the name of a fault, as in %[1]s(held)", p.Name)
	case isEvent && event.workflow == nil && p.Of == "":
		return fmt.Errorf("%s needs a node, as in %[1]s(a)", p.Name)
	}
	return nil
}

// In returns the point's moment, or nil if it has not come. Where something
// happened twice, as after a manual retry, the last time counts.
func (p Point) In(state *replay.State, alias string) *history.Moment {
	switch event := events[p.Name]; {
	case event.workflow != nil:
		if workflow := state.Workflow(p.Alias(alias)); workflow != nil {
			return event.workflow(workflow)
		}
	case event.node != nil:
		if node := state.Node(alias, p.Of); node != nil {
			return event.node(node)
		}
	case event.pod != nil:
		if pod := state.LastPod(alias, p.Of); pod != nil {
			return event.pod(pod)
		}
	case event.fault != nil:
		if fault := state.Faults[p.Of]; fault != nil {
			return event.fault(fault)
		}
	default:
		if mark, marked := state.Marks[p.Name]; marked {
			return &mark
		}
	}
	return nil
}

// Distance is how far the time lies from its point, at a history's scale and reaction time.
func (t Time) Distance(header history.Header) time.Duration {
	return t.Offset*time.Duration(header.Scale) + time.Duration(t.Reactions)*header.Reaction
}

// Allowance is the Distance of a time that the engine must meet. An engine
// needs time to react, so one reaction time is added where none is stated.
func (t Time) Allowance(header history.Header) time.Duration {
	if t.Reactions == 0 {
		t.Reactions = 1
	}
	return t.Distance(header)
}
