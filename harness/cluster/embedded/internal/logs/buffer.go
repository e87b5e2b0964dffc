// Package logs keeps a container's output, and serves it as the pod log API asks.
package logs

import (
	"bytes"
	"context"
	"io"
	"sync"
	"time"
)

const (
	// capacity is the size at which a kubelet rotates a log. The oldest lines go first.
	capacity = 10 << 20
	// lineCost is what a line takes besides its text.
	lineCost = 64
	// maxLine is where a line that never ends is cut into pieces.
	maxLine = 16 << 10
)

type line struct {
	at   time.Time
	text []byte
}

// Buffer is the log of one run of a container. Its zero value is empty and open.
type Buffer struct {
	mu      sync.Mutex
	lines   []line
	dropped int
	size    int
	partial []byte
	closed  bool
	changed chan struct{} // Closed at the next change. Nil if nobody waits.
}

// Query selects what Copy writes.
type Query struct {
	Follow, Timestamps bool
	Since              time.Time
	// Tail is the number of last lines to start with. Default: all.
	Tail *int64
}

// Write appends output. A line shows once it is complete.
func (b *Buffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for piece := range bytes.Lines(p) {
		b.partial = append(b.partial, piece...)
		if bytes.HasSuffix(piece, []byte("\n")) || len(b.partial) >= maxLine {
			b.endLine()
		}
	}
	b.notify()
	return len(p), nil
}

// End marks the end of the output.
func (b *Buffer) End() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if len(b.partial) > 0 {
		b.endLine()
	}
	b.closed = true
	b.notify()
}

func (b *Buffer) endLine() {
	b.lines = append(b.lines, line{at: time.Now(), text: b.partial})
	b.size += len(b.partial) + lineCost
	b.partial = nil
	for b.size > capacity {
		b.size -= len(b.lines[0].text) + lineCost
		b.lines = b.lines[1:]
		b.dropped++
	}
}

func (b *Buffer) notify() {
	if b.changed != nil {
		close(b.changed)
		b.changed = nil
	}
}

// from returns the lines from a line number on, the next number, and a channel
// that announces more. The channel is nil if there will be none.
func (b *Buffer) from(number int) ([]line, int, <-chan struct{}) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if !b.closed && b.changed == nil {
		b.changed = make(chan struct{})
	}
	return b.lines[max(number-b.dropped, 0):], b.dropped + len(b.lines), b.changed
}

// Copy writes the log to w. With Follow it goes on until the log or ctx ends.
func (b *Buffer) Copy(ctx context.Context, w io.Writer, query Query) error {
	lines, next, more := b.from(0)
	if query.Tail != nil {
		lines = lines[int64(len(lines))-min(max(*query.Tail, 0), int64(len(lines))):]
	}
	for {
		if _, err := w.Write(query.render(lines)); err != nil || !query.Follow || more == nil {
			return err
		}
		select {
		case <-more:
			lines, next, more = b.from(next)
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (q Query) render(lines []line) []byte {
	var out []byte
	for _, l := range lines {
		if l.at.Before(q.Since) {
			continue
		}
		if q.Timestamps {
			out = l.at.UTC().AppendFormat(out, "2006-01-02T15:04:05.000000000Z ")
		}
		out = append(out, l.text...)
	}
	return out
}
