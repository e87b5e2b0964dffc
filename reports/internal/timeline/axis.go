package timeline

import (
	"fmt"
	"slices"
	"time"
)

const shortestAxis = 10 * time.Millisecond

// fit spreads what happened over the axis, since a simulated play may take milliseconds.
// It makes room for a deadline soon after the play's end, and cuts off one that is further out.
func (c *Chart) fit(end time.Duration) {
	c.Start = end
	for _, shape := range c.shapes() {
		switch shape.Kind {
		case Allowed, Countdown, Doubt, Lag:
		default:
			if shape.To <= end+end/2 {
				c.Start, c.End = min(c.Start, shape.From), max(c.End, shape.To)
			}
		}
	}
	if c.End < c.Start {
		c.Start, c.End = 0, end
	} else if c.Start < c.End/3 {
		c.Start = 0
	}
	c.End = max(c.End, c.Start+shortestAxis)
	for _, group := range c.Groups {
		for _, lane := range group.Lanes {
			lane.Shapes = slices.DeleteFunc(lane.Shapes, func(s Shape) bool { return s.From > c.End || s.To < c.Start })
		}
	}
}

// Ticks are round times along the axis.
func (c *Chart) Ticks() []time.Duration {
	const most = 6
	step := time.Millisecond
	for i := 0; (c.End-c.Start)/step >= most; i++ {
		step = time.Duration(float64(step) * []float64{2, 2.5, 2}[i%3])
	}
	var ticks []time.Duration
	for i := c.Start / step; i <= c.End/step; i++ {
		if i*step >= c.Start {
			ticks = append(ticks, i*step)
		}
	}
	return ticks
}

// X is the place of a time on the axis, as a percentage.
func (c *Chart) X(at time.Duration) string { return percent(c.share(at)) }

// Width is that of a span, as a percentage. The briefest is still wide enough to see.
func (c *Chart) Width(s Shape) string { return percent(max(c.share(s.To)-c.share(s.From), 0.003)) }

func (c *Chart) share(at time.Duration) float64 {
	return float64(min(max(at, c.Start), c.End)-c.Start) / float64(c.End-c.Start)
}

func percent(share float64) string { return fmt.Sprintf("%.1f%%", 100*share) }
