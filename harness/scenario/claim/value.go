package claim

import (
	"reflect"
	"slices"

	"github.com/expr-lang/expr/ast"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/format/schema"
	"github.com/wfconform/wfconform/harness/scenario/tree"
)

// value is what is known of an expression without running it.
type value struct {
	// shape is nil if unknown.
	shape *schema.Shape
	// field is the name by which it was reached, and choices are all that such a field can hold, if they are few.
	field   string
	choices []string
	// literals are the values that the claim gives it, or gives its items.
	literals []ast.Node
	// byAlias is set for `workflows`.
	byAlias bool
}

func (v value) item() value {
	if v.shape != nil {
		v.shape = v.shape.Element
	}
	v.byAlias = false
	return v
}

func (v value) list() value {
	v.shape = &schema.Shape{Form: schema.List, Element: v.shape}
	return v
}

// or is the value of `v ?? fallback`.
func (v value) or(fallback value) value {
	switch {
	case v.shape == nil:
		return value{}
	case fallback.field != "" && !slices.Equal(v.choices, fallback.choices):
		v.choices = nil
	case v.choices != nil:
		v.choices = slices.Concat(v.choices, fallback.texts())
	}
	if slices.ContainsFunc(fallback.literals, func(literal ast.Node) bool { return v.misfit(literal) != "" }) && v.shape.Element == nil {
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

func choicesOf(owner *schema.Shape, field string) []string {
	switch owner.Name + "." + field {
	case "workflow.Node.phase":
		return tree.Phases()
	case "workflow.Node.type":
		return tree.Types()
	case "workflow.Status.phase":
		return []string{"Pending", "Running", "Succeeded", "Failed", "Error"}
	case "v1.PodStatus.phase":
		return []string{"Pending", "Running", "Succeeded", "Failed", "Unknown"}
	case "workflow.Condition.status", "v1.PodCondition.status":
		return []string{"True", "False", "Unknown"}
	}
	return nil
}

// misfit says what sort of value the field has, if the literal is of another.
func (v value) misfit(literal ast.Node) string {
	held := v.shape
	for held != nil && held.Element != nil {
		held = held.Element
	}
	if held == nil || held.Type == nil || held.Form == schema.Any || v.field == "" {
		return ""
	}
	_, isText := literal.(*ast.StringNode)
	_, isTruth := literal.(*ast.BoolNode)
	switch kind := held.Type.Kind(); {
	case kind == reflect.String && !isText:
		return "text"
	case kind == reflect.Bool && !isTruth:
		return "true or false"
	case reflect.Zero(held.Type).CanInt() && (isText || isTruth):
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
