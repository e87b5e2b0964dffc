// Package artifacts passes artifacts from one template to another. Only their locations travel.
package artifacts

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/artifact"
	"github.com/wfconform/wfconform/engine/internal/expression"
	"github.com/wfconform/wfconform/engine/internal/vars"
)

// Add lets from and fromExpression name each artifact as PREFIX.artifacts.NAME.
// The variable's value is its own tag. So it stays as it is in a text, and an expression can choose it, but no step's output can pass for a location.
func Add(values vars.Values, prefix string, artifacts api.Artifacts) {
	for _, a := range artifacts {
		name := prefix + ".artifacts." + a.Name
		values[name], values[name+vars.HiddenSuffix] = "{{"+name+"}}", vars.JSON(a)
	}
}

// AddPaths sets PREFIX.artifacts.NAME.path, with its tags replaced in scope.
func AddPaths(values vars.Values, prefix string, artifacts api.Artifacts, scope *vars.Scope) {
	for _, a := range artifacts {
		if a.Path != "" {
			values[prefix+".artifacts."+a.Name+".path"] = scope.SubstituteIfPossible(a.Path)
		}
	}
}

// errAbsent is the one error that optional excuses.
var errAbsent = errors.New("no such artifact was produced")

// Resolve gives arguments, or the outputs of a steps or DAG template, their locations. It leaves out an optional one that does not exist.
func Resolve(written api.Artifacts, scope *vars.Scope) (resolved api.Artifacts, _ error) {
	for _, a := range written {
		found, err := resolve(a, scope)
		switch {
		case err == nil && found.NamesContent():
			resolved = append(resolved, found)
		case err != nil && (!a.Optional || !errors.Is(err, errAbsent)):
			return nil, fmt.Errorf("artifact %q: %w", a.Name, err)
		}
	}
	return resolved, nil
}

func resolve(written api.Artifact, scope *vars.Scope) (api.Artifact, error) {
	from, code := written.From, written.FromExpression
	written.From, written.FromExpression = "", ""
	written, err := vars.SubstituteIn(scope, written)
	if err != nil || from+code == "" {
		return written, err
	}
	source, err := find(from, code, scope)
	if err == nil && written.SubPath != "" && source.NamesContent() {
		source.Location, err = source.Part(written.SubPath)
	}
	source.Name, source.GlobalName, source.Optional = written.Name, written.GlobalName, written.Optional || source.Optional
	return source, err
}

func find(from, code string, scope *vars.Scope) (found api.Artifact, err error) {
	name := untagged(from)
	if inner, ok := strings.CutPrefix(name, "="); ok {
		code = inner
	}
	if code != "" {
		name, err = choose(code, scope)
	} else {
		name, err = scope.Substitute(name)
	}
	if err != nil {
		return found, err
	}
	record, ok := scope.Lookup(name + vars.HiddenSuffix)
	if !ok {
		return found, fmt.Errorf("unable to resolve {{%s}}: %w", name, errAbsent)
	}
	return found, json.Unmarshal([]byte(record), &found)
}

// choose returns the name of the artifact that an expression gives.
func choose(code string, scope *vars.Scope) (string, error) {
	code, err := scope.Substitute(code)
	if err == nil {
		err = expression.CheckSyntax(code)
	}
	if err != nil {
		return "", fmt.Errorf("fromExpression: %w", err)
	}
	value, err := scope.Eval(code)
	if err != nil {
		return "", fmt.Errorf("%w: %s", errAbsent, err.Error())
	}
	if tag, _ := value.(string); strings.HasPrefix(tag, "{{") {
		return untagged(tag), nil
	}
	return "", fmt.Errorf("fromExpression '%s' does not give an artifact", code)
}

func untagged(tag string) string {
	return strings.TrimSpace(strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(tag), "{{"), "}}"))
}

// Bind gives each input of a template its location: the argument's, or else its own. An optional one may stay without.
// Where and how it is put down is always the template's to say.
func Bind(t *api.Template, arguments api.Artifacts, scope *vars.Scope) (bound api.Artifacts, _ error) {
	for _, input := range t.Inputs.Artifacts {
		argument := arguments.Get(input.Name)
		given := argument != nil && argument.NamesContent()
		if given {
			input.Location = artifact.Location{}
		} else if t.ArchiveLocation.IsComplete() && input.NamesContent() {
			input.Location = input.InRepository(t.ArchiveLocation)
		}
		name := input.Name
		input, err := vars.SubstituteIn(scope, input)
		if err != nil {
			return nil, fmt.Errorf("inputs.artifacts.%s: %w", name, err)
		}
		if given {
			input.Location, input.Archive, input.Optional = argument.Location, argument.Archive, input.Optional || argument.Optional
			if own, err := vars.SubstituteIn(scope, input.Location); err == nil { // Raw data may be another step's output.
				input.Location = own
			}
		}
		if !input.NamesContent() && !input.Optional {
			return nil, fmt.Errorf("inputs.artifacts.%s was not supplied", name)
		}
		bound = append(bound, input)
	}
	return bound, nil
}
