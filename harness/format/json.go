package format

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"go.yaml.in/yaml/v3"
)

// JSON is read apart from YAML, whose parser knows neither a stream of values
// nor all of JSON's escapes, and takes some characters of a string for line ends.

// jsonValue is one top-level value of a file.
type jsonValue struct {
	at   Position
	text []byte
}

// splitJSON cuts text into its values. With neither values nor an error, the text does not look like JSON.
func splitJSON(name string, text []byte) ([]jsonValue, error) {
	text = blankComments(text)
	if body := bytes.TrimLeft(text, " \t\n"); len(body) == 0 || body[0] != '{' && body[0] != '[' {
		return nil, nil
	}
	var values []jsonValue
	place := cursor{text: text, at: Position{name, 1, 1}}
	decoder := json.NewDecoder(bytes.NewReader(text))
	for {
		value, err := nextJSON(decoder, &place)
		if errors.Is(err, io.EOF) {
			return values, nil
		} else if err != nil {
			return nil, jsonProblem(&place, int(decoder.InputOffset()), err)
		}
		values = append(values, value)
	}
}

// elements cuts up a list, which is known to be valid.
func (v jsonValue) elements() []jsonValue {
	elements, place := []jsonValue{}, cursor{text: v.text, at: v.at}
	decoder := json.NewDecoder(bytes.NewReader(v.text))
	for _, err := decoder.Token(); err == nil && decoder.More(); {
		var element jsonValue
		element, err = nextJSON(decoder, &place)
		elements = append(elements, element)
	}
	return elements
}

func nextJSON(decoder *json.Decoder, place *cursor) (jsonValue, error) {
	var raw json.RawMessage
	if err := decoder.Decode(&raw); err != nil {
		return jsonValue{}, err
	}
	end := int(decoder.InputOffset())
	return jsonValue{place.moveTo(end - len(raw)), place.text[end-len(raw) : end]}, nil
}

// jsonProblem explains a fault in the value that starts at an offset.
func jsonProblem(place *cursor, start int, err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return problemAt(place.moveTo(len(bytes.TrimRight(place.text, " \t\n"))), "the file is cut short in the middle of a value")
	}
	// A decoder's offsets leave out the space between values.
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(place.text[start:], new(json.RawMessage))); ok {
		start += max(int(syntax.Offset)-1, 0)
	}
	if strings.Contains(err.Error(), "exceeded max depth") {
		return tooDeep(place.moveTo(start))
	}
	return problemAt(place.moveTo(start), "not valid JSON: %v", err)
}

// blankComments puts spaces in place of #, // and /* */ comments, so that positions stay.
func blankComments(text []byte) []byte {
	text = bytes.Clone(text)
	for i, inString := 0, false; i < len(text); i++ {
		length := 0
		switch rest := text[i:]; {
		case rest[0] == '"':
			inString = !inString
		case inString && rest[0] == '\\':
			i++
		case inString:
		case rest[0] == '#' || bytes.HasPrefix(rest, []byte("//")):
			line, _, _ := bytes.Cut(rest, []byte("\n"))
			length = len(line)
		case bytes.HasPrefix(rest, []byte("/*")):
			inside, _, closed := bytes.Cut(rest[2:], []byte("*/"))
			if !closed {
				return text
			}
			length = len(inside) + len("/**/")
		}
		for j := i; j < i+length; j++ {
			if text[j] != '\n' {
				text[j] = ' '
			}
		}
	}
	return text
}

// document gives the value the nodes that it would have as YAML.
func (v jsonValue) document(check *checker) (Document, error) {
	b := nodeBuilder{Decoder: json.NewDecoder(bytes.NewReader(v.text)), place: cursor{text: v.text, at: v.at}, values: check.values}
	b.UseNumber()
	node, err := b.next()
	if err != nil {
		return Document{}, err
	}
	return Document{v.at.File, node}, check.walk(node, 0)
}

type nodeBuilder struct {
	*json.Decoder
	place  cursor
	values int
}

func (b *nodeBuilder) next() (*yaml.Node, error) {
	at := b.place.moveTo(len(b.place.text) - len(bytes.TrimLeft(b.place.text[b.InputOffset():], " \t\n,:")))
	if b.values++; b.values > MaxValues {
		return nil, tooManyValues(at)
	}
	token, err := b.Token()
	if err != nil {
		return nil, err
	}
	node := &yaml.Node{Kind: yaml.ScalarNode, Line: at.Line, Column: at.Column}
	switch token := token.(type) {
	case json.Delim:
		if node.Kind = yaml.SequenceNode; token == '{' {
			node.Kind = yaml.MappingNode
		}
		return node, b.fill(node)
	case string:
		node.Value, node.Style = token, yaml.DoubleQuotedStyle
	case nil:
		node.Value = "null"
	default:
		node.Value = fmt.Sprint(token)
	}
	return node, nil
}

func (b *nodeBuilder) fill(collection *yaml.Node) error {
	for b.More() {
		item, err := b.next()
		if err != nil {
			return err
		}
		collection.Content = append(collection.Content, item)
	}
	_, err := b.Token()
	return err
}
