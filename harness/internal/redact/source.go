package redact

import (
	"bytes"
	"errors"
	"io"
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/scenario"
)

// withoutSecrets learns the values of a scenario's Secrets and the credentials that it writes inline, and returns its file without them.
func (s *Scope) withoutSecrets(of *scenario.Scenario, plays []*history.History) []byte {
	var values []string
	for _, manifest := range of.Manifests {
		values = slices.Concat(values, secretValues(manifest.Object), inlineCredentials(manifest.Object))
	}
	// A node's inputs show what a parameter has put into a URL or a header.
	for _, play := range plays {
		for _, event := range play.Events {
			if event.Change != nil && event.Change.Kind == history.KindWorkflow && bytes.Contains(of.Source, []byte("artifacts")) {
				values = append(values, inlineCredentials(event.Change.Patch)...)
			}
		}
	}
	slices.Sort(values)
	values = slices.Compact(values)
	if len(values) == 0 {
		return of.Source
	}
	// A set of their own tells them, and the values inside them, from the rest of the run's.
	own := new(Secrets).outside()
	for _, value := range values {
		s.conceal(value, true)
		own.conceal(value, true)
	}
	source, err := replacer(func(text string) string {
		return s.replaceValues(text, func(value string) bool { return own.sought[value] })
	}).inYAML(of.Source)
	if err != nil {
		return []byte("# Not saved, as it could not be searched for the values of its Secrets.\n")
	}
	return source
}

// replacer takes some values out of a text.
type replacer func(string) string

// inYAML replaces the values however a file spells them, and empties its Secrets of those too short to look for.
func (replace replacer) inYAML(text []byte) ([]byte, error) {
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
		changed = replace.hideNode(&document, false) || changed
		if err := encoder.Encode(&document); err != nil {
			return nil, err
		}
	}
	if !changed {
		return text, nil
	}
	err := encoder.Close()
	return hidden.Bytes(), err
}

// hideNode reports whether it changed anything. isSecret says that the node holds a Secret's values.
func (replace replacer) hideNode(node *yaml.Node, isSecret bool) bool {
	changed := replace.hideComments(node)
	if node.Kind == yaml.ScalarNode {
		hidden := replace(node.Value)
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
			changed = replace.hideComments(inner) || changed
			continue
		}
		holdsValues := head.Kind == "Secret" && slices.Contains(secretFields, node.Content[i-1].Value)
		changed = replace.hideNode(inner, isSecret || holdsValues) || changed
	}
	return changed
}

func (replace replacer) hideComments(node *yaml.Node) (changed bool) {
	for _, comment := range []*string{&node.HeadComment, &node.LineComment, &node.FootComment} {
		if hidden := replace(*comment); hidden != *comment {
			*comment, changed = hidden, true
		}
	}
	return changed
}
