// Package yamldoc reads YAML and JSON files as people save them, and keeps the
// position of every value for error messages.
package yamldoc

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"os"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Limits on input, well above real use: Argo's largest CRD has 3 MB and 60,000 values.
const (
	MaxBytes  = 16 << 20
	MaxDepth  = 200
	MaxValues = 1_000_000
)

// ReadFile reads the documents of a file.
func ReadFile(path string) ([]Document, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return Read(path, file)
}

// Read reads the documents of a stream, which messages call name. Empty
// documents are dropped, and a List is replaced by its items.
func Read(name string, r io.Reader) ([]Document, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxBytes+1))
	if err != nil {
		return nil, problemAt(Position{File: name}, "%v", err)
	}
	return Parse(name, data)
}

// Parse is Read for bytes.
func Parse(name string, data []byte) ([]Document, error) {
	text, err := Text(name, data)
	if err != nil {
		return nil, err
	}
	var documents []Document
	decoder := yaml.NewDecoder(bytes.NewReader(unescapeJSON(text)))
	check := checker{file: name}
	for {
		var root yaml.Node
		if err := decoder.Decode(&root); errors.Is(err, io.EOF) {
			return documents, nil
		} else if err != nil {
			return nil, syntaxProblem(name, text, err)
		}
		if len(root.Content) == 0 || isNull(root.Content[0]) {
			continue
		}
		if err := check.walk(root.Content[0], 0); err != nil {
			return nil, err
		}
		documents = appendItems(documents, Document{name, resolve(root.Content[0])})
	}
}

// Text returns data as UTF-8 with no byte-order mark and with Unix line ends.
func Text(name string, data []byte) ([]byte, error) {
	if len(data) > MaxBytes {
		return nil, problemAt(Position{File: name}, "the file is larger than the limit of %d MiB", MaxBytes>>20)
	}
	return TextOfAnySize(name, data)
}

// TextOfAnySize is Text for a file that wfconform wrote itself.
func TextOfAnySize(name string, data []byte) ([]byte, error) {
	var unmarked transform.Transformer = transform.Nop
	switch {
	case len(data) >= 2 && data[0] != 0 && data[1] == 0:
		unmarked = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewDecoder()
	case len(data) >= 2 && data[0] == 0 && data[1] != 0:
		unmarked = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewDecoder()
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(unmarked), data)
	if err != nil {
		return nil, problemAt(Position{File: name}, "the file is neither UTF-8 nor UTF-16: %v", err)
	}
	text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
	text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	// Files that were joined have a mark each.
	return bytes.ReplaceAll(text, []byte("\n\ufeff"), []byte("\n")), nil
}

var jsonEscape = regexp.MustCompile(`\\[\\/]|\\u(?i:d[89ab][0-9a-f]{2})\\u(?i:d[c-f][0-9a-f]{2})`)

// unescapeJSON spells out the escapes of JSON that the parser lacks: a slash, and a pair such as an emoji's.
func unescapeJSON(text []byte) []byte {
	if !json.Valid(text) {
		return text
	}
	return jsonEscape.ReplaceAllFunc(text, func(escape []byte) []byte {
		var char string
		if json.Unmarshal([]byte(`"`+string(escape)+`"`), &char) != nil || char == `\` {
			return escape
		}
		return []byte(char)
	})
}

func appendItems(documents []Document, document Document) []Document {
	items := document.At("items")
	if !strings.HasSuffix(document.Kind(), "List") || items.node.Kind != yaml.SequenceNode {
		return append(documents, document)
	}
	for _, item := range items.node.Content {
		documents = appendItems(documents, Document{document.file, resolve(item)})
	}
	return documents
}

var parserMessage = regexp.MustCompile(`(?s)^yaml: (?:line (\d+): )?(.*)$`)

func syntaxProblem(name string, text []byte, err error) error {
	at, message := Position{File: name}, err.Error()
	if match := parserMessage.FindStringSubmatch(message); match != nil {
		at.Line, _ = strconv.Atoi(match[1])
		message = match[2]
	}
	// The parser blames the line before a tab as often as the line itself.
	lines := strings.Split(string(text), "\n")
	for i := max(at.Line-1, 0); i < min(at.Line+2, len(lines)); i++ {
		if strings.HasPrefix(strings.TrimLeft(lines[i], " "), "\t") {
			return problemAt(Position{File: name, Line: i + 1}, "the line is indented with a tab; YAML needs spaces")
		}
		if strings.Contains(lines[i], "\u00a0") {
			return problemAt(Position{File: name, Line: i + 1}, "the line holds a no-break space, as text from a web page may; YAML needs plain spaces")
		}
		if strings.HasPrefix(lines[i], "```") {
			return problemAt(Position{File: name, Line: i + 1}, "the line is a Markdown fence; delete it")
		}
	}
	if strings.Contains(message, "UTF-8") {
		message += "; save the file as UTF-8"
	}
	return problemAt(at, "not valid YAML: %s", message)
}

// checker refuses what is ambiguous or too large, with aliases expanded.
type checker struct {
	file   string
	values int
}

func (c *checker) walk(node *yaml.Node, depth int) error {
	at := Position{c.file, node.Line, node.Column}
	if c.values++; c.values > MaxValues {
		return problemAt(at, "the file expands to more than the limit of %d values", MaxValues)
	}
	if depth > MaxDepth {
		return problemAt(at, "nested deeper than the limit of %d levels, or an alias contains itself", MaxDepth)
	}
	node = resolve(node)
	if node.Kind == yaml.MappingNode {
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
		key := resolve(mapping.Content[i])
		at := Position{c.file, key.Line, key.Column}
		if key.Kind != yaml.ScalarNode {
			return problemAt(at, "a key must be plain text; quote a value that starts with {{")
		}
		if first, seen := lines[key.Value]; seen {
			return problemAt(at, "duplicate key %q, first on line %d", key.Value, first)
		}
		lines[key.Value] = key.Line
	}
	return nil
}
