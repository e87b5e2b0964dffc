package perturb

import (
	"time"

	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/scenario/timing"
)

// orders turns each link of each chain round.
func (p part) orders(list []timing.Order) {
	for i, chain := range list {
		for link := 1; link < len(chain); link++ {
			try(p, "order: swapped", &list[i], timing.Order{chain[link], chain[link-1]})
		}
	}
}

// span is the least and the most that can lie between two points.
func (p part) span(from, to timing.Point) (least, most time.Duration) {
	start, end := from.In(p.state, p.alias), to.In(p.state, p.alias)
	return end.Earliest - start.Latest, end.Latest - start.Earliest
}

// past is a time that lies just past a distance from a point, where direction is 1 or -1.
// It states one reaction time, or an upper bound would get it anyway.
func (p part) past(from timing.Point, distance, direction time.Duration) timing.Time {
	offset := (distance-p.history.Reaction)/time.Duration(p.history.Scale) + direction*10*time.Millisecond
	return timing.Time{From: from, Offset: offset.Truncate(time.Millisecond), Reactions: 1}
}

// bounds moves each limit to just beyond what was seen, and then to the other side of it.
func (p part) bounds(list []timing.Bound) {
	for i, bound := range list {
		least, most := p.span(bound.Limit.From, bound.Subject)
		try(p, "timing: too early", &list[i], timing.Bound{Subject: bound.Subject, Limit: p.past(bound.Limit.From, most, 1)})
		try(p, "timing: too late", &list[i], timing.Bound{Subject: bound.Subject, NotAfter: true, Limit: p.past(bound.Limit.From, least, -1)})
	}
}

// premise moves each limit to where it no longer surely holds.
func (p part) premise() {
	p.path = "premise"
	for i, bound := range p.scenario.Premise {
		if least, most := p.span(bound.Limit.From, bound.Subject); bound.NotAfter {
			bound.Limit = p.past(bound.Limit.From, most, -1)
		} else {
			bound.Limit = p.past(bound.Limit.From, least, 1)
		}
		try(p, "premise", &p.scenario.Premise[i], bound)
	}
}

// lifetime moves keptUntil or deletedBy past the deletion. Of a Workflow that was kept, it expects the deletion instead.
func (p part) lifetime(e *scenario.Expected, kind string, limit *timing.Time) {
	if limit == nil {
		return
	} else if p.state.Workflow(p.alias).Deleted == nil {
		try(p, kind, &e.DeletedBy, new(p.past(limit.From, 0, -1)))
		return
	}
	if least, most := p.span(limit.From, timing.Point{Name: "deleted"}); limit == e.KeptUntil {
		try(p, kind, limit, p.past(limit.From, most, 1))
	} else {
		try(p, kind, limit, p.past(limit.From, least, -1))
	}
}
