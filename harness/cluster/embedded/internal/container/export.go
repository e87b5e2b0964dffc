//go:build linux

package container

import (
	"fmt"
	"path"

	"golang.org/x/sys/unix"
)

// Export shows the file system in an empty folder, read-only, so that it can be the source of a Mount.
// The mounts are made in the caller's own namespace, and last as long as that does.
func (r Root) Export(dir string) error {
	inside := r.under(dir)
	if err := populate(inside); err != nil {
		return err
	}
	if err := bind(inside.Mounts); err != nil {
		return err
	}
	return bind([]Mount{{Source: dir, Target: dir}})
}

// under moves every entry into dir.
func (r Root) under(dir string) Root {
	move := func(name string) string { return path.Join(dir, path.Join("/", name)) }
	moved := Root{Files: map[string]string{}, Links: map[string]string{}}
	if r.Base != "" {
		moved.Mounts = []Mount{{Source: r.Base, Target: dir}}
	}
	for _, name := range r.Dirs {
		moved.Dirs = append(moved.Dirs, move(name))
	}
	for name, content := range r.Files {
		moved.Files[move(name)] = content
	}
	for name, target := range r.Links {
		moved.Links[move(name)] = target
	}
	for _, m := range r.Mounts {
		moved.Mounts = append(moved.Mounts, Mount{Source: m.Source, Target: move(m.Target)})
	}
	return moved
}

func bind(mounts []Mount) error {
	trees, err := detach(mounts)
	if err != nil {
		return err
	}
	defer func() {
		for _, t := range trees {
			_ = unix.Close(t.fd)
		}
	}()
	for _, t := range trees {
		if err := t.attach(); err != nil {
			return fmt.Errorf("mount %s: %w", t.target, err)
		}
	}
	return nil
}
