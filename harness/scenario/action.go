package scenario

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/harness/history"
)

// UserAction is something done through the engine's own client.
type UserAction struct {
	Subject
	Parameters        map[string]string `json:"parameters,omitzero"`
	NodeSelector      string            `json:"nodeSelector,omitzero"`
	Message           string            `json:"message,omitzero"`
	RestartSuccessful bool              `json:"restartSuccessful,omitzero"`
	Memoized          bool              `json:"memoized,omitzero"`
	// Copy is the alias of the Workflow that a resubmit makes. Default: copy.
	Copy string `json:"copy,omitzero"`
	// Refused says that the client must say no.
	Refused bool `json:"refused,omitzero"`
}

// Option is an option of a user action, which a target turns into arguments.
type Option struct{ Name, Value string }

// VerbOptions lists the user actions, each with the options that it takes.
func VerbOptions() map[string][]string {
	return map[string][]string{
		history.VerbRetry: {"parameters", "nodeSelector", "restartSuccessful"},
		"resubmit":        {"parameters", "memoized"},
		"stop":            {"nodeSelector", "message"},
		"terminate":       nil,
		"suspend":         nil,
		"resume":          {"nodeSelector"},
	}
}

// CopyAlias is Copy with its default applied.
func (a *UserAction) CopyAlias() string { return cmp.Or(a.Copy, "copy") }

// Options lists the options that are set, one for each parameter.
func (a *UserAction) Options() []Option {
	var options []Option
	add := func(isSet bool, name, value string) {
		if isSet {
			options = append(options, Option{name, value})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(a.Parameters)) {
		add(true, "parameters", name+"="+a.Parameters[name])
	}
	add(a.NodeSelector != "", "nodeSelector", a.NodeSelector)
	add(a.Message != "", "message", a.Message)
	add(a.RestartSuccessful, "restartSuccessful", "")
	add(a.Memoized, "memoized", "")
	return options
}

// Describe tells the action in words.
func (a *UserAction) Describe(verb string) string {
	words := []string{verb, "$" + a.Alias()}
	for _, option := range a.Options() {
		words = append(words, strings.TrimSpace(option.Name+" "+option.Value))
	}
	return strings.Join(words, " ")
}

// UserAction returns the step's user action and its verb, or nil.
func (s Step) UserAction() (string, *UserAction) {
	for verb, action := range s.userActions() {
		if action != nil {
			return verb, action
		}
	}
	return "", nil
}

func (s Step) userActions() map[string]*UserAction {
	return map[string]*UserAction{
		history.VerbRetry: s.Retry, "resubmit": s.Resubmit, "stop": s.Stop,
		"terminate": s.Terminate, "suspend": s.Suspend, "resume": s.Resume,
	}
}
