// Package terminal keeps users' text from acting on the terminal that shows it.
package terminal

import (
	"bytes"
	"fmt"
	"io"
	"regexp"
	"strings"
	"sync"
	"unicode"
)

// Safe spells out control characters, other than line ends and tabs, and those that reorder a line.
func Safe(text string) string { return spellOut(text, `\x%02x`) }

// SafeJSON is Safe for JSON, whose value it keeps.
func SafeJSON(text string) string { return spellOut(text, `\u%04x`) }

// OneLine keeps a user's text from starting a line that would pass for ours, or for a command to a CI runner.
func OneLine(text string) string { return strings.ReplaceAll(Safe(text), "\n", `\n`) }

func spellOut(text, controlFormat string) string {
	var safe strings.Builder
	for _, char := range text {
		switch {
		case unicode.IsControl(char) && char != '\n' && char != '\t':
			fmt.Fprintf(&safe, controlFormat, char)
		case unicode.Is(unicode.Bidi_Control, char):
			fmt.Fprintf(&safe, `\u%04x`, char)
		default:
			safe.WriteRune(char)
		}
	}
	return safe.String()
}

var (
	// GitHub's runner takes a line that starts with :: for a command, after any blank or invisible characters.
	lineCommand = regexp.MustCompile(`(?m)^([\s\p{Z}\p{Cf}]*):(\p{Cf}*:)`)
	// GitHub, Azure and TeamCity find ##[, ##vso[ and ##teamcity[ anywhere in a line.
	inlineCommand = regexp.MustCompile(`#(#\w*\[)`)
)

// Inert is text that neither a terminal nor a CI runner acts on. Its escapes are JSON's, so JSON keeps its value.
func Inert(text string) string {
	text = lineCommand.ReplaceAllString(SafeJSON(text), `$1\u003a$2`)
	return inlineCommand.ReplaceAllString(text, `\u0023$1`)
}

// Writer makes all that passes through it Inert. It holds a line back until its end, as a command may come in pieces.
type Writer struct {
	out io.Writer

	mutex   sync.Mutex
	pending []byte
}

// NewWriter guards an output. Call Flush when done.
func NewWriter(out io.Writer) *Writer { return &Writer{out: out} }

func (w *Writer) Write(data []byte) (int, error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	whole := bytes.LastIndexByte(data, '\n') + 1
	var err error
	if whole > 0 {
		w.pending = append(w.pending, data[:whole]...)
		err = w.flush()
	}
	w.pending = append(w.pending, data[whole:]...)
	return len(data), err
}

// Flush writes a last line that has no end.
func (w *Writer) Flush() error {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.flush()
}

func (w *Writer) flush() error {
	if len(w.pending) == 0 {
		return nil
	}
	_, err := io.WriteString(w.out, Inert(string(w.pending)))
	w.pending = w.pending[:0]
	return err
}
