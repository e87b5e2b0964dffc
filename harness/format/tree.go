package format

import (
	"iter"

	"go.yaml.in/yaml/v3"
)

// IsNull reports a value that is absent or empty.
func (d Document) IsNull() bool { return isNull(d.node) }

// IsMapping reports a mapping of keys to values.
func (d Document) IsMapping() bool { return d.node.Kind == yaml.MappingNode }

// IsList reports a list.
func (d Document) IsList() bool { return d.node.Kind == yaml.SequenceNode }

// Entries yields the keys and values of a mapping, in the file's order.
func (d Document) Entries() iter.Seq2[Document, Document] {
	return func(yield func(Document, Document) bool) {
		for _, entry := range entries(d.node) {
			if !yield(d.with(entry.key), d.with(entry.value)) {
				return
			}
		}
	}
}

// Items lists the elements of a list, and nothing for any other value.
func (d Document) Items() []Document {
	if !d.IsList() {
		return nil
	}
	items := make([]Document, len(d.node.Content))
	for i, item := range d.node.Content {
		items[i] = d.with(resolve(item))
	}
	return items
}

func (d Document) with(node *yaml.Node) Document {
	d.node = node
	return d
}

// Editable copies the value with its order, styles and comments. Aliases and
// merges are spelt out, so that an edit changes one place only.
func (d Document) Editable() *yaml.Node {
	node := *d.node
	node.Anchor, node.Content = "", nil
	for key, value := range d.Entries() {
		node.Content = append(node.Content, key.Editable(), value.Editable())
	}
	for _, item := range d.Items() {
		node.Content = append(node.Content, item.Editable())
	}
	return &node
}
