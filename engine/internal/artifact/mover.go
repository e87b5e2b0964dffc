package artifact

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"time"
)

// Mover carries artifacts between a store and files. It streams them, so its memory does not grow with their size.
type Mover struct {
	Store  Store
	Files  Files
	Limits Limits
	// Owner tells its unfinished work from that of other pods on the same volume.
	Owner string
}

// Download fetches an artifact, unpacks it, and puts it at target. A folder is laid over one that is there already.
// Nothing appears at target unless all was fetched. If there is no such artifact, the error wraps [ErrNotFound].
func (m Mover) Download(ctx context.Context, at Location, archive *Archive, target string) (err error) {
	// The work is done on the target's own volume, so that it need only be renamed.
	beside := path.Dir(target)
	if entry, err := m.Files.Lstat(target); err == nil && entry.Mode.IsDir() {
		beside = target
	}
	scratch := path.Join(beside, ".wfconform-"+m.Owner)
	if err := m.Files.RemoveAll(scratch); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, m.Files.RemoveAll(scratch)) }()
	fetched := path.Join(scratch, "fetched")
	if err := m.fetch(ctx, at, fetched); err != nil {
		return err
	}
	if fetched, err = unpack(m.Files, fetched, archive, path.Join(scratch, "unpacked"), m.Limits); err != nil {
		return err
	}
	return m.place(fetched, target)
}

// fetch takes a key that names no object for a folder.
func (m Mover) fetch(ctx context.Context, at Location, name string) error {
	if at.Raw != nil {
		return write(m.Files, name, from(strings.NewReader(at.Raw.Data)))
	}
	if at.S3 == nil || !strings.HasSuffix(at.S3.Key, "/") {
		if err := m.fetchObject(ctx, at, name); at.S3 == nil || !errors.Is(err, ErrNotFound) {
			return err
		}
	}
	keys, err := Keys(ctx, m.Store, at)
	if err == nil && len(keys) == 0 {
		return ErrNotFound
	}
	for i := 0; i < len(keys) && err == nil; i++ {
		relative := strings.TrimLeft(strings.TrimPrefix(keys[i], at.asFolder().S3.Key), "/")
		if !isInside(relative) {
			return leadsOut(keys[i])
		}
		if err = m.fetchObject(ctx, at.WithKey(keys[i]), path.Join(name, relative)); errors.Is(err, ErrNotFound) {
			return fmt.Errorf("%s was removed while its folder was fetched", keys[i])
		}
	}
	return err
}

func (m Mover) fetchObject(ctx context.Context, at Location, name string) error {
	content, err := m.Store.Open(ctx, at)
	if err != nil {
		return err
	}
	defer func() { _ = content.Close() }() // only read
	return write(m.Files, name, from(content))
}

// place replaces a link that is in the way, and never follows it. It does not replace a folder with a file.
func (m Mover) place(source, target string) error {
	old, err := m.Files.Lstat(target)
	if err != nil || !old.Mode.IsDir() {
		if err := m.Files.RemoveAll(target); err != nil {
			return err
		}
		return m.Files.Rename(source, target)
	}
	if entry, err := m.Files.Lstat(source); err != nil || !entry.Mode.IsDir() {
		return errors.Join(fmt.Errorf("a folder named %s is in the way of a file", path.Base(target)), err)
	}
	names, err := m.Files.List(source)
	for i := 0; i < len(names) && err == nil; i++ {
		err = m.place(path.Join(source, names[i]), path.Join(target, names[i]))
	}
	return err
}

// SetMode sets the permissions of a file or a folder, and if asked of all that is in it but links.
func SetMode(files Files, name string, mode fs.FileMode, recurse bool) error {
	if entry, err := files.Lstat(name); err != nil || entry.Link != "" {
		return err
	} else if recurse && entry.Mode.IsDir() { // the inside first, since the mode may close the folder
		names, err := files.List(name)
		for i := 0; i < len(names) && err == nil; i++ {
			err = SetMode(files, path.Join(name, names[i]), mode, recurse)
		}
		if err != nil {
			return err
		}
	}
	return files.Stamp(name, mode.Perm(), time.Time{})
}

// Upload stores a file as one object, or each file of a folder under the location's key.
// If there is nothing at source, it returns [ErrNotFound].
func (m Mover) Upload(ctx context.Context, source string, at Location) error {
	if _, err := m.Files.Stat(source); errors.Is(err, fs.ErrNotExist) {
		return ErrNotFound
	}
	return walk(m.Files, source, func(relative string, entry Entry) error {
		target := at
		switch {
		case entry.Mode.IsDir() && at.S3 == nil:
			return errors.New("only S3 can keep a folder that is not archived")
		case !entry.Mode.IsRegular():
			return nil
		case relative != ".":
			target = at.WithKey(path.Join(at.S3.Key, relative))
		}
		file, err := m.Files.Open(path.Join(source, relative))
		if err != nil {
			return err
		}
		defer func() { _ = file.Close() }() // only read
		return m.Store.Put(ctx, target, file, entry.Size)
	})
}
