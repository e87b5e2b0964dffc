package format

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

// JSON is read apart from YAML, whose parser knows neither a stream of values
// nor all of JSON's escapes, and takes some characters of a string for line ends.

const noComments = "JSON has no comments; delete this one, or write the file as YAML"

// splitJSON cuts text into its top-level values.
func splitJSON(name string, text []byte) ([]Record, Problems) {
	var records []Record
	place, decoder := cursor{text: text, at: Position{name, 1, 1}}, json.NewDecoder(bytes.NewReader(text))
	for {
		var raw json.RawMessage
		switch err := decoder.Decode(&raw); {
		case errors.Is(err, io.EOF):
			return records, nil
		case err != nil:
			return nil, jsonProblem(&place, int(decoder.InputOffset()), err)
		}
		records = append(records, Record{place.moveTo(int(decoder.InputOffset()) - len(raw)), raw})
	}
}

// jsonProblem explains a fault in the value that starts at an offset.
func jsonProblem(place *cursor, offset int, err error) Problems {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return problemAt(place.moveTo(len(bytes.TrimRight(place.text, " \t\n"))), "the file is cut short in the middle of a value")
	}
	// A decoder's offsets leave out the space between values.
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(place.text[offset:], new(json.RawMessage))); ok {
		offset += max(int(syntax.Offset)-1, 0)
	}
	switch at, rest := place.moveTo(offset), place.text[offset:]; {
	case strings.Contains(err.Error(), "exceeded max depth"):
		return tooDeep(at)
	case bytes.HasPrefix(rest, []byte("//")), bytes.HasPrefix(rest, []byte("/*")):
		return problemAt(at, noComments)
	default:
		return problemAt(at, "not valid JSON: %v", err)
	}
}

// document gives the value the nodes that it would have as YAML.
func (r Record) document() Document {
	b := nodeBuilder{json.NewDecoder(bytes.NewReader(r.text)), cursor{text: r.text, at: r.at}}
	b.UseNumber()
	return Document{r.at.File, b.next()}
}

// nodeBuilder reads JSON that is known to be valid.
type nodeBuilder struct {
	*json.Decoder
	place cursor
}

func (b *nodeBuilder) next() *yaml.Node {
	at := b.place.moveTo(len(b.place.text) - len(bytes.TrimLeft(b.place.text[b.InputOffset():], " \t\n,:")))
	node := &yaml.Node{Kind: yaml.ScalarNode, Line: at.Line, Column: at.Column}
	switch token, _ := b.Token(); token := token.(type) {
	case json.Delim:
		if node.Kind, node.Style = yaml.SequenceNode, yaml.FlowStyle; token == '{' {
			node.Kind = yaml.MappingNode
		}
		for b.More() {
			node.Content = append(node.Content, b.next())
		}
		_, _ = b.Token()
	case string:
		node.Value, node.Style = token, yaml.DoubleQuotedStyle
	case nil:
		node.Value = "null"
	default:
		node.Value = fmt.Sprint(token)
	}
	return node
}

// cursor finds the positions of offsets in a text. It only moves forwards.
type cursor struct {
	text   []byte
	offset int
	at     Position
}

func (c *cursor) moveTo(offset int) Position {
	passed := c.text[c.offset:offset]
	if last := bytes.LastIndexByte(passed, '\n'); last >= 0 {
		c.at.Line, c.at.Column = c.at.Line+bytes.Count(passed, []byte("\n")), 1
		passed = passed[last+1:]
	}
	c.offset, c.at.Column = offset, c.at.Column+utf8.RuneCount(passed)
	return c.at
}
