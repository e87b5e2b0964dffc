package proc

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"github.com/wfconform/wfconform/engine/world/internal/memfs"
)

// Text returns a stream that yields text.
func (c *Container) Text(text string) *File {
	reader := strings.NewReader(text)
	return c.newFile(File{read: func(_ *Process, b []byte) (int, error) { return reader.Read(b) }})
}

// device is nil unless the name is one of /dev's.
func (p *Process) device(name string) *File {
	switch name {
	case "/dev/null":
		return p.newFile(File{})
	case "/dev/zero", "/dev/random", "/dev/urandom":
		return p.newFile(File{read: func(p *Process, b []byte) (int, error) {
			clear(b)
			for i := 0; name != "/dev/zero" && i < len(b); i++ {
				b[i] = byte(p.Random(256))
			}
			return len(b), nil
		}})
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

// Open opens a file for reading.
func (p *Process) Open(name string) (*File, error) {
	if file := p.device(p.Abs(name)); file != nil {
		return file, nil
	}
	node, err := p.FS.File(p.Abs(name))
	if errors.Is(err, fs.ErrNotExist) && p.MayExist(name) {
		p.Assume("%s exists and is empty", p.Abs(name))
		return p.Text(""), nil
	}
	if err != nil {
		return nil, err
	}
	p.assumePlain(name, node)
	offset := 0
	return p.newFile(File{read: func(_ *Process, b []byte) (int, error) {
		if offset >= len(node.Data()) {
			return 0, io.EOF
		}
		n := copy(b, node.Data()[offset:])
		offset += n
		return n, nil
	}}), nil
}

// Create opens a file for writing, keeping its content if keep is set.
func (p *Process) Create(name string, keep bool) (*File, error) {
	name = p.Abs(name)
	if file := p.device(name); file != nil {
		return file, nil
	}
	_, _ = p.EnsureDir(path.Dir(name)) // Touch reports what is wrong with it.
	node, err := p.FS.Touch(name)
	if err != nil {
		return nil, err
	}
	p.assumePlain(name, node)
	if !keep {
		node.Truncate()
	}
	return p.newFile(File{write: func(_ *Process, b []byte) error {
		node.Append(b)
		return nil
	}}), nil
}

func (p *Process) assumePlain(name string, node *memfs.Node) {
	if node.Pipe {
		p.Assume("the named pipe %s acts as a plain file", p.Abs(name))
	}
}

// Explain words a file error as the C library does.
func Explain(err error) string {
	var failure *fs.PathError
	if !errors.As(err, &failure) {
		return err.Error()
	}
	if errors.Is(err, fs.ErrNotExist) {
		return failure.Path + ": No such file or directory"
	}
	return failure.Path + ": " + failure.Err.Error()
}
