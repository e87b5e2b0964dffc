package artifact

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"time"
)

// Files is a container's file system. A missing file gives an error that wraps [fs.ErrNotExist].
type Files interface {
	// Stat follows a link, and Lstat describes it.
	Stat(name string) (Entry, error)
	Lstat(name string) (Entry, error)
	// List returns the names in a folder, in order.
	List(folder string) ([]string, error)
	Open(name string) (File, error)
	// Create makes or empties a file, in a folder that exists.
	Create(name string) (io.WriteCloser, error)
	MkdirAll(name string) error
	Symlink(target, name string) error
	// Stamp sets the permissions and, unless it is zero, the time of the last change.
	Stamp(name string, mode fs.FileMode, changed time.Time) error
	Rename(from, to string) error
	RemoveAll(name string) error
}

// File is open for reading.
type File interface {
	io.ReadCloser
	io.ReaderAt
}

// Entry describes a file, a folder or a link.
type Entry struct {
	Mode    fs.FileMode
	Size    int64
	Changed time.Time
	// Link is the target of a symbolic link.
	Link string
}

// What another user of the pod must be able to read gets these.
const (
	fileMode   fs.FileMode = 0o644
	folderMode fs.FileMode = 0o755
)

// write fills a file, making its folder if need be.
func write(files Files, name string, fill func(io.Writer) error) error {
	if err := files.MkdirAll(path.Dir(name)); err != nil {
		return err
	}
	file, err := files.Create(name)
	if err != nil {
		return err
	}
	return errors.Join(fill(file), file.Close())
}

func from(source io.Reader) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.Copy(w, source)
		return err
	}
}

func fromFile(files Files, name string) func(io.Writer) error {
	return func(w io.Writer) error {
		file, err := files.Open(name)
		if err != nil {
			return err
		}
		return errors.Join(from(file)(w), file.Close())
	}
}

// walk visits root as ".", and then all that is below it. It follows root if that is a link, and no other.
// Pipes, sockets and devices have no content to keep, and are passed over.
func walk(files Files, root string, visit func(relative string, entry Entry) error) error {
	var descend func(relative string, entry Entry) error
	descend = func(relative string, entry Entry) error {
		if err := visit(relative, entry); err != nil || !entry.Mode.IsDir() {
			return err
		}
		names, err := files.List(path.Join(root, relative))
		if err != nil {
			return err
		}
		for _, name := range names {
			inner, err := files.Lstat(path.Join(root, relative, name))
			if err == nil && (inner.Mode.IsDir() || inner.Mode.IsRegular() || inner.Link != "") {
				err = descend(path.Join(relative, name), inner)
			}
			if err != nil {
				return err
			}
		}
		return nil
	}
	entry, err := files.Stat(root)
	if err != nil {
		return err
	} else if !entry.Mode.IsDir() && !entry.Mode.IsRegular() {
		return fmt.Errorf("%s is neither a file nor a folder", root)
	}
	return descend(".", entry)
}

// Disk is the files of this process.
var Disk Files = disk{}

type disk struct{}

func (disk) Stat(name string) (Entry, error) { return entryOf(os.Stat(name)) }

func (disk) Lstat(name string) (Entry, error) {
	entry, err := entryOf(os.Lstat(name))
	if entry.Mode&fs.ModeSymlink != 0 {
		entry.Link, err = os.Readlink(name)
	}
	return entry, err
}

func entryOf(info fs.FileInfo, err error) (Entry, error) {
	if err != nil {
		return Entry{}, err
	}
	return Entry{Mode: info.Mode(), Size: info.Size(), Changed: info.ModTime()}, nil
}

func (disk) List(folder string) ([]string, error) {
	entries, err := os.ReadDir(folder)
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
	}
	return names, err
}

func (disk) Open(name string) (File, error) { return os.Open(name) }

func (disk) Create(name string) (io.WriteCloser, error) {
	return os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, fileMode)
}

func (disk) MkdirAll(name string) error        { return os.MkdirAll(name, folderMode) }
func (disk) Symlink(target, name string) error { return os.Symlink(target, name) }
func (disk) Rename(from, to string) error      { return os.Rename(from, to) }
func (disk) RemoveAll(name string) error       { return os.RemoveAll(name) }

func (disk) Stamp(name string, mode fs.FileMode, changed time.Time) error {
	if err := os.Chmod(name, mode); err != nil || changed.IsZero() {
		return err
	}
	return os.Chtimes(name, changed, changed)
}
