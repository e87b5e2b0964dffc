package claim

import (
	"slices"

	"github.com/expr-lang/expr/ast"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/format/schema"
	"github.com/wfconform/wfconform/harness/scenario/tree"
)

// value is what is known of an expression without running it.
type value struct {
	// schema is zero if unknown.
	schema schema.Schema
	// field is the name by which it was reached, and choices are all that such a field can hold, if they are few.
	field   string
	choices []string
	// literals are the values that the claim gives it, or gives its items.
	literals []ast.Node
	// byAlias is set for `workflows`.
	byAlias bool
}

func (v value) item() value {
	v.schema, v.byAlias = v.schema.Element(), false
	return v
}

func (v value) list() value {
	v.schema = schema.ListOf(v.schema)
	return v
}

// or is the value of `v ?? fallback`.
func (v value) or(fallback value) value {
	switch {
	case v.schema.IsZero():
		return value{}
	case fallback.field != "" && !slices.Equal(v.choices, fallback.choices):
		v.choices = nil
	case v.choices != nil:
		v.choices = slices.Concat(v.choices, fallback.texts())
	}
	if slices.ContainsFunc(fallback.literals, func(literal ast.Node) bool { return v.misfit(literal) != "" }) && v.schema.Element().IsZero() {
		return value{}
	}
	return v
}

func (v value) texts() []string {
	var texts []string
	for _, literal := range v.literals {
		if text, isText := literal.(*ast.StringNode); isText {
			texts = append(texts, text.Value)
		}
	}
	return texts
}

func choicesOf(owner schema.Schema, field string) []string {
	switch owner.Name() + "." + field {
	case "Node.phase":
		return tree.Phases()
	case "Node.type":
		return tree.Types()
	case "Status.phase":
		return []string{"Pending", "Running", "Succeeded", "Failed", "Error"}
	case "core.v1.PodStatus.phase":
		return []string{"Pending", "Running", "Succeeded", "Failed", "Unknown"}
	case "Condition.status", "core.v1.PodCondition.status":
		return []string{"True", "False", "Unknown"}
	}
	return nil
}

// misfit says what sort of value the field has, if the literal is of another.
func (v value) misfit(literal ast.Node) string {
	held := v.schema
	for !held.Element().IsZero() {
		held = held.Element()
	}
	if v.field == "" {
		return ""
	}
	_, isText := literal.(*ast.StringNode)
	_, isTruth := literal.(*ast.BoolNode)
	switch name := held.Name(); {
	case name == schema.Text && !isText:
		return "text"
	case name == schema.Boolean && !isTruth:
		return "true or false"
	case name == schema.Integer && (isText || isTruth):
		return "a number"
	}
	return ""
}

// compare finds the literals that a field can never equal.
func (i *inspector) compare(field, with value) {
	for _, literal := range with.literals {
		if sort := field.misfit(literal); sort != "" {
			i.slip(field.field, "%s is %s, and so never equals %s", field.field, sort, literal)
		}
	}
	for _, text := range with.texts() {
		if field.choices != nil && text != "" && !slices.Contains(field.choices, text) {
			i.slip(text, "%s is never %q%s", field.field, text, format.Suggest(text, field.choices))
		}
	}
}
