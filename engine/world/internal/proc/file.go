package proc

import (
	"errors"
	"fmt"
	"io"
)

var errBadDescriptor = errors.New("bad file descriptor")

// File is an open stream, which descriptors of several processes can share.
type File struct {
	serial     int
	references int
	// With none of these it is /dev/null.
	read  func(p *Process, b []byte) (int, error)
	write func(p *Process, b []byte) error
	close func()
}

func (c *Container) newFile(f File) *File {
	c.streams++
	f.serial = c.streams
	return &f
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
	if f.references--; f.references == 0 && f.close != nil {
		f.close()
	}
}

// Stream reads and writes a file on behalf of a process.
type Stream struct {
	process *Process
	file    *File
}

// FD uses what a descriptor points at now.
func (p *Process) FD(fd int) Stream { return Stream{p, p.files[fd]} }

// Stream uses a file that has no descriptor.
func (p *Process) Stream(file *File) Stream { return Stream{p, file} }

func (s Stream) Read(b []byte) (int, error) {
	if s.file == nil {
		return 0, errBadDescriptor
	}
	if s.file.read == nil {
		return 0, io.EOF
	}
	n, err := s.file.read(s.process, b)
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
	if s.file.write == nil || len(b) == 0 {
		return len(b), nil
	}
	s.process.used(s.file.serial)
	if err := s.file.write(s.process, b); err != nil {
		return 0, err
	}
	return len(b), nil
}

// transfer counts bytes as steps. A call has a cost of its own, so that a trickle meets the limit soon.
func (p *Process) transfer(n int) {
	const perCall = 8
	p.traffic += n + perCall
	steps := p.traffic / BytesPerStep
	p.traffic %= BytesPerStep
	p.Step(steps)
}

// Printf writes to a descriptor, ignoring a failure as most programs do.
func (p *Process) Printf(fd int, format string, args ...any) {
	_, _ = fmt.Fprintf(p.FD(fd), format, args...)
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
