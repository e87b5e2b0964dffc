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
	waiting            []*Process
}

type (
	readEnd  struct{ *pipe }
	writeEnd struct{ *pipe }
)

// Pipe returns the two ends of a new pipe. An end closes when its last descriptor does.
func (p *Process) Pipe() (r, w *File) {
	shared := &pipe{}
	return p.container.newFile(readEnd{shared}), p.container.newFile(writeEnd{shared})
}

func (q *pipe) await(p *Process, ready func() bool) {
	p.park(func() bool {
		if ready() {
			return true
		}
		q.waiting = append(q.waiting, p)
		return false
	})
}

func (q *pipe) notify() {
	for _, p := range q.waiting {
		p.wake()
	}
	q.waiting = nil
}

func (r readEnd) read(p *Process, b []byte) (int, error) {
	r.await(p, func() bool { return r.buffer.Len() > 0 || r.noWriter })
	r.notify()
	return r.buffer.Read(b)
}

func (r readEnd) close() {
	r.noReader = true
	r.notify()
}

func (w writeEnd) write(p *Process, b []byte) error {
	w.await(p, func() bool { return w.buffer.Len() < pipeCapacity || w.noReader })
	if w.noReader {
		p.Signal(SIGPIPE)
		p.checkAlive()
		return io.ErrClosedPipe
	}
	w.buffer.Write(b)
	w.notify()
	return nil
}

func (w writeEnd) close() {
	w.noWriter = true
	w.notify()
}

// ReadAll reads to the end, counting what it holds meanwhile as the process's memory.
func (p *Process) ReadAll(r io.Reader) string {
	var all []byte
	chunk := make([]byte, 512)
	for {
		n, err := r.Read(chunk)
		p.Allocate(n)
		all = append(all, chunk[:n]...)
		if err != nil {
			p.Allocate(-len(all))
			return string(all)
		}
	}
}
