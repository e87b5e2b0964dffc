package proc

import (
	"fmt"
	"io"

	"github.com/wfconform/wfconform/engine/world/internal/memfs"
)

func (p *Process) special(name string) *File {
	switch name {
	case "/dev/null":
		return p.container.newFile(nil)
	case "/dev/zero":
		return p.container.newFile(generator(func() byte { return 0 }))
	case "/dev/random", "/dev/urandom":
		return p.container.newFile(generator(func() byte { return byte(p.Random(256)) }))
	case "/dev/stdin":
		return p.files[0]
	case "/dev/stdout", "/proc/1/fd/1":
		return p.files[1]
	case "/dev/stderr", "/proc/1/fd/2":
		return p.files[2]
	}
	var fd int
	if _, err := fmt.Sscanf(name, "/dev/fd/%d", &fd); err == nil {
		return p.files[fd]
	}
	return nil
}

// Text returns a stream that yields text.
func (p *Process) Text(text string) *File { return p.container.newFile(&textReader{text}) }

type textReader struct{ rest string }

func (r *textReader) read(_ *Process, b []byte) (int, error) {
	if r.rest == "" {
		return 0, io.EOF
	}
	n := copy(b, r.rest)
	r.rest = r.rest[n:]
	return n, nil
}

type fileReader struct {
	node   *memfs.Node
	offset int
}

func (r *fileReader) read(_ *Process, b []byte) (int, error) {
	if r.offset >= len(r.node.Data()) {
		return 0, io.EOF
	}
	n := copy(b, r.node.Data()[r.offset:])
	r.offset += n
	return n, nil
}

type fileWriter struct{ node *memfs.Node }

func (w fileWriter) write(_ *Process, b []byte) error {
	w.node.Append(b)
	return nil
}

type generator func() byte

func (g generator) read(_ *Process, b []byte) (int, error) {
	for i := range b {
		b[i] = g()
	}
	return len(b), nil
}
