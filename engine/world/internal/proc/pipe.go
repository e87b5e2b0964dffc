package proc

import (
	"bytes"
	"io"
)

const (
	pipeCapacity = 64 << 10
	// LogTail is how much of its output a Log keeps.
	LogTail = 256<<10 + 1
)

// Log keeps the end of a container's output.
type Log struct{ data []byte }

func (l *Log) write(_ *Process, b []byte) error {
	l.data = append(l.data, b...)
	if len(l.data) > 2*LogTail {
		l.data = bytes.Clone(l.data[len(l.data)-LogTail:])
	}
	return nil
}

func (l *Log) String() string { return string(l.data[max(0, len(l.data)-LogTail):]) }

type pipe struct {
	buffer             bytes.Buffer
	noReader, noWriter bool
	waiting            waiters
}

// Pipe returns the two ends of a new pipe. An end closes when its last descriptor does.
func (c *Container) Pipe() (r, w *File) {
	q := &pipe{}
	closing := func(gone *bool) func() {
		return func() {
			*gone = true
			q.waiting.wake()
		}
	}
	return c.newFile(File{read: q.read, close: closing(&q.noReader)}), c.newFile(File{write: q.write, close: closing(&q.noWriter)})
}

func (q *pipe) read(p *Process, b []byte) (int, error) {
	q.waiting.await(p, func() bool { return q.buffer.Len() > 0 || q.noWriter })
	q.waiting.wake()
	return q.buffer.Read(b)
}

func (q *pipe) write(p *Process, b []byte) error {
	q.waiting.await(p, func() bool { return q.buffer.Len() < pipeCapacity || q.noReader })
	if q.noReader {
		p.Signal(SIGPIPE)
		p.checkAlive()
		return io.ErrClosedPipe
	}
	q.buffer.Write(b)
	q.waiting.wake()
	return nil
}
