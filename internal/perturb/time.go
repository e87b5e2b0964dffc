package perturb

import (
	"fmt"
	"time"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/scenario/timing"
)

// orders turns each link of each chain round.
func (b *bench) orders(list place) {
	for _, at := range list.parts() {
		var chain timing.Order
		_ = chain.UnmarshalText([]byte(at.text())) // The scenario has been read.
		for i := 1; i < len(chain); i++ {
			b.try("order: swapped", at, fmt.Sprintf("%s < %s", chain[i], chain[i-1]))
		}
	}
}

// span is the least and the most that can lie between two points.
func (b *bench) span(from, to timing.Point, alias string) (least, most time.Duration) {
	start, end := from.In(b.state, alias), to.In(b.state, alias)
	return end.Earliest - start.Latest, end.Latest - start.Earliest
}

// past writes a time that lies just past a distance from a point, where direction is 1 or -1.
// It states one reaction time, or an upper bound would get it anyway.
func (b *bench) past(from timing.Point, distance, direction time.Duration) string {
	offset := (distance-b.history.Reaction)/time.Duration(b.history.Scale) + direction*10*time.Millisecond
	if offset < 0 {
		return fmt.Sprintf("%s - %dms + reaction", from, -offset.Milliseconds())
	}
	return fmt.Sprintf("%s + %dms + reaction", from, offset.Milliseconds())
}

// bounds moves each limit to just beyond what was seen, and then to the other side of it.
func (b *bench) bounds(list place, alias string) {
	for _, at := range list.parts() {
		var bound timing.Bound
		_ = bound.UnmarshalText([]byte(at.text()))
		least, most := b.span(bound.Limit.From, bound.Subject, alias)
		b.try("timing: too early", at, fmt.Sprintf("%s >= %s", bound.Subject, b.past(bound.Limit.From, most, 1)))
		b.try("timing: too late", at, fmt.Sprintf("%s <= %s", bound.Subject, b.past(bound.Limit.From, least, -1)))
	}
}

// premise moves each limit to where it no longer surely holds.
func (b *bench) premise() {
	for _, at := range (place{mapping: b.head, key: "premise", path: "premise"}).parts() {
		var bound timing.Bound
		_ = bound.UnmarshalText([]byte(at.text()))
		least, most := b.span(bound.Limit.From, bound.Subject, history.MainWorkflow)
		if bound.NotAfter {
			b.try("premise", at, fmt.Sprintf("%s <= %s", bound.Subject, b.past(bound.Limit.From, most, -1)))
		} else {
			b.try("premise", at, fmt.Sprintf("%s >= %s", bound.Subject, b.past(bound.Limit.From, least, 1)))
		}
	}
}

// lifetime moves keptUntil or deletedBy past the deletion. Of a Workflow that was kept, it expects the deletion instead.
func (b *bench) lifetime(all, at place, alias string) {
	var limit timing.Time
	_ = limit.UnmarshalText([]byte(at.text()))
	if b.state.Workflow(alias).Deleted == nil {
		b.try(at.key, all, all.edited(func(expected mapping) { expected["deletedBy"] = b.past(limit.From, 0, -1) }))
		return
	}
	least, most := b.span(limit.From, timing.Point{Name: "deleted"}, alias)
	if at.key == "keptUntil" {
		b.try(at.key, at, b.past(limit.From, most, 1))
	} else {
		b.try(at.key, at, b.past(limit.From, least, -1))
	}
}
