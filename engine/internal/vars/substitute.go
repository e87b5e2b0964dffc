package vars

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/engine/internal/expression"
)

// longestText ends a value that doubles with each call of a template, long before the memory does.
const longestText = 8 << 20

var errTooLong = fmt.Errorf("with its variables replaced, a text passes the limit of %d MiB", longestText>>20)

// ErrUnsetGlobal is the cause of an error about a global output that has no value.
var ErrUnsetGlobal = errors.New("no step has set that global output")

// ExpressionError is that of an {{=expression}} which cannot be evaluated.
type ExpressionError struct{ error }

func (e ExpressionError) Unwrap() error { return e.error }

// Substitute replaces the tags in text. A reference to a step, a task or a global output must resolve, and an
// expression must evaluate. Other unknown tags stay, as they may be meant for a called template or for another program.
func (s *Scope) Substitute(text string) (string, error) {
	if !strings.Contains(text, "{{") {
		return text, nil
	}
	result, err := replaceTags(text, s.variable)
	if err == nil && hasNestedTag(text) {
		result, err = replaceTags(result, s.variable)
	}
	if err != nil || !strings.Contains(text, "{{=") {
		return result, err
	}
	return s.replaceExpressions(result)
}

// SubstituteIfPossible is Substitute for text that may be data: on an error it returns the text as it was.
func (s *Scope) SubstituteIfPossible(text string) string {
	if result, err := s.Substitute(text); err == nil {
		return result
	}
	return text
}

// Expand replaces the tags of the variables that the scope has, and leaves all others and all expressions.
func (s *Scope) Expand(text string) string {
	known := func(name string) (string, bool, error) {
		value, ok := s.Lookup(name)
		return value, ok, nil
	}
	result, err := replaceTags(text, known)
	if err == nil && hasNestedTag(text) {
		result, err = replaceTags(result, known)
	}
	if err != nil { // It is too long, which Substitute will report.
		return text
	}
	return result
}

func (s *Scope) variable(name string) (string, bool, error) {
	value, ok := s.Lookup(name)
	if ref, isSibling := ParseSibling(name); !ok && isSibling {
		return "", false, &UnresolvedError{ref}
	}
	if s.LacksGlobal(name) {
		if !s.blanksGlobals {
			return "", false, fmt.Errorf("failed to resolve {{%s}}: %w", name, ErrUnsetGlobal)
		}
		return "", true, nil
	}
	return value, ok, nil
}

// replaceTags offers each innermost {{name}} to replace, except inside an expression or after a third brace.
func replaceTags(text string, replace func(name string) (string, bool, error)) (string, error) {
	var out strings.Builder
	for {
		before, after, closed := strings.Cut(text, "}}")
		if !closed {
			return out.String() + text, nil
		}
		text = after
		if open := strings.LastIndex(before, "{{"); open >= 0 && !strings.HasSuffix(before[:open], "{") && !strings.Contains(before[:open], "{{=") {
			value, ok, err := replace(strings.TrimSpace(before[open+2:]))
			if err != nil {
				return "", err
			}
			if ok {
				if out.WriteString(before[:open] + value); out.Len() > longestText {
					return "", errTooLong
				}
				continue
			}
		}
		out.WriteString(before + "}}")
	}
}

func hasNestedTag(text string) bool {
	return slices.ContainsFunc(strings.Split(text, "}}"), func(part string) bool { return strings.Count(part, "{{") > 1 })
}

func (s *Scope) replaceExpressions(text string) (string, error) {
	var out strings.Builder
	for {
		before, rest, _ := strings.Cut(text, "{{=")
		code, after, closed := strings.Cut(rest, "}}")
		if !closed {
			return out.String() + text, nil
		}
		value, err := s.evalText(code)
		if err != nil && !s.awaitsCallee(code) {
			return "", ExpressionError{err}
		} else if err != nil {
			value = "{{=" + code + "}}"
		}
		if out.WriteString(before + value); out.Len() > longestText {
			return "", errTooLong
		}
		text = after
	}
}

