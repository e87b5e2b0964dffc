package redact

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/wfconform/wfconform/internal/yamldoc"
)

// Strings returns a copy of decoded JSON with every string value changed. Keys stay, as they are its structure.
func Strings(value any, change func(string) string) any {
	switch value := value.(type) {
	case string:
		return change(value)
	case []any:
		changed := make([]any, len(value))
		for i, element := range value {
			changed[i] = Strings(element, change)
		}
		return changed
	case map[string]any:
		changed := make(map[string]any, len(value))
		for key, inner := range value {
			changed[key] = Strings(inner, change)
		}
		return changed
	}
	return value
}

// JSONLines replaces secrets in the strings of a JSON value a line, and leaves its numbers and keys alone.
func (s *Secrets) JSONLines(data []byte) []byte {
	if s.Replace(string(data)) == string(data) {
		return data
	}
	var hidden bytes.Buffer
	encoder := json.NewEncoder(&hidden)
	encoder.SetEscapeHTML(false)
	for line := range bytes.Lines(data) {
		var value any
		decoder := json.NewDecoder(bytes.NewReader(line))
		decoder.UseNumber()
		if replaced := s.Replace(string(line)); replaced == string(line) || decoder.Decode(&value) != nil || encoder.Encode(Strings(value, s.Replace)) != nil {
			hidden.WriteString(replaced)
		}
	}
	return hidden.Bytes()
}

// YAML replaces secrets however a file spells them, and empties its Secrets of values too short to look for.
// A file with none stays as it is, byte for byte.
func (s *Secrets) YAML(data []byte) ([]byte, error) {
	text, err := yamldoc.Text("the file", data)
	if err != nil {
		return nil, err
	}
	var hidden bytes.Buffer
	decoder, encoder, changed := yaml.NewDecoder(bytes.NewReader(text)), yaml.NewEncoder(&hidden), false
	encoder.SetIndent(2)
	for {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		changed = s.hideNode(&document, false) || changed
		if err := encoder.Encode(&document); err != nil {
			return nil, err
		}
	}
	if !changed {
		return data, nil
	}
	err = encoder.Close()
	return hidden.Bytes(), err
}

// hideNode reports whether it changed anything. isSecret says that the node holds a Secret's values.
func (s *Secrets) hideNode(node *yaml.Node, isSecret bool) bool {
	changed := s.hideComments(node)
	if node.Kind == yaml.ScalarNode {
		hidden := s.Replace(node.Value)
		if isSecret && hidden == node.Value {
			hidden = "redacted"
		}
		if hidden != node.Value {
			node.Value, node.Tag, changed = hidden, "!!str", true
		}
	}
	var head struct{ Kind string }
	if node.Kind == yaml.MappingNode {
		_ = node.Decode(&head) // What has no such kind is no Secret.
	}
	for i, inner := range node.Content {
		if node.Kind == yaml.MappingNode && i%2 == 0 {
			changed = s.hideComments(inner) || changed
			continue
		}
		holdsValues := head.Kind == "Secret" && slices.Contains(secretFields, node.Content[i-1].Value)
		changed = s.hideNode(inner, isSecret || holdsValues) || changed
	}
	return changed
}

func (s *Secrets) hideComments(node *yaml.Node) (changed bool) {
	for _, comment := range []*string{&node.HeadComment, &node.LineComment, &node.FootComment} {
		if hidden := s.Replace(*comment); hidden != *comment {
			*comment, changed = hidden, true
		}
	}
	return changed
}
