package judge

import (
	"fmt"
	"slices"
	"time"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/scenario/timing"
)

// tell says when one moment was seen, measured from another.
func (e *evidence) tell(subject timing.Point, at *history.Moment, anchor timing.Point, from *history.Moment) string {
	return fmt.Sprintf("%s came at %s, %s", subject, replay.Clock(at.Latest), relative(at.Latest, anchor, from))
}

func relative(at time.Duration, anchor timing.Point, from *history.Moment) string {
	if at < from.Latest {
		return fmt.Sprintf("%s before `%s`", replay.Seconds(from.Latest-at), anchor)
	}
	return fmt.Sprintf("%s after `%s`", replay.Seconds(at-from.Latest), anchor)
}

// moment finds a point. One that never came breaks the check.
func (c *checklist) moment(check string, point timing.Point) *history.Moment {
	moment := point.In(c.state, c.alias)
	if moment == nil && c.playedOut() {
		c.fail(check, "%s never happened", point)
	}
	return moment
}

// early measures by how much at surely came before from plus distance.
func (c *checklist) early(at, from *history.Moment, distance time.Duration) (miss time.Duration, excuse string) {
	miss = from.Earliest + distance - at.Latest
	// Lag cannot hurry an engine. It can only make the anchor look later than it was.
	if miss > from.Doubt {
		return miss, ""
	}
	return miss, c.excuse(miss, from.Earliest-miss, from.Latest, slices.Concat(inObservation, []history.LagSource{history.LagCPU}))
}

// late measures by how much at surely came after from plus distance.
func (c *checklist) late(at, from *history.Moment, distance time.Duration) (miss time.Duration, excuse string) {
	miss = at.Earliest - from.Latest - distance
	return miss, c.excuse(miss, from.Latest, at.Latest, outsideEngine)
}

func (c *checklist) checkBound(check string, bound scenario.Bound) {
	at, from := c.moment(check, bound.Subject), c.moment(check, bound.Limit.From)
	if at == nil || from == nil {
		return
	}
	distance, measure, fault := bound.Limit.Distance(c.state.Header), c.early, "too early: the least"
	if bound.NotAfter {
		distance, measure, fault = bound.Limit.Allowance(c.state.Header), c.late, "too late: the most"
	}
	if miss, excuse := measure(at, from, distance); miss > 0 {
		c.fail(check, "%s, which is %s is %s (`%s`)",
			c.tell(bound.Subject, at, bound.Limit.From, from), fault, replay.Seconds(distance), bound).Excuse = excuse
	} else if !bound.NotAfter && withinResolution(distance) {
		c.checkNotBefore(check, c.occurrenceOf(bound.Limit.From, from), c.occurrenceOf(bound.Subject, at))
	}
}

// withinResolution reports a least distance that timestamps cannot show to be broken, but the order of events can.
func withinResolution(distance time.Duration) bool {
	return distance >= 0 && distance < history.Resolution
}

func (c *checklist) checkLifetime(expected scenario.Expected) {
	if expected.KeptUntil != nil {
		c.checkKept(*expected.KeptUntil)
	}
	if expected.DeletedBy != nil {
		c.checkDeleted(*expected.DeletedBy)
	}
}

func (c *checklist) checkKept(until timing.Time) {
	const check = "keptUntil"
	deleted := c.workflow.Deleted
	from := until.From.In(c.state, c.alias)
	if deleted != nil && from == nil {
		c.fail(check, "%s was deleted while %s, at %s, and `%s` never came", c.workflow.Title(), c.workflow.Phase, replay.Clock(deleted.Latest), until.From)
		return
	}
	if c.moment(check, until.From) == nil {
		return
	}
	distance := until.Distance(c.state.Header)
	if deleted == nil {
		c.checkWatchedUntil(check, from.Latest+distance)
		return
	}
	if miss, excuse := c.early(deleted, from, distance); miss > 0 {
		c.fail(check, "%s was deleted while %s, at %s, %s; it should have been kept for at least %s after that", c.workflow.Title(), c.workflow.Phase,
			replay.Clock(deleted.Latest), relative(deleted.Latest, until.From, from), replay.Seconds(distance)).Excuse = excuse
	} else if withinResolution(distance) {
		c.checkNotBefore(check, c.occurrenceOf(until.From, from), c.occurrenceOf(timing.Point{Name: "deleted"}, deleted))
	}
}

// checkWatchedUntil lets no claim pass about a time that the history does not reach.
func (c *checklist) checkWatchedUntil(check string, until time.Duration) {
	if c.playedOut() && c.state.Now < until {
		c.fail(check, "%s had to be watched until %s", c.workflow.Title(), replay.Clock(until)).Excuse = "the history ends at " + replay.Clock(c.state.Now)
	}
}

func (c *checklist) checkDeleted(by timing.Time) {
	const check = "deletedBy"
	from := c.moment(check, by.From)
	if from == nil {
		return
	}
	deleted, state := c.workflow.Deleted, "was deleted only"
	if deleted == nil {
		end := replay.Between(c.state.Now, c.state.Now)
		deleted, state = &end, "still existed"
	}
	distance := by.Allowance(c.state.Header)
	if miss, excuse := c.late(deleted, from, distance); miss > 0 {
		c.fail(check, "%s %s at %s, %s; it should have been deleted within %s", c.workflow.Title(), state,
			replay.Clock(deleted.Latest), relative(deleted.Latest, by.From, from), replay.Seconds(distance)).Excuse = excuse
	} else if c.workflow.Deleted == nil {
		c.checkWatchedUntil(check, from.Latest+distance+history.Resolution)
	}
}
