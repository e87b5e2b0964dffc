package format

import (
	"math"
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
func (d Document) Value() any { return value(d.node) }

// Object is Value for a document that must be a mapping.
func (d Document) Object() (map[string]any, error) {
	object, ok := d.Value().(map[string]any)
	if !ok {
		return nil, problemAt(d.Position(), "expected a mapping of keys to values")
	}
	return object, nil
}

func child(node *yaml.Node, key string) *yaml.Node {
	if node.Kind == yaml.SequenceNode {
		if i, err := strconv.Atoi(key); err == nil && i >= 0 && i < len(node.Content) {
			return resolve(node.Content[i])
		}
	}
	for _, entry := range entries(node) {
		if entry.key.Value == key {
			return entry.value
		}
	}
	return nil
}

type entry struct{ key, value *yaml.Node }

// entries lists a mapping, with `<<` merges applied.
func entries(mapping *yaml.Node) []entry {
	if mapping.Kind != yaml.MappingNode {
		return nil
	}
	var own []entry
	var merged []*yaml.Node
	for i := 0; i < len(mapping.Content); i += 2 {
		key, value := resolve(mapping.Content[i]), resolve(mapping.Content[i+1])
		if isMerge(key) {
			merged = mergeSources(value)
		} else {
			own = append(own, entry{key, value})
		}
	}
	if merged == nil {
		return own
	}
	taken := map[string]bool{}
	for _, e := range own {
		taken[e.key.Value] = true
	}
	for _, source := range merged {
		for _, inherited := range entries(resolve(source)) {
			if !taken[inherited.key.Value] {
				own, taken[inherited.key.Value] = append(own, inherited), true
			}
		}
	}
	return own
}

func isMerge(key *yaml.Node) bool { return key.Value == "<<" && key.ShortTag() == "!!merge" }

func mergeSources(value *yaml.Node) []*yaml.Node {
	if value.Kind == yaml.SequenceNode {
		return value.Content
	}
	return []*yaml.Node{value}
}

func resolve(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

func isNull(node *yaml.Node) bool { return node.Kind == yaml.ScalarNode && node.ShortTag() == "!!null" }

func value(node *yaml.Node) any {
	switch node.Kind {
	case yaml.MappingNode:
		object := map[string]any{}
		for _, entry := range entries(node) {
			object[entry.key.Value] = value(entry.value)
		}
		return object
	case yaml.SequenceNode:
		list := make([]any, len(node.Content))
		for i, item := range node.Content {
			list[i] = value(resolve(item))
		}
		return list
	}
	return scalar(node)
}

func scalar(node *yaml.Node) any {
	var (
		whole    int64
		fraction float64
		truth    bool
	)
	switch tag := node.ShortTag(); {
	case tag == "!!null":
		return nil
	case tag == "!!int" && node.Decode(&whole) == nil:
		return whole
	case tag == "!!float" && node.Decode(&fraction) == nil && !math.IsInf(fraction, 0) && !math.IsNaN(fraction):
		return fraction
	case (tag == "!!bool" || node.Style == 0 && len(node.Value) <= len("off")) && node.Decode(&truth) == nil:
		return truth
	}
	return node.Value
}
