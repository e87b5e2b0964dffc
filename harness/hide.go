package harness

import (
	"bytes"
	"slices"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/internal/redact"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/results"
	"github.com/wfconform/wfconform/harness/scenario"
)

// Result is what became of a scenario, without the secrets that were known when it ended.
type Result struct {
	*results.Result
	withSecrets *results.Result
	// scope is the one in which it was hidden.
	scope *redact.Scope
}

// HideAgain returns a result without the secrets that later plays have shown as well. Use it for what is saved,
// as one play may show in an object a value that another shows only in a message.
func (d *Driver) HideAgain(result *Result) *results.Result {
	if result.scope.Outdated() {
		result = d.hide(result.withSecrets)
	}
	return result.Result
}

// Hide takes the installation's values out of a text.
func (d *Driver) Hide(text string) string { return d.secrets.Replace(text) }

// hide keeps the verdict. Where it can, it tells it in the words that judging the hidden plays gives.
func (d *Driver) hide(played *results.Result) *Result {
	var histories []*history.History
	for _, play := range played.Plays {
		histories = append(histories, play.History)
	}
	o, scope := d.environment.options, d.secrets.In(played.Scenario, histories...)
	hidden := hidePlays(played, scope)
	hidden.Conclude(o.Repeat)
	again := *hidden
	again.Plays = slices.Clone(hidden.Plays)
	if again.Scenario = withSource(played.Scenario, scope.Source()); again.Scenario != nil {
		again.JudgeAgain(judge.Options{Strict: o.Strict}, o.Repeat)
	}
	hidden.NeedsSecret = len(hidden.Plays) > 0 && (again.Scenario == nil || !sameVerdict(&again, hidden))
	if again.Scenario != nil && !hidden.NeedsSecret {
		hidden = &again
	} else {
		hidden.Explanation = scope.Replace(hidden.Explanation)
	}
	if played.Known != nil {
		hidden.Known = new(*played.Known)
		hidden.Known.Reason, hidden.Known.Issue = scope.Replace(played.Known.Reason), scope.Replace(played.Known.Issue)
	}
	return &Result{hidden, played, scope}
}

func hidePlays(played *results.Result, scope *redact.Scope) *results.Result {
	hidden := &results.Result{
		Scenario: new(*played.Scenario), Digest: format.Digest(played.Scenario.Source), Known: played.Known,
		Unplayed: hideVerdict(played.Unplayed, scope.Replace),
	}
	hidden.Scenario.Source, hidden.Scenario.Title = scope.Source(), scope.Replace(played.Scenario.Title)
	for _, play := range played.Plays {
		play.History, play.Logs = scope.History(play.History), scope.Logs(play.Logs)
		play.Verdict = hideVerdict(play.Verdict, scope.Replace)
		hidden.Plays = append(hidden.Plays, play)
	}
	return hidden
}

// withSource is the scenario as a reader of its saved file gets it, or nil if that no longer parses.
func withSource(s *scenario.Scenario, source []byte) *scenario.Scenario {
	if bytes.Equal(s.Source, source) {
		return s
	}
	saved, err := scenario.Parse(s.ID, s.ID, source)
	if err != nil {
		return nil
	}
	saved.InCore = s.InCore
	return saved
}

func hideVerdict(v judge.Verdict, hide func(string) string) judge.Verdict {
	v.Reason, v.Findings, v.Seen = hide(v.Reason), slices.Clone(v.Findings), slices.Clone(v.Seen)
	for i, finding := range v.Findings {
		v.Findings[i].Message, v.Findings[i].Excuse = hide(finding.Message), hide(finding.Excuse)
	}
	for i, seen := range v.Seen {
		v.Seen[i] = hide(seen)
	}
	if v.Obstacle != nil {
		v.Obstacle = new(*v.Obstacle)
		v.Obstacle.Cause = hide(v.Obstacle.Cause)
	}
	return v
}

func sameVerdict(a, b *results.Result) bool {
	first, second := a.Verdict(), b.Verdict()
	return first.Outcome == second.Outcome && a.Expected() == b.Expected() && slices.Equal(first.Seen, second.Seen) &&
		slices.EqualFunc(first.Findings, second.Findings, func(a, b judge.Finding) bool { return a.Check == b.Check && (a.Excuse == "") == (b.Excuse == "") }) &&
		slices.EqualFunc(a.Plays, b.Plays, func(a, b results.Play) bool { return a.Verdict.Outcome == b.Verdict.Outcome })
}

// hiddenError keeps its cause for errors.Is and errors.As.
type hiddenError struct {
	text  string
	cause error
}

func (e hiddenError) Error() string { return e.text }
func (e hiddenError) Unwrap() error { return e.cause }

func (d *Driver) hideError(err error) error {
	if err == nil {
		return nil
	}
	return hiddenError{d.Hide(err.Error()), err}
}
