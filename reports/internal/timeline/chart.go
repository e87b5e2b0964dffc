// Package timeline lays a history out as a chart, with a lane for each action, fault, node and deadline.
package timeline

import (
	"fmt"
	"slices"
	"time"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/scenario"
)

// These keep the chart of a large workflow readable.
const (
	mostLanes  = 40
	mostShapes = 60
)

// Chart is a history on one axis of time.
type Chart struct {
	// Start and End are those of the axis.
	Start, End time.Duration
	Groups     []Group
}

// Group is the lanes under one heading.
type Group struct {
	Title string
	Lanes []*Lane
	// LeftOut counts the lanes for which there was no room.
	LeftOut int
}

// Lane is a row of the chart.
type Lane struct {
	// Label is short, and Name whole.
	Label, Name string
	// Role says what a node is to its owner, such as "hook".
	Role  string
	Depth int
	// Result says in words how the lane ends.
	Result string
	// Broken marks a check that failed.
	Broken bool
	Shapes []Shape
}

// Shape is a span of time, or an instant at From.
type Shape struct {
	Kind     Kind
	From, To time.Duration
	Text     string
}

// Draw lays out a play of the scenario, and marks the checks that have findings.
func Draw(s *scenario.Scenario, h *history.History, findings []judge.Finding) *Chart {
	state := replay.NewState(h.Header)
	outside := &outside{armed: map[string]*Lane{}, slow: map[history.LagSource][]Shape{}}
	outside.stopBlamed = blamed(findings, "steps") || blamed(findings, "crash")
	workflows := tracks{}
	for _, event := range h.Events {
		workflows.see(state, state.Apply(event))
		outside.see(event)
	}
	chart := &Chart{}
	chart.add("Scenario", outside.steps)
	chart.add("Faults", outside.faults(state.Now))
	for _, workflow := range state.Workflows {
		chart.add("Workflow "+workflow.Path(workflow.Name), workflows.lanes(state, workflow))
	}
	chart.add("Deadlines and checks", slices.Concat(workflows.deadlines(state), checks(s, state, findings)))
	chart.add("Lag outside the engine", outside.lags())
	chart.fit(state.Now)
	return chart
}

func blamed(findings []judge.Finding, check string) bool {
	return slices.ContainsFunc(findings, func(f judge.Finding) bool { return f.Check == check && f.Blames() })
}

func (c *Chart) add(title string, lanes []*Lane) {
	group := Group{Title: title}
	for i, lane := range lanes {
		if i >= mostLanes && !lane.Broken {
			group.LeftOut++
			continue
		}
		if extra := len(lane.Shapes) - mostShapes; extra > 0 {
			lane.Shapes = slices.Delete(lane.Shapes, mostShapes/2, mostShapes/2+extra)
			lane.Result += fmt.Sprintf(" (%d events not drawn)", extra)
		}
		// Instants go on top.
		slices.SortStableFunc(lane.Shapes, func(a, b Shape) int { return a.Kind.layer() - b.Kind.layer() })
		group.Lanes = append(group.Lanes, lane)
	}
	if len(lanes) > 0 {
		c.Groups = append(c.Groups, group)
	}
}

func (c *Chart) shapes() []Shape {
	var shapes []Shape
	for _, group := range c.Groups {
		for _, lane := range group.Lanes {
			shapes = append(shapes, lane.Shapes...)
		}
	}
	return shapes
}

// Guides are the shapes that every lane is compared with, and that are ruled across the chart.
func (c *Chart) Guides() []Shape {
	return slices.DeleteFunc(c.shapes(), func(s Shape) bool { return s.Kind != Due && s.Kind != Broke })
}

// Legend lists the kinds of shape that the chart has.
func (c *Chart) Legend() []Meaning {
	shapes := c.shapes()
	return slices.DeleteFunc(slices.Clone(meanings), func(m Meaning) bool {
		return !slices.ContainsFunc(shapes, func(s Shape) bool { return s.Kind == m.Kind })
	})
}

// Caption says what the shape is, and when.
func (s Shape) Caption() string {
	if s.Kind.Instant() || s.To == never {
		return replay.Clock(s.From) + " " + s.Text
	}
	return fmt.Sprintf("%s to %s %s", replay.Clock(s.From), replay.Clock(s.To), s.Text)
}

func (l *Lane) instant(kind Kind, at time.Duration, text string) {
	l.span(kind, at, at, text)
}

func (l *Lane) span(kind Kind, from, to time.Duration, text string) {
	l.Shapes = append(l.Shapes, Shape{kind, from, to, text})
}

// close ends the spans of these kinds that are still open.
func (l *Lane) close(at time.Duration, kinds ...Kind) {
	for i, shape := range l.Shapes {
		if shape.To == never && slices.Contains(kinds, shape.Kind) {
			l.Shapes[i].To = at
		}
	}
}
