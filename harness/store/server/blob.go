package server

import (
	"crypto/md5"
	"errors"
	"io"
	"io/fs"
	"os"
	"sync/atomic"
	"time"

	"github.com/johannesboyne/gofakes3"
)

// part is a piece of an object. Its file has no name, so nothing is left on the disk however the process ends.
type part struct {
	file *os.File
	size int64
	hash []byte
}

// receive streams a part to the disk.
func (d *disk) receive(input io.Reader, size int64) (*part, error) {
	file, err := os.CreateTemp("", "wfconform-store-")
	if err != nil {
		return nil, d.explain(err)
	}
	hash := md5.New()
	var received int64
	if err = os.Remove(file.Name()); err == nil {
		received, err = io.Copy(io.MultiWriter(file, hash), input)
	}
	if err == nil && received != size {
		err = io.ErrUnexpectedEOF
	}
	if err != nil {
		_ = file.Close()
		return nil, d.explain(err)
	}
	return &part{file, size, hash.Sum(nil)}, nil
}

// explain tells the disk's own failures from those of a client.
func (d *disk) explain(err error) error {
	if _, isOurs := errors.AsType[*fs.PathError](err); isOurs {
		d.spoil(err)
	} else if errors.Is(err, io.ErrUnexpectedEOF) {
		return gofakes3.ErrIncompleteBody
	}
	return err
}

// blob is an object. It lasts until the index and every reader have closed it.
type blob struct {
	parts    []*part
	size     int64
	hash     []byte
	meta     map[string]string
	modified time.Time
	users    atomic.Int32
}

func newBlob(meta map[string]string, parts ...*part) *blob {
	b := &blob{parts: parts, meta: meta, modified: time.Now()}
	hashes := md5.New()
	for _, p := range parts {
		b.size += p.size
		hashes.Write(p.hash)
	}
	if b.hash = hashes.Sum(nil); len(parts) == 1 {
		b.hash = parts[0].hash
	}
	b.users.Store(1)
	return b
}

func (b *blob) Close() error {
	if b != nil && b.users.Add(-1) == 0 {
		for _, p := range b.parts {
			_ = p.file.Close() // Nothing in it is needed.
		}
	}
	return nil
}

// open reads a span of the object.
func (b *blob) open(start, length int64) io.ReadCloser {
	b.users.Add(1)
	var readers []io.Reader
	for _, p := range b.parts {
		if start < p.size {
			readers = append(readers, io.NewSectionReader(p.file, start, p.size-start))
		}
		start = max(start-p.size, 0)
	}
	return struct {
		io.Reader
		io.Closer
	}{io.LimitReader(io.MultiReader(readers...), length), b}
}
