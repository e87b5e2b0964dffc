// Package format reads YAML and JSON files as people save them, and keeps the position of every
// value for error messages. It also edits and writes YAML, and writes digests and command lines.
package format

import (
	"bytes"
	"errors"
	"io"
	"os"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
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
	text, err := ReadText(name, r)
	if err != nil {
		return nil, err
	}
	return parseText(name, text)
}

// Parse is Read for bytes.
func Parse(name string, data []byte) ([]Document, error) { return Read(name, bytes.NewReader(data)) }

var meantAsJSON = regexp.MustCompile(`^\s*(\[\s*)?\{\s*"`)

func parseText(name string, text []byte) ([]Document, error) {
	if err := checkPunctuation(name, text); err != nil {
		return nil, err
	}
	roots, err := parseRoots(name, text)
	var documents []Document
	expander := expander{file: name}
	for _, root := range roots {
		expanded, err := expander.expand(root, 0)
		if err != nil {
			return nil, err
		}
		documents = appendItems(documents, Document{name, expanded})
	}
	return documents, err
}

// parseRoots reads JSON as JSON and all else as YAML, as kubectl does.
func parseRoots(name string, text []byte) (roots []*yaml.Node, err error) {
	records, notJSON := splitJSON(name, text)
	for _, record := range records {
		roots = append(roots, record.document().node)
	}
	// YAML would take such a comment for a part of the value beside it.
	if notJSON == nil || notJSON[0].Message == noComments {
		return roots, notJSON.Err()
	}
	for decoder := yaml.NewDecoder(bytes.NewReader(text)); ; {
		var root yaml.Node
		switch err := decoder.Decode(&root); {
		case errors.Is(err, io.EOF):
			return roots, nil
		case err != nil && meantAsJSON.Match(text) && !bytes.Contains(text, []byte("\n---")):
			return nil, notJSON
		case err != nil:
			return nil, syntaxProblem(name, text, err)
		}
		roots = append(roots, root.Content...)
	}
}

func appendItems(documents []Document, document Document) []Document {
	items := child(document.node, "items")
	switch {
	case isNull(document.node):
		return documents
	case items == nil || !strings.HasSuffix(document.Kind(), "List") || items.Kind != yaml.SequenceNode && !isNull(items):
		return append(documents, document)
	}
	for _, item := range items.Content {
		documents = appendItems(documents, Document{document.file, item})
	}
	return documents
}

var (
	parserMessage    = regexp.MustCompile(`(?s)^yaml: (?:line (\d+): )?(.*)$`)
	misplacedNoBreak = regexp.MustCompile(`^[ -]*([\w./-]+:)?\x{a0}`)
)

func syntaxProblem(name string, text []byte, err error) error {
	at, message := Position{File: name}, err.Error()
	if match := parserMessage.FindStringSubmatch(message); match != nil {
		at.Line, _ = strconv.Atoi(match[1])
		message = match[2]
	}
	if strings.Contains(message, "exceeded max depth") {
		return tooDeep(at)
	}
	// The parser blames the line before a tab as often as the line itself.
	lines := strings.SplitN(string(text), "\n", at.Line+3)
	for i := max(at.Line-1, 0); i < min(at.Line+2, len(lines)); i++ {
		if cause := strayText(lines[i]); cause != "" {
			return problemAt(Position{File: name, Line: i + 1}, "%s", cause)
		}
	}
	// A no-break space in place of a plain one trips the parser only further down.
	for i, line := range lines[:min(at.Line, len(lines))] {
		if misplacedNoBreak.MatchString(line) {
			return problemAt(Position{File: name, Line: i + 1}, "%s", strayText(line))
		}
	}
	return problemAt(at, "not valid YAML: %s", message)
}

// strayText names what an editor or a paste left in a line, or returns "".
func strayText(line string) string {
	switch {
	case strings.HasPrefix(strings.TrimLeft(line, " "), "\t"):
		return "the line is indented with a tab; YAML needs spaces"
	case strings.Contains(line, "\u00a0"):
		return "the line holds a no-break space, as text from a web page may; YAML needs plain spaces"
	case strings.HasPrefix(line, "```"):
		return "the line is a Markdown fence; delete it"
	}
	return ""
}