// awaitsCallee reports whether code uses a variable that only the called template can supply.
func (s *Scope) awaitsCallee(code string) bool {
	return slices.ContainsFunc([]string{"retries", "lastRetry.status", "pod.name"}, func(name string) bool {
		root, _, _ := strings.Cut(name, ".")
		_, known := s.Lookup(name)
		return !known && slices.Contains(words(code), root)
	})
}

// Tags lists the variable names in text, leaving expressions out.
func Tags(text string) []string {
	var names []string
	_, _ = replaceTags(text, func(name string) (string, bool, error) { // the callback returns no error
		if !strings.HasPrefix(name, "=") {
			names = append(names, name)
		}
		return "", false, nil
	})
	return names
}

// OuterTags is like Tags, but where one tag lies in another it gives all from the outer one's start to the inner one's end.
func OuterTags(text string) []string {
	var names []string
	for {
		_, rest, _ := strings.Cut(text, "{{")
		name, after, closed := strings.Cut(rest, "}}")
		if !closed {
			return names
		}
		if text = after; !strings.HasPrefix(name, "=") {
			names = append(names, strings.TrimSpace(name))
		}
	}
}

// Mentions reports whether each of the names is a word of text, as the parts of a variable are in a tag or an expression.
func Mentions(text string, names ...string) bool {
	all := words(text)
	return !slices.ContainsFunc(names, func(name string) bool { return !slices.Contains(all, name) })
}

// SubstituteIn returns a deep copy of value with the tags in all its strings replaced.
func SubstituteIn[T any](s *Scope, value T) (T, error) {
	var result T
	edited, err := editTagged(value, s.Substitute)
	if err != nil {
		return result, err
	}
	if err := json.Unmarshal(edited, &result); err != nil {
		return result, fmt.Errorf("substituting variables: %w", err)
	}
	return result, nil
}

// CheckSyntax returns the error of the first {{=expression}} in value that cannot be read.
func CheckSyntax[T any](value T) error {
	_, err := editTagged(value, func(text string) (string, error) {
		for _, part := range strings.Split(text, "{{=")[1:] {
			if code, _, closed := strings.Cut(part, "}}"); closed {
				if err := expression.CheckSyntax(code); err != nil {
					return "", fmt.Errorf("unable to read expression '%s': %w", code, err)
				}
			}
		}
		return text, nil
	})
	return err
}

// editTagged returns value as JSON, with edit applied to each string that has a tag.
func editTagged[T any](value T, edit func(string) (string, error)) ([]byte, error) {
	rest, err := json.Marshal(value)
	if err != nil {
		return nil, fmt.Errorf("substituting variables: %w", err)
	}
	var out []byte
	for start := bytes.IndexByte(rest, '"'); start >= 0; start = bytes.IndexByte(rest, '"') {
		end := start + 1
		for ; rest[end] != '"'; end++ {
			if rest[end] == '\\' {
				end++
			}
		}
		literal, err := editLiteral(rest[start:end+1], edit)
		if err != nil {
			return nil, err
		}
		out = append(append(out, rest[:start]...), literal...)
		rest = rest[end+1:]
	}
	return append(out, rest...), nil
}

func editLiteral(literal []byte, edit func(string) (string, error)) ([]byte, error) {
	if !bytes.Contains(literal, []byte("{{")) {
		return literal, nil
	}
	var text string
	if err := json.Unmarshal(literal, &text); err != nil {
		return nil, fmt.Errorf("substituting variables: %w", err)
	}
	text, err := edit(text)
	if err != nil {
		return nil, err
	}
	return json.Marshal(text)
}

// EscapedJSON is [JSON] with <, > and & escaped, as they are in a variable that holds a whole list or map.
func EscapedJSON[T any](value T) string {
	var out bytes.Buffer
	json.HTMLEscape(&out, []byte(JSON(value)))
	return out.String()
}

// JSON encodes plain data compactly, without escaping <, > and &.
func JSON[T any](value T) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return fmt.Sprint(value)
	}
	return strings.TrimSuffix(out.String(), "\n")
}
