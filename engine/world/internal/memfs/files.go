package memfs

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"path"
	"time"

	"github.com/wfconform/wfconform/engine/internal/artifact"
)

// Files is an FS as [artifact.Files].
type Files struct{ FS *FS }

// Stat takes a file for executable, unless it is known not to be.
func (f Files) Stat(name string) (artifact.Entry, error) {
	switch node, err := f.FS.Stat(name); {
	case err != nil:
		return artifact.Entry{}, err
	case node.IsDir():
		return artifact.Entry{Mode: fs.ModeDir | 0o755}, nil
	case node.Inert:
		return artifact.Entry{Mode: 0o644, Size: int64(len(node.data))}, nil
	default:
		return artifact.Entry{Mode: 0o755, Size: int64(len(node.data))}, nil
	}
}

// Lstat is Stat, as there are no links.
func (f Files) Lstat(name string) (artifact.Entry, error) { return f.Stat(name) }

// List returns the sorted names in a directory.
func (f Files) List(name string) ([]string, error) { return f.FS.List(name) }

type reader struct{ *bytes.Reader }

func (reader) Close() error { return nil }

// Open reads a file as it is now.
func (f Files) Open(name string) (artifact.File, error) {
	node, err := f.FS.File(name)
	if err != nil {
		return nil, err
	}
	return reader{bytes.NewReader(node.data)}, nil
}

type writer struct{ *Node }

func (w writer) Write(p []byte) (int, error) {
	w.Append(p)
	return len(p), nil
}

func (writer) Close() error { return nil }

// Create makes or empties a file.
func (f Files) Create(name string) (io.WriteCloser, error) {
	node, err := f.FS.Touch(name)
	if err != nil {
		return nil, err
	}
	node.Truncate()
	return writer{node}, nil
}

// MkdirAll makes a directory and its parents, unless they exist.
func (f Files) MkdirAll(name string) error {
	_, err := f.FS.MkdirAll(name)
	return err
}

// Symlink copies what the link would show, which is nothing if that does not exist yet.
func (f Files) Symlink(target, name string) error {
	if node, err := f.FS.File(path.Join(path.Dir(name), target)); err == nil {
		return f.FS.WriteFile(name, node.data)
	}
	return nil
}

// Stamp keeps only whether a file can be executed.
func (f Files) Stamp(name string, mode fs.FileMode, _ time.Time) error {
	node, err := f.FS.Stat(name)
	if err == nil {
		node.Inert = mode&0o111 == 0
	}
	return err
}

// Rename moves a file or a directory within its volume.
func (f Files) Rename(from, to string) error {
	node, err := f.FS.Stat(from)
	parent, parentErr := f.FS.parent(to)
	if err := errors.Join(err, parentErr); err != nil {
		return err
	}
	if err := f.FS.RemoveAll(from); err != nil {
		return err
	}
	parent.children[path.Base(to)] = node
	parent.volume.changed()
	return nil
}

// RemoveAll passes over what does not exist.
func (f Files) RemoveAll(name string) error {
	if err := f.FS.RemoveAll(name); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
