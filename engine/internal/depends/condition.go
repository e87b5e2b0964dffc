package depends

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/engine/internal/api"
)

// Outcome is how a task ended.
type Outcome struct {
	Phase api.Phase
	// Daemoned says that it is a daemon that is ready.
	Daemoned bool
	// Instances are the phases of a looped task's instances.
	Instances []api.Phase
}

// Condition says whether a task runs, given how each of its dependencies ended.
type Condition func(outcome func(task string) Outcome) bool

// mostTokens keeps the parser's stack from overflowing, which would end the whole controller.
const mostTokens = 200_000

// spacedOut puts spaces around each operator.
var spacedOut = strings.NewReplacer("(", " ( ", ")", " ) ", "==", " == ", "!=", " != ", "!", " ! ", "&&", " && ", "||", " || ")

// parser reads a depends expression by recursive descent.
type parser struct {
	tokens []string
	// tasks collects the names that the expression mentions.
	tasks []string
	graph *Graph
}

func (p *parser) parse(text string) (Condition, error) {
	p.tokens = strings.Fields(spacedOut.Replace(text))
	if len(p.tokens) == 0 {
		return func(func(string) Outcome) bool { return true }, nil
	}
	if len(p.tokens) > mostTokens {
		return nil, fmt.Errorf("the limit is %d names and operators", mostTokens)
	}
	condition, err := p.either()
	if err == nil && len(p.tokens) > 0 {
		err = fmt.Errorf("unexpected '%s'", p.tokens[0])
	}
	return condition, err
}

func (p *parser) accept(token string) bool {
	if len(p.tokens) == 0 || p.tokens[0] != token {
		return false
	}
	p.tokens = p.tokens[1:]
	return true
}

func (p *parser) either() (Condition, error) {
	left, err := p.both()
	if err != nil || !p.accept("||") {
		return left, err
	}
	right, err := p.either()
	return func(o func(string) Outcome) bool { return left(o) || right(o) }, err
}

func (p *parser) both() (Condition, error) {
	left, err := p.comparison()
	if err != nil || !p.accept("&&") {
		return left, err
	}
	right, err := p.both()
	return func(o func(string) Outcome) bool { return left(o) && right(o) }, err
}

func (p *parser) comparison() (Condition, error) {
	left, err := p.operand()
	same := p.accept("==")
	if err != nil || !same && !p.accept("!=") {
		return left, err
	}
	right, err := p.comparison()
	return func(o func(string) Outcome) bool { return (left(o) == right(o)) == same }, err
}

func (p *parser) operand() (Condition, error) {
	switch {
	case p.accept("!"):
		inner, err := p.operand()
		return func(o func(string) Outcome) bool { return !inner(o) }, err
	case p.accept("("):
		inner, err := p.either()
		if err == nil && !p.accept(")") {
			err = errors.New("missing ')'")
		}
		return inner, err
	case len(p.tokens) == 0:
		return nil, errors.New("missing task name")
	}
	task, result, _ := strings.Cut(p.tokens[0], ".")
	p.tokens, p.tasks = p.tokens[1:], append(p.tasks, task)
	other := p.graph.Task(task)
	if other == nil {
		return nil, fmt.Errorf("dependency '%s' not defined", task)
	}
	matches := matcher(result, other.ContinueOn)
	if matches == nil {
		return nil, fmt.Errorf("task result '%s' for task '%s' is invalid", result, task)
	}
	if (result == "AnySucceeded" || result == "AllFailed") && !other.Loops() {
		return nil, fmt.Errorf("%s is about a loop, and task '%s' has none", result, task)
	}
	return func(o func(string) Outcome) bool { return matches(o(task)) }, nil
}

func matcher(result string, continueOn *api.ContinueOn) func(Outcome) bool {
	switch result {
	case "":
		return func(o Outcome) bool {
			return o.Phase == api.Succeeded || o.Phase == api.Skipped || o.Daemoned || continueOn.Tolerates(o.Phase)
		}
	case "Succeeded", "Failed", "Skipped", "Omitted":
		return func(o Outcome) bool { return o.Phase == api.Phase(result) }
	case "Errored":
		return func(o Outcome) bool { return o.Phase == api.Error }
	case "Daemoned":
		return func(o Outcome) bool { return o.Daemoned }
	case "AnySucceeded":
		return func(o Outcome) bool { return slices.Contains(o.Instances, api.Succeeded) }
	case "AllFailed":
		return func(o Outcome) bool {
			return len(o.Instances) > 0 && !slices.ContainsFunc(o.Instances, func(p api.Phase) bool { return p != api.Failed })
		}
	}
	return nil
}
