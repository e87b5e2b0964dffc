package deploy

import (
	"bytes"
	"slices"
	"strings"
	"sync"

	"github.com/wfconform/wfconform/harness/programs"
)

// Log collects a controller's output. The zero value is ready, and safe for concurrent use.
type Log struct {
	mutex sync.Mutex
	text  []byte
}

// LogFile names the engine's lines among a play's logs.
const LogFile = "engine.log"

// maxLog bounds the memory that a chatty engine takes. Past it the older half goes.
const maxLog = 128 << 20

func (l *Log) Write(data []byte) (int, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.text = append(l.text, data...); len(l.text) > maxLog {
		l.text = slices.Clone(l.text[maxLog/2:])
	}
	return len(data), nil
}

// Bytes returns all that is kept. The caller must not change it.
func (l *Log) Bytes() []byte {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.text
}

// Mentioning returns the lines that hold a word.
func (l *Log) Mentioning(word string) []byte {
	var found []byte
	for line := range bytes.Lines(l.Bytes()) {
		if bytes.Contains(line, []byte(word)) {
			found = append(found, line...)
		}
	}
	return found
}

// Tail returns the last lines, or those of a panic.
func (l *Log) Tail() string { return strings.Join(programs.LastLines(l.Bytes()), "\n") }
