package format

import (
	"bytes"

	"go.yaml.in/yaml/v3"
)

// Limits on input, well above real use: Argo's full CRDs in one file have 12 MB.
const (
	MaxBytes  = 64 << 20
	MaxDepth  = 200
	MaxValues = 1_000_000
	// MaxRecordBytes is for the files that wfconform writes, which grow with a run.
	MaxRecordBytes = 256 << 20
)

func tooLarge(name string, limit int) error {
	return problemAt(Position{File: name}, "the file is larger than the limit of %d MiB", limit>>20)
}

func tooDeep(at Position) Problems {
	return problemAt(at, "nested deeper than the limit of %d levels, or an alias contains itself", MaxDepth)
}

// checkPunctuation refuses a file of millions of tiny values, which would take
// the YAML parser many seconds and gigabytes before anyone could count them.
func checkPunctuation(name string, text []byte) error {
	marks := 0
	for _, mark := range []string{",", "[", "{", "- ", "-\n", ": ", ":\n", "? ", "?\n"} {
		marks += bytes.Count(text, []byte(mark))
	}
	if marks > MaxValues {
		return problemAt(Position{File: name}, "the file has more than the limit of %d values, to judge by its punctuation", MaxValues)
	}
	return nil
}

// checker refuses what is ambiguous or too large, with aliases expanded.
type checker struct {
	file          string
	values, bytes int
}

func (c *checker) at(node *yaml.Node) Position { return Position{c.file, node.Line, node.Column} }

func (c *checker) walk(node *yaml.Node, depth int) error {
	at := c.at(node)
	node = resolve(node)
	c.values, c.bytes = c.values+1, c.bytes+len(node.Value)
	switch {
	case c.values > MaxValues:
		return problemAt(at, "the file expands to more than the limit of %d values", MaxValues)
	case c.bytes > MaxBytes:
		return problemAt(at, "the file expands to more than the limit of %d MiB", MaxBytes>>20)
	case depth > MaxDepth:
		return tooDeep(at)
	case node.Kind == yaml.MappingNode:
		if err := c.keys(node); err != nil {
			return err
		}
	}
	for _, child := range node.Content {
		if err := c.walk(child, depth+1); err != nil {
			return err
		}
	}
	return nil
}

func (c *checker) keys(mapping *yaml.Node) error {
	lines := map[string]int{}
	for i := 0; i < len(mapping.Content); i += 2 {
		key, at := resolve(mapping.Content[i]), c.at(mapping.Content[i])
		if key.Kind != yaml.ScalarNode {
			return problemAt(at, "a key must be plain text; quote a value that starts with {{")
		}
		if first, seen := lines[key.Value]; seen {
			return problemAt(at, "duplicate key %q, first on line %d", key.Value, first)
		}
		lines[key.Value] = at.Line
		if !isMerge(key) {
			continue
		}
		for _, source := range mergeSources(resolve(mapping.Content[i+1])) {
			if resolve(source).Kind != yaml.MappingNode {
				return problemAt(c.at(source), "<< takes a mapping or an alias of one, such as *defaults, or a list of them")
			}
		}
	}
	return nil
}
