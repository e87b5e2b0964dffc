package timeline

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
)

// outside collects what was not the engine's doing: steps, faults and lag.
type outside struct {
	// stopBlamed reports that the engine is to blame if the play did not reach its end.
	stopBlamed bool
	steps      []*Lane
	faultLanes []*Lane
	// armed holds the lane of each fault's latest arming.
	armed map[string]*Lane
	slow  map[history.LagSource][]Shape
}

func (s *outside) see(event history.Event) {
	switch {
	case event.Action != nil:
		label := event.Action.Text
		if event.Action.Verb == "submit" {
			// Its text goes on with the generated name.
			label = "submit $" + event.Action.Workflow
		}
		s.step(Action, event.At, label, event.Action.Text)
	case event.Mark != nil:
		s.step(Mark, event.Mark.Latest, event.Mark.Name, "mark "+event.Mark.Name).Role = "mark"
	case event.Stop != nil && event.Stop.Cause != history.Played:
		detail, _, _ := strings.Cut(event.Stop.Detail, "\n")
		s.step(Action, event.At, "give up: "+string(event.Stop.Cause), detail).Broken = s.stopBlamed
	case event.Fault != nil:
		s.fault(event.At, event.Fault)
	case event.Lag != nil:
		source := event.Lag.Source
		s.slow[source] = append(s.slow[source], Shape{Lag, max(event.At-event.Lag.Delay, 0), event.At, string(source) + " lagged"})
	}
}

func (s *outside) step(kind Kind, at time.Duration, label, text string) *Lane {
	lane := &Lane{Label: label, Name: text, Result: replay.Clock(at)}
	lane.instant(kind, at, text)
	s.steps = append(s.steps, lane)
	return lane
}

func (s *outside) fault(at time.Duration, fault *history.Fault) {
	lane := s.armed[fault.Name]
	if lane == nil || fault.Change == history.FaultArmed {
		lane = &Lane{Label: cmp.Or(fault.Text, fault.Name), Name: fault.String()}
		s.armed[fault.Name], s.faultLanes = lane, append(s.faultLanes, lane)
	}
	switch fault.Change {
	case history.FaultArmed:
		lane.span(Fault, at, never, lane.Label)
	case history.FaultFired:
		lane.instant(Fired, at, "fired: "+cmp.Or(fault.Text, fault.Name))
	case history.FaultLifted:
		lane.close(at, Fault)
	}
}

func (s *outside) faults(end time.Duration) []*Lane {
	for _, lane := range s.faultLanes {
		lane.close(end, Fault)
		var words []string
		if first := lane.Shapes; len(first) > 0 && first[0].Kind == Fault {
			words = append(words, "for "+replay.Seconds(first[0].To-first[0].From))
		}
		if fired := len(lane.Shapes) - len(words); fired > 0 {
			words = append(words, fmt.Sprintf("fired %d×", fired))
		}
		lane.Result = strings.Join(words, ", ")
	}
	return s.faultLanes
}

// unseenGap is too short to draw.
const unseenGap = 100 * time.Millisecond

// lags joins the measurements that overlap, so that none counts twice.
func (s *outside) lags() []*Lane {
	var lanes []*Lane
	for _, source := range slices.Sorted(maps.Keys(s.slow)) {
		lane := &Lane{Label: string(source)}
		var total, reached time.Duration
		for _, span := range slices.SortedFunc(slices.Values(s.slow[source]), func(a, b Shape) int { return cmp.Compare(a.From, b.From) }) {
			if len(lane.Shapes) == 0 || span.From > reached+unseenGap {
				lane.Shapes = append(lane.Shapes, span)
			}
			total, reached = total+max(span.To-max(span.From, reached), 0), max(reached, span.To)
			lane.Shapes[len(lane.Shapes)-1].To = reached
		}
		lane.Result = replay.Seconds(total) + " in all"
		lanes = append(lanes, lane)
	}
	return lanes
}
