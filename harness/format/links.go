package format

import (
	"io/fs"
	"os"
	"path"
)

// FollowLinks returns a folder that lists a link as what it leads to, and one that leads nowhere as a link.
// A link to a folder that it lies in is left out: it adds nothing, and a walk of it would never end.
func FollowLinks(folder fs.FS) fs.FS { return following{folder} }

type following struct{ fs.FS }

func (f following) Stat(name string) (fs.FileInfo, error) { return fs.Stat(f.FS, name) }

func (f following) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(f.FS, name)
	var followed []fs.DirEntry
	for _, entry := range entries {
		if entry.Type() != fs.ModeSymlink && !entry.IsDir() {
			followed = append(followed, entry)
		} else if info, err := f.Stat(path.Join(name, entry.Name())); err != nil {
			followed = append(followed, entry)
		} else if !f.encloses(info, name) {
			followed = append(followed, fs.FileInfoToDirEntry(info))
		}
	}
	return followed, err
}

// encloses reports that a folder is the one with this name, or one on the way to it.
func (f following) encloses(folder fs.FileInfo, name string) bool {
	info, err := f.Stat(name)
	return err == nil && os.SameFile(info, folder) || name != "." && f.encloses(folder, path.Dir(name))
}
