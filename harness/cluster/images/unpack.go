package images

import (
	"archive/tar"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	securejoin "github.com/cyphar/filepath-securejoin"
)

// Unpack returns a folder with the files of a cached image. Callers must not change them.
func Unpack(ctx context.Context, folder string) (string, error) {
	root := filepath.Join(folder, "root")
	if use(root) {
		return root, nil
	}
	config, err := Config(folder)
	if err != nil {
		return "", err
	}
	scratch, err := os.MkdirTemp(filepath.Dir(folder), scratchPrefix)
	if err != nil {
		return "", err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	t := newTree(filepath.Join(scratch, "root"))
	if err := os.Mkdir(t.root, 0o755); err != nil {
		return "", err
	}
	for i, id := range config.RootFS.DiffIDs {
		if err := t.extract(ctx, filepath.Join(folder, layerFile(id))); err != nil {
			return "", fmt.Errorf("unpack layer %d: %w", i+1, err)
		}
	}
	return root, publish(t.root, root)
}

// Locate returns the path on this machine of a file or folder of a cached image. Links are followed as in a container.
func Locate(ctx context.Context, folder, inside string) (string, error) {
	root, err := Unpack(ctx, folder)
	if err != nil {
		return "", err
	}
	found, err := securejoin.SecureJoin(root, inside)
	if err != nil {
		return "", err
	}
	if _, err := os.Stat(found); err != nil {
		return "", fmt.Errorf("it has no %s", inside)
	}
	return found, nil
}

// The names by which a layer deletes one entry of the layers below, or all that they have in a folder.
const (
	whiteout = ".wh."
	opaque   = ".wh..wh..opq"
)

// tree is a private folder into which layers are unpacked in order. The library's mutate.Extract ignores opaque folders.
//
// Every path is resolved as if the folder were the root, so no name or link leads out of it. It
// gets no owners, devices or set-id bits, and its owner can always read and remove all of it.
type tree struct {
	root        string
	bytesLeft   int64
	entriesLeft int
	// fresh holds the paths that the present layer has made or passed through.
	fresh map[string]bool
}

func newTree(root string) *tree {
	return &tree{root: root, bytesLeft: maxBytes, entriesLeft: maxEntries}
}

func (t *tree) extract(ctx context.Context, archive string) error {
	file, err := os.Open(archive)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	t.fresh = map[string]bool{t.root: true}
	for entries := tar.NewReader(file); ctx.Err() == nil; {
		header, err := entries.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if t.bytesLeft -= header.Size; t.bytesLeft < 0 {
			return errTooLarge
		} else if t.entriesLeft--; t.entriesLeft < 0 {
			return fmt.Errorf("it has more than the limit of %d files", maxEntries)
		}
		if err := t.add(header, entries); err != nil {
			return fmt.Errorf("%q: %w", header.Name, err)
		}
	}
	return context.Cause(ctx)
}

// place follows the links on the way to an entry, but not the entry itself.
func (t *tree) place(name string) (string, error) {
	parent, base := path.Split(path.Join("/", name))
	dir, err := securejoin.SecureJoin(t.root, parent)
	if err == nil && base != "" && !filepath.IsLocal(base) {
		err = errors.New("this machine cannot have a file of that name")
	}
	return filepath.Join(dir, base), err
}

func (t *tree) add(header *tar.Header, content io.Reader) error {
	target, err := t.place(header.Name)
	if err != nil || target == t.root || t.isRuntimes(target) {
		return err
	}
	dir, base := filepath.Dir(target), filepath.Base(target)
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	for parent := dir; !t.fresh[parent]; parent = filepath.Dir(parent) {
		t.fresh[parent] = true
	}
	if base == opaque {
		return t.hide(dir)
	}
	if hidden, isWhiteout := strings.CutPrefix(base, whiteout); isWhiteout {
		if hidden == "." || !filepath.IsLocal(hidden) {
			return errors.New("it deletes no entry of its folder")
		}
		return t.hide(filepath.Join(dir, hidden))
	}
	t.fresh[target] = true
	if old, err := os.Lstat(target); err == nil && old.IsDir() && header.Typeflag == tar.TypeDir {
		return nil
	} else if err := os.RemoveAll(target); err != nil {
		return err
	}
	return t.create(target, header, content)
}

// isRuntimes reports a path at which a container gets the runtime's own files.
func (t *tree) isRuntimes(target string) bool {
	top, _, _ := strings.Cut(filepath.ToSlash(target[len(t.root)+1:]), "/")
	return top == "dev" || top == "proc"
}

func (t *tree) create(target string, header *tar.Header, content io.Reader) error {
	mode := fs.FileMode(header.Mode & 0o755)
	switch header.Typeflag {
	case tar.TypeDir:
		return os.Mkdir(target, mode|0o700)
	case tar.TypeSymlink:
		return os.Symlink(header.Linkname, target)
	case tar.TypeLink:
		source, err := t.place(header.Linkname)
		if err != nil {
			return err
		}
		// Some systems would follow a link here, and from their own root.
		if to, err := os.Readlink(source); err == nil {
			return os.Symlink(to, target)
		}
		return os.Link(source, target)
	case tar.TypeReg, tar.TypeGNUSparse:
		if err := writeFile(target, content); err != nil {
			return err
		}
		return os.Chmod(target, mode|0o600)
	}
	return nil
}

// hide removes what the layers below have at a path or under it.
func (t *tree) hide(top string) error {
	if !t.fresh[top] {
		return os.RemoveAll(top)
	}
	if info, err := os.Lstat(top); err != nil || !info.IsDir() {
		return err
	}
	entries, err := os.ReadDir(top)
	for _, entry := range entries {
		err = errors.Join(err, t.hide(filepath.Join(top, entry.Name())))
	}
	return err
}
