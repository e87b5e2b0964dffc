package format

import (
	"slices"
	"strconv"

	"go.yaml.in/yaml/v3"
)

// NewText makes a value that is text, whatever it looks like.
func NewText(text string) Document {
	return Document{node: &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text}}
}

// NewBool makes a truth value.
func NewBool(truth bool) Document {
	return Document{node: &yaml.Node{Kind: yaml.ScalarNode, Value: strconv.FormatBool(truth)}}
}

// NewMapping makes an empty mapping.
func NewMapping() Document { return Document{node: &yaml.Node{Kind: yaml.MappingNode}} }

// NewList makes a list of texts.
func NewList(texts ...string) Document {
	list := Document{node: &yaml.Node{Kind: yaml.SequenceNode}}
	for _, text := range texts {
		list.Append(NewText(text))
	}
	return list
}

// Editable copies the value with its order and comments. It keeps its styles, unless it is all in brackets, as JSON is.
func (d Document) Editable() Document {
	return Document{d.file, clone(*d.node, d.node.Style&yaml.FlowStyle == 0)}
}

func clone(node yaml.Node, keepsStyle bool) *yaml.Node {
	if _, isText := scalar(&node).(string); !keepsStyle {
		if node.Line, node.Style = 0, 0; isText && node.Kind == yaml.ScalarNode {
			node.Tag = "!!str"
		}
	}
	node.Content = slices.Clone(node.Content)
	for i, child := range node.Content {
		node.Content[i] = clone(*child, keepsStyle)
	}
	return &node
}

// Uncomment takes every comment out of an editable value, and returns it.
func (d Document) Uncomment() Document {
	d.node.HeadComment, d.node.LineComment, d.node.FootComment = "", "", ""
	for _, inner := range d.node.Content {
		Document{d.file, inner}.Uncomment()
	}
	return d
}

// Set gives a mapping's key a value, and returns the mapping. A new key comes last.
func (d Document) Set(key string, value Document) Document {
	if i := slices.Index(d.Keys(), key); i >= 0 {
		d.node.Content[2*i+1] = value.node
	} else {
		d.node.Content = append(d.node.Content, NewText(key).node, value.node)
	}
	return d
}

// Ensure returns the value of a key, after setting it to empty if it is of another kind than that.
func (d Document) Ensure(key string, empty Document) Document {
	if d.At(key).node.Kind != empty.node.Kind {
		d.Set(key, empty)
	}
	return d.At(key)
}

// Replace puts a new entry in the place of a key's, and keeps its comments. The mapping gets a line for each entry.
func (d Document) Replace(old, key string, value Document) {
	entry := d.node.Content[2*slices.Index(d.Keys(), old):]
	entry[0].Value, entry[0].LineComment = key, entry[1].LineComment
	entry[1], d.node.Style = value.node, 0
}

// Remove takes keys out of a mapping.
func (d Document) Remove(keys ...string) {
	for _, key := range keys {
		if i := slices.Index(d.Keys(), key); i >= 0 {
			d.node.Content = slices.Delete(d.node.Content, 2*i, 2*i+2)
		}
	}
}

// MoveToFront puts those of the keys that a mapping has before its others.
func (d Document) MoveToFront(keys ...string) {
	for _, key := range slices.Backward(keys) {
		if i := slices.Index(d.Keys(), key); i > 0 {
			d.node.Content = slices.Concat(d.node.Content[2*i:2*i+2], d.node.Content[:2*i], d.node.Content[2*i+2:])
		}
	}
}

// Append adds an item to a list.
func (d Document) Append(item Document) { d.node.Content = append(d.node.Content, item.node) }

// Fill changes the text of every key and value in place. What fill returns is never read
// as YAML, except that a bare value may become a number or a truth value.
func (d Document) Fill(fill func(string) string) {
	for _, inner := range d.node.Content {
		Document{d.file, inner}.Fill(fill)
	}
	if filled := fill(d.node.Value); filled != d.node.Value {
		if d.node.Value, d.node.Tag = filled, ""; d.IsNull() {
			d.node.Tag, d.node.Style = "!!str", yaml.DoubleQuotedStyle
		}
	}
}
