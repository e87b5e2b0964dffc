package spec

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/scenario/timing"
)

// undeclared are the kinds of step that every spec may take. The last three only follow a fault that is declared.
var undeclared = []string{"submit", "delete", "await", "wait", "finish", "lift", "deliver", "startEngine"}

// take checks and takes the step that a scenario file would write as `kind: {fields}`.
func (p *Play) take(kind string, written fields, options []Option) scenario.Step {
	p.mustNotPoll()
	p.steps = append(p.steps, fields{kind: apply(options, written)})
	checked, err := p.spec.check(part{Steps: p.steps})
	p.mustBeRight(err)
	step := checked.Steps[len(p.steps)-1]
	if !slices.Contains(undeclared, kind) {
		p.mustUse(kind)
	}
	if _, action := step.UserAction(); action != nil {
		for _, option := range action.Options() {
			p.mustUse(kind + "." + option.Name)
		}
	}
	if alias := awaitedBy(step, written); alias != "" {
		p.workflow(alias)
	}
	p.must(p.player.Take(step))
	return step
}

// awaitedBy is the alias of the Workflow that a step would wait for in vain if it were not submitted, or "".
func awaitedBy(step scenario.Step, written fields) string {
	var point timing.Point
	switch node, hasNode := written["node"].(string); {
	case step.Wait != nil:
		point = step.Wait.Until.From
	case step.Await != nil && step.Await.Event != nil:
		point = step.Await.Event.From
	case step.Await != nil, hasNode && step.WriteFault == nil:
		return replay.AliasIn(node, aliasIn(written))
	}
	if point.IsMark() || point.IsOfFault() {
		return ""
	}
	return point.Alias(aliasIn(written))
}

func aliasIn(written fields) string {
	alias, _ := written["workflow"].(string)
	return scenario.Subject{Workflow: alias}.Alias()
}

func (p *Play) mustUse(name string) {
	if !slices.ContainsFunc(p.spec.given.Uses, func(use string) bool { return use == name || strings.HasPrefix(use, name+".") }) {
		p.mustBeRight(fmt.Errorf("add %q to Given.Uses, so that the spec is skipped where that cannot be had", name))
	}
}

func (p *Play) mustNotPoll() {
	if p.polling {
		p.mustBeRight(errors.New("the condition of Eventually may only read"))
	}
}
