// Package memfs keeps a container's files in memory. Paths are absolute, clean
// and separated by slashes on every host. There are no links, owners or modes.
package memfs

import (
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
)

// Errors other than fs.ErrNotExist and fs.ErrExist.
var (
	ErrIsDir  = errors.New("is a directory")
	ErrNotDir = errors.New("not a directory")
	ErrBusy   = errors.New("device or resource busy")
)

const maxDepth = 64

var errTooDeep = errors.New("file name too long")

// FS is one container's view: a root volume, and others mounted in it.
type FS struct {
	mounts  map[string]*Node
	volumes []*Volume
}

// New returns a file system with the directories that any image has.
func New() *FS {
	root := NewVolume()
	for _, dir := range []string{"bin", "dev", "etc", "home", "root", "tmp", "usr", "var"} {
		root.root.children[dir] = &Node{volume: root, children: map[string]*Node{}}
	}
	return Of(root)
}

// Of returns a file system whose root is v.
func Of(v *Volume) *FS {
	return &FS{mounts: map[string]*Node{"/": v.root}, volumes: []*Volume{v}}
}

// Mount shows the file or directory sub of v at name. A missing sub is made a directory.
func (f *FS) Mount(name string, v *Volume, sub string) error {
	node, err := Of(v).statOrMake(path.Join("/", sub))
	if err != nil {
		return err
	}
	if _, err := f.statOrMake(name); err != nil {
		return err
	}
	f.mounts[name] = node
	if !slices.Contains(f.volumes, v) {
		f.volumes = append(f.volumes, v)
	}
	return nil
}

func (f *FS) statOrMake(name string) (*Node, error) {
	if node, err := f.Stat(name); err == nil {
		return node, nil
	}
	return f.MkdirAll(name)
}

// Version grows whenever anything in view changes.
func (f *FS) Version() int {
	sum := 0
	for _, v := range f.volumes {
		sum += v.version
	}
	return sum
}

// OnChange calls notify at the next change of each volume in view.
func (f *FS) OnChange(notify func()) {
	for _, v := range f.volumes {
		v.waiters = append(v.waiters, notify)
	}
}

func pathError(name string, err error) error {
	return &fs.PathError{Op: "open", Path: name, Err: err}
}

// Stat finds a file or directory.
func (f *FS) Stat(name string) (*Node, error) {
	if node, ok := f.mounts[name]; ok {
		return node, nil
	}
	parent, err := f.parent(name)
	if err != nil {
		return nil, err
	}
	node, ok := parent.children[path.Base(name)]
	if !ok {
		return nil, pathError(name, fs.ErrNotExist)
	}
	return node, nil
}

func (f *FS) parent(name string) (*Node, error) {
	dir, err := f.Stat(path.Dir(name))
	switch {
	case err != nil:
		return nil, pathError(name, errors.Unwrap(err))
	case !dir.IsDir():
		return nil, pathError(name, ErrNotDir)
	}
	return dir, nil
}

// File finds a regular file.
func (f *FS) File(name string) (*Node, error) {
	node, err := f.Stat(name)
	if err == nil && node.IsDir() {
		return nil, pathError(name, ErrIsDir)
	}
	return node, err
}

// Touch finds a regular file, making it if its directory exists.
func (f *FS) Touch(name string) (*Node, error) {
	if node, err := f.File(name); !errors.Is(err, fs.ErrNotExist) {
		return node, err
	}
	return f.add(name, nil)
}

// Mkdir makes one directory.
func (f *FS) Mkdir(name string) (*Node, error) {
	if _, err := f.Stat(name); err == nil {
		return nil, pathError(name, fs.ErrExist)
	}
	return f.add(name, map[string]*Node{})
}

func (f *FS) add(name string, children map[string]*Node) (*Node, error) {
	if strings.Count(name, "/") > maxDepth {
		return nil, pathError(name, errTooDeep)
	}
	parent, err := f.parent(name)
	if err != nil {
		return nil, err
	}
	node := &Node{volume: parent.volume, children: children}
	parent.children[path.Base(name)] = node
	parent.volume.changed()
	return node, nil
}

// MkdirAll makes a directory and its parents, unless they exist.
func (f *FS) MkdirAll(name string) (*Node, error) {
	if node, err := f.Stat(name); err == nil && node.IsDir() {
		return node, nil
	}
	if _, err := f.statOrMake(path.Dir(name)); err != nil {
		return nil, err
	}
	return f.Mkdir(name)
}

// WriteFile replaces a file, making its directory if need be.
func (f *FS) WriteFile(name string, data []byte) error {
	if _, err := f.MkdirAll(path.Dir(name)); err != nil {
		return err
	}
	node, err := f.Touch(name)
	if err != nil {
		return err
	}
	node.data = slices.Clone(data)
	node.volume.changed()
	return nil
}

// List returns the sorted names in a directory.
func (f *FS) List(name string) ([]string, error) {
	node, err := f.Stat(name)
	if err != nil {
		return nil, err
	}
	if !node.IsDir() {
		return nil, pathError(name, ErrNotDir)
	}
	return slices.Sorted(maps.Keys(node.children)), nil
}

// RemoveAll removes a file, or a directory with all in it. Mount points are emptied and stay.
func (f *FS) RemoveAll(name string) error {
	node, err := f.Stat(name)
	if err != nil {
		return err
	}
	if f.holdsMount(name) {
		for _, child := range slices.Sorted(maps.Keys(node.children)) {
			_ = f.RemoveAll(path.Join(name, child)) // Only a mount point fails, which is reported below.
		}
		return pathError(name, ErrBusy)
	}
	parent, err := f.parent(name)
	if err != nil {
		return err
	}
	delete(parent.children, path.Base(name))
	parent.volume.changed()
	return nil
}

func (f *FS) holdsMount(name string) bool {
	for point := range f.mounts {
		if point == name || strings.HasPrefix(point, name+"/") {
			return true
		}
	}
	return false
}
