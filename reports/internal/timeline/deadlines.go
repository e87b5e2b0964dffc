package timeline

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/scenario/timing"
)

// seeDeadlines notes each time that the spec's deadline or TTL is set to fall due. A manual retry sets them again.
func (t *track) seeDeadlines(state *replay.State, revision *replay.Revision) {
	workflow := revision.Workflow
	if due, isSet := workflow.Deadline(); isSet && !workflow.StartedAt.IsZero() {
		t.deadline.fallsDue(workflow.StartedAt.Sub(state.Epoch), due.Sub(state.Epoch), "activeDeadlineSeconds")
	}
	if !workflow.Phase.Final() || workflow.FinishedAt.IsZero() {
		return
	}
	byPhase := map[history.Phase]string{history.Succeeded: "secondsAfterSuccess", history.Failed: "secondsAfterFailure"}
	for _, field := range []string{byPhase[workflow.Phase], "secondsAfterCompletion"} {
		if seconds, isSet, _ := unstructured.NestedNumberAsFloat64(workflow.SpecWith("ttlStrategy"), "ttlStrategy", field); isSet {
			finished := workflow.FinishedAt.Sub(state.Epoch)
			t.ttl.fallsDue(finished, finished+time.Duration(seconds)*time.Second, field)
			return
		}
	}
}

func (l *Lane) fallsDue(from, due time.Duration, field string) {
	if slices.ContainsFunc(l.Shapes, func(s Shape) bool { return s.Kind == Due && s.From == due }) {
		return
	}
	l.span(Countdown, max(from, 0), due, field+" runs")
	l.instant(Due, due, field+" falls due")
	if l.Result == "" {
		l.Result = "due " + replay.Clock(due)
	} else {
		l.Result += ", " + replay.Clock(due)
	}
}

func (t tracks) deadlines(state *replay.State) []*Lane {
	var lanes []*Lane
	for _, workflow := range state.Workflows {
		track := t.of(workflow.Name)
		track.deadline.Label, track.ttl.Label = "deadline of "+workflow.Path(workflow.Name), "TTL of "+workflow.Path(workflow.Name)
		lanes = append(lanes, &track.deadline, &track.ttl)
	}
	return slices.DeleteFunc(lanes, func(lane *Lane) bool { return len(lane.Shapes) == 0 })
}

// checks draws the scenario's bounds in time, and the moment at which each invariant broke.
func checks(s *scenario.Scenario, state *replay.State, findings []judge.Finding) []*Lane {
	var lanes []*Lane
	for _, bound := range s.Premise {
		lanes = append(lanes, premise(bound).draw(state, history.MainWorkflow))
	}
	for _, alias := range s.Aliases() {
		prefix := ""
		if alias != history.MainWorkflow {
			prefix = "workflows/" + alias + "/"
		}
		for _, w := range windows(s.Expect.Of(alias)) {
			lane := w.draw(state, alias)
			lane.Name = prefix + w.check
			lane.Broken = blamed(findings, lane.Name)
			if prefix != "" {
				lane.Role = "$" + alias
			}
			lanes = append(lanes, lane)
		}
	}
	return append(lanes, invariants(findings)...)
}

// window is the time in which something must happen.
type window struct {
	check, label string
	scenario.Bound
	isPremise bool
}

func premise(bound scenario.Bound) window {
	return window{label: bound.String(), Bound: bound, isPremise: true}
}

func windows(expected scenario.Expected) []window {
	var all []window
	for i, bound := range expected.Timing {
		all = append(all, window{check: fmt.Sprint("timing/", i+1), label: bound.String(), Bound: bound})
	}
	deleted := timing.Point{Name: "deleted"}
	if until := expected.KeptUntil; until != nil {
		all = append(all, window{check: "keptUntil", label: "kept until " + until.String(), Bound: scenario.Bound{Subject: deleted, Limit: *until}})
	}
	if by := expected.DeletedBy; by != nil {
		all = append(all, window{check: "deletedBy", label: "deleted by " + by.String(), Bound: scenario.Bound{Subject: deleted, NotAfter: true, Limit: *by}})
	}
	return all
}

// limit reads the anchor as the judge does: in the engine's favour for an expectation, and strictly for a premise.
func (w window) limit(from *history.Moment, header history.Header) time.Duration {
	switch {
	case w.NotAfter && !w.isPremise:
		return from.Latest + w.Limit.Allowance(header)
	case !w.NotAfter && w.isPremise:
		return from.Latest + w.Limit.Distance(header)
	}
	return from.Earliest + w.Limit.Distance(header)
}

func (w window) draw(state *replay.State, alias string) *Lane {
	lane := &Lane{Label: w.label, Result: w.Limit.From.String() + " never came"}
	if w.isPremise {
		lane.Role = "premise"
	}
	if from := w.Limit.From.In(state, alias); from != nil {
		limit := max(w.limit(from, state.Header), 0)
		if w.NotAfter {
			lane.Result = "by " + replay.Clock(limit)
			lane.span(Allowed, 0, limit, "allowed")
		} else {
			lane.Result = "not before " + replay.Clock(limit)
			lane.span(Allowed, limit, never, "allowed from here")
		}
		lane.instant(Limit, limit, lane.Result)
	}
	if at := w.Subject.In(state, alias); at != nil {
		lane.span(Doubt, max(at.Earliest, 0), at.Latest, w.Subject.String()+" happened in this span")
		lane.instant(Seen, at.Latest, w.Subject.String()+" was seen")
	}
	return lane
}

// brokeAt reads the time with which the judge begins an invariant's finding.
var brokeAt = regexp.MustCompile(`^at \+([\d.]+s), `)

func invariants(findings []judge.Finding) []*Lane {
	var lanes []*Lane
	for _, finding := range findings {
		name, isInvariant := strings.CutPrefix(finding.Check, "invariant/")
		match := brokeAt.FindStringSubmatch(finding.Message)
		if !isInvariant || match == nil || !finding.Blames() {
			continue
		}
		at, _ := time.ParseDuration(match[1])
		lane := &Lane{Label: name, Name: finding.Check, Role: "invariant", Result: "at " + replay.Clock(at), Broken: true}
		lane.instant(Broke, at, strings.TrimPrefix(finding.Message, match[0]))
		lanes = append(lanes, lane)
	}
	return lanes
}
