package spec

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/onsi/gomega/types"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/matchers"
)

// Actual is a value that is about to be matched.
type Actual struct {
	play   *Play
	actual any
}

// Expect starts an assertion, which takes any Gomega matcher. One that fails ends the body.
func (p *Play) Expect(actual any) *Actual {
	p.mustNotPoll()
	a := &Actual{p, actual}
	p.unjudged[a] = here()
	return a
}

// To asserts that the value matches. A description comes before the failure's message.
func (a *Actual) To(matcher types.GomegaMatcher, description ...string) {
	a.judge(matcher, true, description)
}

// NotTo asserts that the value does not match.
func (a *Actual) NotTo(matcher types.GomegaMatcher, description ...string) {
	a.judge(matcher, false, description)
}

func (a *Actual) judge(matcher types.GomegaMatcher, wanted bool, description []string) {
	p := a.play
	delete(p.unjudged, a)
	if expectation, isWritten := matcher.(*matchers.Expectation); isWritten {
		_, err := p.spec.check(part{Steps: p.steps, Expect: expectation.Written})
		p.mustBeRight(err)
	}
	matches, err := matcher.Match(a.actual)
	open, isOpen := errors.AsType[*matchers.InconclusiveError](err)
	if !isOpen {
		p.mustBeRight(err)
	}
	if err == nil && matches == wanted {
		p.record.Add(history.Event{Assertion: &history.Assertion{Place: here()}})
		return
	}
	failures := a.failures(matcher, wanted, open)
	if len(description) > 0 {
		failures[0].Message = strings.Join(description, " ") + ": " + failures[0].Message
	}
	p.fail(failures)
	a.excuseByLaterLag(matcher, failures)
	p.stop(nil)
}

// fail records the failures, and watches on for a moment.
func (p *Play) fail(failures []history.Failure) {
	p.record.Add(history.Event{Assertion: &history.Assertion{Place: here(), Failures: failures}})
	p.must(p.player.Settle())
}

// failures are worded as in a scenario file where the matcher is one of its expectations.
func (a *Actual) failures(matcher types.GomegaMatcher, wanted bool, open *matchers.InconclusiveError) (failures []history.Failure) {
	expectation, isWritten := matcher.(*matchers.Expectation)
	switch {
	case isWritten && len(expectation.Findings) > 0:
		for _, finding := range expectation.Findings {
			check, _, _ := strings.Cut(finding.Check, "/")
			failures = append(failures, history.Failure{Check: check, Message: finding.Message, Excuse: finding.Excuse})
		}
		return failures
	case isWritten:
		return []history.Failure{{Message: fmt.Sprintf("the history should not %s", expectation)}}
	case open != nil:
		return []history.Failure{{Message: open.Message, Excuse: open.Excuse}}
	case wanted:
		return []history.Failure{{Message: compact(matcher.FailureMessage(a.actual))}}
	}
	return []history.Failure{{Message: compact(matcher.NegatedFailureMessage(a.actual))}}
}

// compact puts a short message on one line, as a run's summary shows only the first, and Gomega's is "Expected".
func compact(message string) string {
	const short = 200
	if len(message) > short {
		return message
	}
	return strings.ReplaceAll(strings.ReplaceAll(message, "\n    ", " "), "\n", " ")
}

// excuseByLaterLag asks again about a history, since lag is reported only once it is over.
func (a *Actual) excuseByLaterLag(matcher types.GomegaMatcher, failures []history.Failure) {
	matched, isHistory := a.actual.(*history.History)
	if !isHistory {
		return
	}
	h, all := new(*matched), a.play.record.History.Events
	h.Events = slices.Clip(h.Events)
	for _, event := range all[min(len(h.Events), len(all)):] {
		if event.Lag != nil {
			h.Events = append(h.Events, event)
		}
	}
	_, err := matcher.Match(h)
	if open, isOpen := errors.AsType[*matchers.InconclusiveError](err); isOpen {
		for i := range failures {
			failures[i].Excuse = open.Excuse
		}
	}
}
