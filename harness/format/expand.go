package format

import (
	"cmp"

	"go.yaml.in/yaml/v3"
)

// expander spells out the aliases and merges of a file, so that nothing else need know of them.
// It refuses what is ambiguous or grows too large.
type expander struct {
	file          string
	values, bytes int
}

func (e *expander) at(node *yaml.Node) Position { return Position{e.file, node.Line, node.Column} }

func (e *expander) expand(written *yaml.Node, depth int) (*yaml.Node, error) {
	node := *cmp.Or(written.Alias, written)
	e.values, e.bytes = e.values+1, e.bytes+len(node.Value)
	switch {
	case e.values > MaxValues:
		return nil, problemAt(e.at(written), "the file expands to more than the limit of %d values", MaxValues)
	case e.bytes > MaxBytes:
		return nil, problemAt(e.at(written), "the file expands to more than the limit of %d MiB", MaxBytes>>20)
	case depth > MaxDepth:
		return nil, tooDeep(e.at(written))
	}
	children := node.Content
	node.Anchor, node.Content = "", make([]*yaml.Node, len(children))
	for i, child := range children {
		var err error
		if node.Content[i], err = e.expand(child, depth+1); err != nil {
			return nil, err
		}
	}
	if node.Kind == yaml.MappingNode {
		return &node, e.merge(&node)
	}
	return &node, nil
}

// merge checks the keys of a mapping, and puts the entries that `<<` brings after its own.
func (e *expander) merge(mapping *yaml.Node) error {
	var own, sources []*yaml.Node
	lines := map[string]int{}
	for key, value := range entries(mapping) {
		switch first, isSeen := lines[key.Value]; {
		case key.Kind != yaml.ScalarNode:
			return problemAt(e.at(key), "a key must be plain text; quote a value that starts with {{")
		case isSeen:
			return problemAt(e.at(key), "duplicate key %q, first on line %d", key.Value, first)
		case key.ShortTag() != "!!merge":
			own = append(own, key, value)
		case value.Kind == yaml.SequenceNode:
			sources = value.Content
		default:
			sources = []*yaml.Node{value}
		}
		lines[key.Value] = key.Line
	}
	for _, source := range sources {
		if source.Kind != yaml.MappingNode {
			return problemAt(e.at(source), "<< takes a mapping or an alias of one, such as *defaults, or a list of them")
		}
		for key, value := range entries(source) {
			if _, isTaken := lines[key.Value]; !isTaken {
				own, lines[key.Value] = append(own, key, value), key.Line
			}
		}
	}
	mapping.Content = own
	return nil
}
