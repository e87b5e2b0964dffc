package proc

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"

	"github.com/wfconform/wfconform/engine/world/internal/memfs"
)

var errBadDescriptor = errors.New("bad file descriptor")

// File is an open stream, which descriptors of several processes can share.
type File struct {
	serial     int
	references int
	// device is any of source, sink and closer. With none of them it is /dev/null.
	device device
}

type (
	device any
	source interface {
		read(p *Process, b []byte) (int, error)
	}
	sink interface {
		write(p *Process, b []byte) error
	}
	closer interface{ close() }
)

func (c *Container) newFile(d device) *File {
	c.streams++
	return &File{serial: c.streams, device: d}
}

// File returns the stream behind a descriptor, or nil.
func (p *Process) File(fd int) *File { return p.files[fd] }

// SetFile points a descriptor at file, or closes it if file is nil.
func (p *Process) SetFile(fd int, file *File) {
	file.Hold()
	p.files[fd].Release()
	if file == nil {
		delete(p.files, fd)
		return
	}
	p.files[fd] = file
}

// Hold keeps the stream open until Release. A nil file is allowed.
func (f *File) Hold() {
	if f != nil {
		f.references++
	}
}

// Release undoes Hold.
func (f *File) Release() {
	if f == nil {
		return
	}
	f.references--
	if c, ok := f.device.(closer); ok && f.references == 0 {
		c.close()
	}
}

// Stream reads and writes a file on behalf of a process.
type Stream struct {
	process *Process
	file    *File
}

// Reader reads what the descriptor points at now.
func (p *Process) Reader(fd int) io.Reader { return Stream{p, p.files[fd]} }

// Writer writes to what the descriptor points at now.
func (p *Process) Writer(fd int) io.Writer { return Stream{p, p.files[fd]} }

// Stream uses a file that has no descriptor.
func (p *Process) Stream(file *File) Stream { return Stream{p, file} }

func (s Stream) Read(b []byte) (int, error) {
	if s.file == nil {
		return 0, errBadDescriptor
	}
	from, ok := s.file.device.(source)
	if !ok {
		return 0, io.EOF
	}
	n, err := from.read(s.process, b)
	if n > 0 {
		s.process.used(s.file.serial)
		s.process.transfer(n)
	}
	return n, err
}

func (s Stream) Write(b []byte) (int, error) {
	if s.file == nil {
		return 0, errBadDescriptor
	}
	s.process.transfer(len(b))
	to, ok := s.file.device.(sink)
	if !ok || len(b) == 0 {
		return len(b), nil
	}
	s.process.used(s.file.serial)
	if err := to.write(s.process, b); err != nil {
		return 0, err
	}
	return len(b), nil
}

// transfer counts bytes as steps. A call has a cost of its own, so that a trickle meets the limit soon.
func (p *Process) transfer(n int) {
	const perCall = 8
	c := p.container
	c.traffic += n + perCall
	steps := c.traffic / BytesPerStep
	c.traffic %= BytesPerStep
	p.Step(steps)
}

// Printf writes to a descriptor, ignoring a failure as most programs do.
func (p *Process) Printf(fd int, format string, args ...any) {
	_, _ = fmt.Fprintf(p.Writer(fd), format, args...)
}

// Open opens a file for reading.
func (p *Process) Open(name string) (*File, error) {
	if file := p.special(p.Abs(name)); file != nil {
		return file, nil
	}
	node, err := p.FS().File(p.Abs(name))
	if errors.Is(err, fs.ErrNotExist) && p.MayExist(name) {
		p.Assume("%s exists and is empty", p.Abs(name))
		return p.Text(""), nil
	}
	if err != nil {
		return nil, err
	}
	p.assumePlain(name, node)
	return p.container.newFile(&fileReader{node: node}), nil
}

// Create opens a file for writing, keeping its content if keep is set.
func (p *Process) Create(name string, keep bool) (*File, error) {
	name = p.Abs(name)
	if file := p.special(name); file != nil {
		return file, nil
	}
	if _, err := p.FS().Stat(path.Dir(name)); err != nil && p.MayExist(name) {
		p.Assume("the directory %s exists", path.Dir(name))
		if _, err := p.FS().MkdirAll(path.Dir(name)); err != nil {
			return nil, err
		}
	}
	node, err := p.FS().Touch(name)
	if err != nil {
		return nil, err
	}
	p.assumePlain(name, node)
	if !keep {
		node.Truncate()
	}
	return p.container.newFile(fileWriter{node}), nil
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
