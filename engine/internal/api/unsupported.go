package api

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// UnsupportedError names fields that are set but that the engine does not implement or know.
type UnsupportedError struct {
	// Fields are paths such as spec.templates[0].plugin.
	Fields []string
}

// respelt has the fields that the newest line of the API has dropped, each with what took its place.
var respelt = []struct {
	path      *regexp.Regexp
	successor string
}{
	{regexp.MustCompile(`spec\.podPriority$`), "podPriorityClassName"},
}

func (e *UnsupportedError) Error() string {
	fields := slices.Clone(e.Fields)
	for i, field := range e.Fields {
		for _, old := range respelt {
			if old.path.MatchString(field) {
				fields[i] += " (Argo 4.0 replaced it with " + old.successor + ")"
			}
		}
	}
	return "the reference engine does not implement " + strings.Join(fields, ", ")
}

// DecodeSpec is [Decode], except that an unsupported field is no error. It is listed in its template, or else in the spec.
func DecodeSpec(raw json.RawMessage, path string) (*Spec, error) {
	spec, fields, err := decodeKnown[Spec](raw, path)
	for _, field := range fields {
		var i int
		if _, err := fmt.Sscanf(strings.TrimPrefix(field, path), ".templates[%d].", &i); err == nil && 0 <= i && i < len(spec.Templates) {
			spec.Templates[i].Unsupported = append(spec.Templates[i].Unsupported, field)
		} else {
			spec.Unsupported = append(spec.Unsupported, field)
		}
	}
	return spec, err
}

// DecodeTemplate is [DecodeSpec] for one template.
func DecodeTemplate(raw json.RawMessage, path string) (*Template, error) {
	template, fields, err := decodeKnown[Template](raw, path)
	if err == nil {
		template.Unsupported = fields
	}
	return template, err
}

func decodeKnown[T any](raw json.RawMessage, path string) (_ *T, unsupported []string, _ error) {
	value, err := Decode[T](raw, path)
	if rest, ok := errors.AsType[*UnsupportedError](err); ok {
		return value, rest.Fields, nil
	}
	return value, nil, err
}
