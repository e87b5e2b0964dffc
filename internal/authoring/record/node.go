package record

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/wfconform/wfconform/harness/format/schema"
)

// node is a YAML value that is edited in place, so that the input's order and comments last. The zero node is an absent value.
type node struct{ *yaml.Node }

func text(value string) node {
	scalar := node{&yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: value, Style: yaml.SingleQuotedStyle}}
	scalar.unquote()
	return scalar
}

func mapping() node { return node{&yaml.Node{Kind: yaml.MappingNode}} }

func list(items ...node) node {
	sequence := node{&yaml.Node{Kind: yaml.SequenceNode}}
	for _, item := range items {
		sequence.Content = append(sequence.Content, item.Node)
	}
	return sequence
}

func words(values ...string) node {
	sequence := list()
	sequence.Style = yaml.FlowStyle
	for _, value := range values {
		sequence.Content = append(sequence.Content, text(value).Node)
	}
	return sequence
}

func (n node) is(kind yaml.Kind) bool { return n.Node != nil && n.Kind == kind }

func (n node) String() string {
	if !n.is(yaml.ScalarNode) || n.ShortTag() == "!!null" {
		return ""
	}
	return n.Value
}

func (n node) keys() []string {
	var keys []string
	for i := 0; n.is(yaml.MappingNode) && i < len(n.Content); i += 2 {
		keys = append(keys, n.Content[i].Value)
	}
	return keys
}

func (n node) items() []node {
	var items []node
	for i := 0; n.is(yaml.SequenceNode) && i < len(n.Content); i++ {
		items = append(items, node{n.Content[i]})
	}
	return items
}

func (n node) at(path ...string) node {
	for _, key := range path {
		i := slices.Index(n.keys(), key)
		if i < 0 {
			return node{}
		}
		n = node{n.Content[2*i+1]}
	}
	return n
}

// set returns the mapping, for chaining.
func (n node) set(key string, value node) node {
	if i := slices.Index(n.keys(), key); i >= 0 {
		n.Content[2*i+1] = value.Node
	} else {
		n.Content = append(n.Content, text(key).Node, value.Node)
	}
	return n
}

// child returns the value of a key, which it first makes an empty one if it is of another kind.
func (n node) child(key string, kind yaml.Kind) node {
	if !n.at(key).is(kind) {
		n.set(key, node{&yaml.Node{Kind: kind}})
	}
	return n.at(key)
}

func (n node) remove(keys ...string) {
	for _, key := range keys {
		if i := slices.Index(n.keys(), key); i >= 0 {
			n.Content = slices.Delete(n.Content, 2*i, 2*i+2)
		}
	}
}

func (n node) isEmpty() bool { return n.Node == nil || len(n.Content) == 0 && n.String() == "" }

// allText is the keys and values within a node, a line each.
func (n node) allText() string {
	if n.Node == nil {
		return ""
	}
	var all strings.Builder
	all.WriteString(n.Value + "\n")
	for _, child := range n.Content {
		all.WriteString(node{child}.allText())
	}
	return all.String()
}

// each calls see for every object that the shape describes, the innermost first.
func (n node) each(s *schema.Shape, see func(object node, s *schema.Shape)) {
	if s.Form == schema.List {
		for _, item := range n.items() {
			item.each(s.Element, see)
		}
	}
	for _, key := range n.keys() {
		if field, known := s.Fields[key]; known {
			n.at(key).each(field.Shape, see)
		} else if s.Form == schema.Map {
			n.at(key).each(s.Element, see)
		}
	}
	if s.Form == schema.Object && n.is(yaml.MappingNode) {
		see(n, s)
	}
}

// bareWord is text that means the same without quotes, if it is not one of kubectl's words for true and false.
var (
	bareWord  = regexp.MustCompile(`^(-?[A-Za-z]|/)[\w./-]*$`)
	truthWord = regexp.MustCompile(`^(?i:y|n|yes|no|on|off|true|false|null)$`)
)

func (n node) unquote() {
	if bareWord.MatchString(n.Value) && !truthWord.MatchString(n.Value) {
		n.Style = 0
	}
}

// restyle turns JSON into block style, and avoids the styles that the encoder does not write back faithfully.
func (n node) restyle(fromJSON, inFlow bool) {
	switch {
	case n.is(yaml.ScalarNode) && strings.Contains(n.Value, "\n"):
		if n.Style = yaml.LiteralStyle; strings.TrimLeft(n.Value, " \t\n") != n.Value {
			n.Style = yaml.DoubleQuotedStyle
		}
	case n.is(yaml.ScalarNode) && n.ShortTag() == "!!null":
		n.Value = "null"
	case n.is(yaml.ScalarNode) && fromJSON:
		n.unquote()
	case fromJSON:
		n.Style = 0
	}
	if inFlow {
		n.HeadComment, n.LineComment, n.FootComment = "", "", ""
	}
	for _, child := range n.Content {
		node{child}.restyle(fromJSON, inFlow || n.Style&yaml.FlowStyle != 0)
	}
}

func (n node) encode() (string, error) {
	var encoded bytes.Buffer
	encoder := yaml.NewEncoder(&encoded)
	encoder.SetIndent(2)
	n.restyle(false, false)
	if err := encoder.Encode(n.Node); err != nil {
		return "", err
	}
	err := encoder.Close()
	return encoded.String(), err
}
