package terminal

import (
	"errors"
	"io"
	"strings"

	"go.yaml.in/yaml/v3"
)

// InertYAML is Inert for YAML, whose values it keeps: it puts between double quotes those that need an escape.
func InertYAML(text string) (string, error) {
	if Inert(text) == text {
		return text, nil
	}
	var quoted strings.Builder
	decoder, encoder := yaml.NewDecoder(strings.NewReader(text)), yaml.NewEncoder(&quoted)
	encoder.SetIndent(2)
	for {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return "", err
		}
		quote(&document)
		if err := encoder.Encode(&document); err != nil {
			return "", err
		}
	}
	err := encoder.Close()
	return Inert(quoted.String()), err
}

func quote(node *yaml.Node) {
	if node.Kind == yaml.ScalarNode && Inert(node.Value) != node.Value {
		node.Style = yaml.DoubleQuotedStyle
	}
	for _, inner := range node.Content {
		quote(inner)
	}
}
