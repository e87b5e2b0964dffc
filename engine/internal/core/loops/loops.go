// Package loops turns a step or task into its instances, and gathers their outputs.
package loops

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/tree"
	"github.com/wfconform/wfconform/engine/internal/vars"
)

// Instance is one run of a step: the step itself, or one item of its loop.
type Instance struct {
	// Written is the step as the template has it.
	Written *api.Step
	// Name is the step's name, followed in a loop by (index:item).
	Name  string
	Scope *vars.Scope
}

// Whole returns a step as one instance, whether or not it loops.
func Whole(step *api.Step, scope *vars.Scope) Instance { return Instance{step, step.Name, scope} }

// ChosenByItem reports whether the instance is of a list that an earlier step gave, and runs only thanks to its item:
// in the scope around the loop, its condition is false.
func (in Instance) ChosenByItem(outer *vars.Scope) bool {
	step := in.Written
	return step.When != "" && len(vars.Siblings(step.WithParam+" "+vars.JSON(step.WithSequence))) > 0 &&
		isRuledOut(step, outer) && !isRuledOut(step, in.Scope)
}

// ReadsEscapedField reports whether the step refers to a field of its item that is a text which JSON would escape.
func (in Instance) ReadsEscapedField() bool {
	var fields map[string]any
	if item, _ := in.Scope.Lookup("item"); !strings.Contains(item, `\`) || json.Unmarshal([]byte(item), &fields) != nil {
		return false
	}
	for key, field := range fields {
		if text, ok := field.(string); ok && itemLabel(text) != text && vars.Mentions(in.Written.When+vars.JSON(in.Written.Arguments), "item", key) {
			return true
		}
	}
	return false
}

// ReadsEscapedItem reports whether the step refers to its item, and that is a text which JSON would escape.
func (in Instance) ReadsEscapedItem() bool {
	item, _ := in.Scope.Lookup("item")
	return strings.Contains(in.Name, `\`) && strings.HasSuffix(in.Name, ":"+noParentheses.Replace(itemLabel(item))+")") &&
		vars.Refers(in.Written.When+vars.JSON(in.Written.Arguments), "item")
}

// MixesItem reports whether one expression of the step reads both its item and another variable.
func MixesItem(step *api.Step) bool {
	return slices.ContainsFunc(strings.Split(step.When+vars.JSON(step.Arguments), "{{=")[1:], func(rest string) bool {
		code, _, _ := strings.Cut(rest, "}}")
		return slices.ContainsFunc([]string{"workflow", "inputs", "steps", "tasks"}, func(root string) bool { return vars.Mentions(code, "item", root) })
	})
}

var noParentheses = strings.NewReplacer("(", "", ")", "")

// Expand returns the instances of a step. An empty loop has none.
func Expand(step *api.Step, scope *vars.Scope) ([]Instance, error) {
	if !step.Loops() {
		return []Instance{Whole(step, scope)}, nil
	}
	items, err := loopItems(step, scope)
	if err != nil {
		if !slices.ContainsFunc(vars.Tags(step.When), isItem) && isRuledOut(step, scope) {
			return nil, nil // a step that will not run needs no items
		}
		return nil, err
	}
	instances := make([]Instance, len(items))
	for i, item := range items {
		values, label := describeItem(item)
		instances[i] = Instance{Written: step, Name: fmt.Sprintf("%s(%d:%s)", step.Name, i, noParentheses.Replace(label)), Scope: scope.With(values)}
	}
	return instances, checkTags(step, scope, instances)
}

// checkTags fails a loop in which a tag would stay as it is written, such as that of a field which an item lacks.
// It spares the items that are skipped only if the condition is false before any item is put in.
func checkTags(step *api.Step, outer *vars.Scope, instances []Instance) error {
	tags := slices.DeleteFunc(vars.Tags(step.When+vars.JSON(step.Arguments)+vars.JSON(step.TemplateRef)), func(tag string) bool {
		_, isSibling := vars.ParseSibling(tag) // these have their own defaults and errors
		return isSibling || strings.HasPrefix(tag, "workflow.outputs.artifacts.")
	})
	for _, in := range instances {
		for _, tag := range tags {
			if _, ok := in.Scope.Lookup(tag); ok {
				continue
			}
			if slices.Contains(vars.Tags(step.When), tag) || !isRuledOut(step, outer) || !isRuledOut(step, in.Scope) {
				return fmt.Errorf("%s: failed to resolve {{%s}}", in.Name, tag)
			}
		}
	}
	return nil
}

// CheckItems fails arguments that ask a loop for an item that it cannot give, as those of a hook on a whole looped task do.
func (in Instance) CheckItems(arguments api.Arguments) error {
	if in.Written == nil || !in.Written.Loops() {
		return nil
	}
	for _, tag := range vars.Tags(vars.JSON(arguments)) {
		if _, ok := in.Scope.Lookup(tag); !ok && isItem(tag) {
			return fmt.Errorf("%s: failed to resolve {{%s}}", in.Name, tag)
		}
	}
	return nil
}

// Condition evaluates a step's when, and returns its text with the tags replaced.
func Condition(step *api.Step, scope *vars.Scope) (text string, holds bool, err error) {
	if text, err = scope.Substitute(step.When); err != nil {
		return "", false, err
	}
	holds, err = vars.When(text)
	return text, holds, err
}

// isRuledOut reports whether a step's when can be evaluated, and is false.
func isRuledOut(step *api.Step, scope *vars.Scope) bool {
	_, holds, err := Condition(step, scope)
	return err == nil && !holds
}

func isItem(tag string) bool { return tag == "item" || strings.HasPrefix(tag, "item.") }

func loopItems(step *api.Step, scope *vars.Scope) ([]any, error) {
	if step.WithSequence != nil {
		sequence, err := vars.SubstituteIn(scope, *step.WithSequence)
		if err != nil {
			return nil, err
		}
		return sequenceItems(sequence)
	}
	list, err := scope.Substitute(step.WithParam)
	if len(step.WithItems) > 0 {
		var items []json.RawMessage
		items, err = vars.SubstituteIn(scope, step.WithItems)
		list = vars.JSON(items)
	}
	if err != nil {
		return nil, err
	}
	var items []any
	decoder := json.NewDecoder(strings.NewReader(list))
	decoder.UseNumber()
	if err = decoder.Decode(&items); err == nil && !json.Valid([]byte(list)) {
		err = errors.New("text follows the list")
	}
	if err != nil {
		return nil, fmt.Errorf("withParam value could not be parsed as a JSON list: %s: %w", strings.TrimSpace(list), err)
	}
	return items, nil
}

func sequenceItems(s api.Sequence) ([]any, error) {
	if s.End == "" && s.Count == "" {
		return nil, errors.New("neither end nor count was specified in withSequence")
	}
	start, startErr := strconv.ParseInt(string(cmp.Or(s.Start, "0")), 10, 48)
	bound, boundErr := strconv.ParseInt(string(cmp.Or(s.End, s.Count)), 10, 48)
	if err := cmp.Or(startErr, boundErr); err != nil {
		return nil, fmt.Errorf("withSequence: %w", err)
	}
	end := bound
	if s.End == "" && bound == 0 {
		return nil, nil
	} else if s.End == "" { // so a negative count runs downwards
		end = start + bound - 1
	}
	count, direction := max(end-start, start-end)+1, int64(cmp.Compare(end, start))
	if count > tree.MaxNodes {
		return nil, fmt.Errorf("withSequence may have %d items, not %d", tree.MaxNodes, count)
	}
	items := make([]any, count)
	for i := range count {
		items[i] = fmt.Sprintf(cmp.Or(s.Format, "%d"), start+i*direction)
	}
	return items, nil
}

// describeItem returns an item's variables, and how it is written in a node's name.
func describeItem(item any) (vars.Values, string) {
	values := vars.Values{"item": vars.EscapedJSON(item)}
	var parts []string
	switch item := item.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(item)) {
			values["item."+key] = itemText(item[key])
			parts = append(parts, key+":"+itemLabel(item[key]))
		}
		slices.Sort(parts)
		return values, strings.Join(parts, ",")
	case []any:
		for _, element := range item {
			parts = append(parts, itemLabel(element))
		}
		return values, "[" + strings.Join(parts, " ") + "]"
	}
	return vars.Values{"item": itemText(item)}, itemLabel(item)
}

func itemText(item any) string {
	if text, ok := item.(string); ok {
		return text
	}
	return vars.JSON(item)
}

// itemLabel is an item's JSON, without the quotes of a string.
func itemLabel(item any) string {
	label := vars.JSON(item)
	if label[0] == '"' {
		return label[1 : len(label)-1]
	}
	return label
}
