package format

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"
)

// From makes an editable document of a Go value, as it is in JSON.
func From(value any) (Document, error) {
	text, err := json.Marshal(value)
	if err != nil {
		return Document{}, err
	}
	return Record{text: text}.document().Editable(), nil
}

// Comment is what stands around an entry of a mapping. Its lines may hold any text.
type Comment struct {
	Above, Below []string
	Beside       string
}

// Annotate writes a comment at a key of an editable mapping, if it has that key.
func (d Document) Annotate(key string, comment Comment) {
	if i := slices.Index(d.Keys(), key); i >= 0 {
		key, value := d.node.Content[2*i], d.node.Content[2*i+1]
		key.HeadComment, key.FootComment = commentOf(comment.Above...), commentOf(comment.Below...)
		if comment.Beside != "" && len(value.Content) == 0 {
			value.LineComment = commentOf(comment.Beside)
		} else if comment.Beside != "" {
			key.LineComment = commentOf(comment.Beside)
		}
	}
}

func commentOf(lines ...string) string {
	var comment []string
	for _, line := range lines {
		comment = append(comment, "# "+OneLine(line))
	}
	return strings.Join(comment, "\n")
}

// OneLine puts a space for each character that does not print. YAML breaks lines at more than \n, and refuses some characters.
func OneLine(text string) string {
	return strings.Map(func(char rune) rune {
		if !unicode.IsPrint(char) {
			return ' '
		}
		return char
	}, text)
}

// Write gives the YAML file of editable documents. What was read from YAML keeps its style.
func Write(documents ...Document) ([]byte, error) {
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	for _, document := range documents {
		layOut(document.node, false, false)
		if err := encoder.Encode(document.node); err != nil {
			return nil, err
		}
	}
	err := encoder.Close()
	return text.Bytes(), err
}

// layOut gives a style to what has none, and avoids the styles that the encoder does not write back faithfully.
func layOut(node *yaml.Node, mayFlow, inFlow bool) {
	isNew := node.Line == 0
	switch {
	case node.Kind != yaml.ScalarNode:
		if isNew && mayFlow && fitsOnALine(node) {
			node.Style = yaml.FlowStyle
		}
	case isNull(node):
		node.Value = "null"
	case strings.ContainsFunc(node.Value, needsEscape):
		node.Style = yaml.DoubleQuotedStyle
	case strings.Contains(node.Value, "\n"):
		if node.Style = yaml.LiteralStyle; strings.TrimLeft(node.Value, " \t\n") != node.Value {
			node.Style = yaml.DoubleQuotedStyle
		}
	case isNew && node.Tag == "!!str" && !isTextWhenBare(node.Value):
		node.Style = yaml.SingleQuotedStyle
	}
	if inFlow {
		node.HeadComment, node.LineComment, node.FootComment = "", "", ""
	}
	for i, child := range node.Content {
		// A comment beside a key ends its line.
		layOut(child, i == 0 || node.Content[i-1].LineComment == "", inFlow || node.Style&yaml.FlowStyle != 0)
	}
}

// isTextWhenBare knows more than the encoder, which leaves kubectl's `yes` and the merge key bare.
func isTextWhenBare(text string) bool {
	return text != "<<" && scalar(&yaml.Node{Kind: yaml.ScalarNode, Value: text}) == text
}

func needsEscape(char rune) bool { return !unicode.IsPrint(char) && char != '\n' && char != '\t' }

// fitsOnALine reports a short collection of single values that have no comments.
func fitsOnALine(collection *yaml.Node) bool {
	const widest = 80
	width := 0
	for _, node := range collection.Content {
		if node.Kind != yaml.ScalarNode || strings.Contains(node.Value, "\n") || node.HeadComment+node.LineComment+node.FootComment != "" {
			return false
		}
		width += len(node.Value) + len(", ")
	}
	return width <= widest
}
