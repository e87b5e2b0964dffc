package format

import (
	"iter"
	"strconv"

	"go.yaml.in/yaml/v3"
)

// Document is one document of a file, or a value inside one.
type Document struct {
	file string
	node *yaml.Node
}

// Position is where the value starts.
func (d Document) Position() Position { return Position{d.file, d.node.Line, d.node.Column} }

// Kind is the document's `kind`, or "".
func (d Document) Kind() string { return d.At("kind").String() }

// APIVersion is the document's `apiVersion`, or "".
func (d Document) APIVersion() string { return d.At("apiVersion").String() }

// String is the text of a scalar, and "" for anything else.
func (d Document) String() string {
	if d.node.Kind != yaml.ScalarNode || isNull(d.node) {
		return ""
	}
	return d.node.Value
}

// At follows keys and list indexes. Where the path leads nowhere it gives a
// null with the position of the last value found.
func (d Document) At(path ...string) Document {
	for _, key := range path {
		next := child(d.node, key)
		if next == nil {
			return Document{d.file, &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!null", Line: d.node.Line, Column: d.node.Column}}
		}
		d.node = next
	}
	return d
}

// Value returns what JSON would decode to, with whole numbers as int64. Scalars
// are read as kubectl reads them, so a bare `yes` is true.
func (d Document) Value() any { return valueOf(d.node) }

// IsNull reports a value that is absent, or that says nothing.
func (d Document) IsNull() bool { return isNull(d.node) }

// IsEmpty reports a null, or a text, list or mapping with nothing in it.
func (d Document) IsEmpty() bool { return len(d.node.Content) == 0 && d.String() == "" }

// IsMapping reports a mapping of keys to values.
func (d Document) IsMapping() bool { return d.node.Kind == yaml.MappingNode }

// IsList reports a list.
func (d Document) IsList() bool { return d.node.Kind == yaml.SequenceNode }

// Has reports whether a mapping has a key, even with no value.
func (d Document) Has(key string) bool { return child(d.node, key) != nil }

// Entries yields the keys and values of a mapping, in the file's order.
func (d Document) Entries() iter.Seq2[Document, Document] {
	return func(yield func(Document, Document) bool) {
		for key, value := range entries(d.node) {
			if !yield(Document{d.file, key}, Document{d.file, value}) {
				return
			}
		}
	}
}

// Keys lists those of a mapping, in the file's order.
func (d Document) Keys() []string {
	var keys []string
	for key := range entries(d.node) {
		keys = append(keys, key.Value)
	}
	return keys
}

// Items lists the elements of a list, and nothing for any other value.
func (d Document) Items() []Document {
	var items []Document
	for i := 0; d.IsList() && i < len(d.node.Content); i++ {
		items = append(items, Document{d.file, d.node.Content[i]})
	}
	return items
}

// Item is At for an index of a list.
func (d Document) Item(i int) Document { return d.At(strconv.Itoa(i)) }

func child(node *yaml.Node, key string) *yaml.Node {
	if node.Kind == yaml.SequenceNode {
		if i, err := strconv.Atoi(key); err == nil && i >= 0 && i < len(node.Content) {
			return node.Content[i]
		}
	}
	for name, value := range entries(node) {
		if name.Value == key {
			return value
		}
	}
	return nil
}

func entries(mapping *yaml.Node) iter.Seq2[*yaml.Node, *yaml.Node] {
	return func(yield func(key, value *yaml.Node) bool) {
		for i := 0; mapping.Kind == yaml.MappingNode && i < len(mapping.Content); i += 2 {
			if !yield(mapping.Content[i], mapping.Content[i+1]) {
				return
			}
		}
	}
}

func isNull(node *yaml.Node) bool { return node.Kind == yaml.ScalarNode && node.ShortTag() == "!!null" }

func valueOf(node *yaml.Node) any {
	switch node.Kind {
	case yaml.MappingNode:
		object := map[string]any{}
		for key, value := range entries(node) {
			object[key.Value] = valueOf(value)
		}
		return object
	case yaml.SequenceNode:
		list := make([]any, len(node.Content))
		for i, item := range node.Content {
			list[i] = valueOf(item)
		}
		return list
	}
	return scalar(node)
}
