package embedded

import (
	"io"
	"strings"
	"sync"
)

const (
	tailBytes = 8 << 10
	tailLines = 10
)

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
	l.tail = l.tail[max(len(l.tail)-tailBytes, 0):]
	return len(p), nil
}

// excerpt is text to append to an error.
func (l *logTail) excerpt() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.tail) == 0 {
		return ""
	}
	lines := strings.Split(strings.TrimSpace(string(l.tail)), "\n")
	return "\nIts last log lines:\n  " + strings.Join(lines[max(len(lines)-tailLines, 0):], "\n  ")
}
