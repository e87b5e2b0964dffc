package format

import "go.yaml.in/yaml/v3"

// Fill changes the text of every key and value in place. What fill returns is never read
// as YAML, except that a bare value may become a number or a truth value.
func Fill(documents []Document, fill func(string) string) {
	// An alias shares its anchor's node, which may lie outside every document, as in a List.
	seen := map[*yaml.Node]bool{}
	var visit func(*yaml.Node)
	visit = func(node *yaml.Node) {
		if node = resolve(node); seen[node] {
			return
		}
		seen[node] = true
		for _, inner := range node.Content {
			visit(inner)
		}
		if filled := fill(node.Value); filled != node.Value {
			node.Value, node.Tag = filled, ""
			if isNull(node) || isMerge(node) {
				node.Tag, node.Style = "!!str", yaml.DoubleQuotedStyle
			}
		}
	}
	for _, document := range documents {
		visit(document.node)
	}
}
