package embedded

import (
	"io"
	"regexp"
	"strings"
	"sync"

	"github.com/wfconform/wfconform/harness/programs"
)

// routineLine is Kubernetes' information, which explains no failure.
var routineLine = regexp.MustCompile(`(?m)^I\d{4} .*\n`)

// logTail passes the cluster's log on, and keeps its end to explain a failure.
type logTail struct {
	next io.Writer

	mu   sync.Mutex
	tail []byte
}

func (l *logTail) Write(p []byte) (int, error) {
	if l.next != nil {
		_, _ = l.next.Write(p) // A log that cannot be written must not stop the cluster.
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.tail = append(l.tail, p...)
	l.tail = l.tail[max(len(l.tail)-programs.SearchedBytes, 0):]
	return len(p), nil
}

// excerpt is text to append to an error.
func (l *logTail) excerpt() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	text := routineLine.ReplaceAll(l.tail, nil)
	if len(text) == 0 {
		return ""
	}
	return "\nIts last log lines:\n  " + strings.Join(programs.LastLines(text), "\n  ")
}
