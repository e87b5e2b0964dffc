package reports

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

var errTaken = errors.New("another wfconform is making a report there: wait for it, or choose another folder")

// Folder is the place for a report, which no other writer can have until Release.
type Folder struct {
	dir    string
	held   os.FileInfo
	unlock func()
}

// Claim takes a folder for a report. It refuses one that another writer has, or in which a file that is not ours is in the way.
func Claim(dir string) (*Folder, error) {
	f := &Folder{dir: dir, unlock: func() {}}
	err := f.take()
	if err == nil {
		err = f.probe()
	}
	if err != nil {
		f.Release()
		return nil, err
	}
	return f, nil
}

// Release lets other writers have the folder.
func (f *Folder) Release() { f.unlock() }

// Path is that of a file in the folder.
func (f *Folder) Path(name string) string { return filepath.Join(f.dir, name) }

func (f *Folder) take() error {
	if err := os.MkdirAll(f.dir, 0o755); err != nil {
		return err
	}
	unlock, err := lock(f.dir)
	if err != nil {
		return fmt.Errorf("cannot take %s: %w", f.dir, err)
	}
	f.Release()
	f.unlock = sync.OnceFunc(unlock)
	f.held, err = os.Stat(f.dir)
	return err
}

func (f *Folder) probe() error {
	if _, err := earlierFiles(f.dir); err != nil {
		return err
	}
	draft, err := writeDraft(f.dir, nil)
	if err != nil {
		return err
	}
	return os.Remove(draft)
}

// retake holds the folder anew if it was moved or deleted since Claim.
func (f *Folder) retake() error {
	if now, err := os.Stat(f.dir); err == nil && os.SameFile(f.held, now) {
		return nil
	}
	if _, err := os.Lstat(f.Path(JSONFile)); err == nil {
		return fmt.Errorf("will not replace %s, which was written during this run", f.Path(JSONFile))
	}
	return f.take()
}

// signature ends each view of a report. It tells our index.html from one that a user has put in its place.
const signature = "<!-- Written by wfconform. The next report in this folder replaces it. -->"

func notOurs(file string) error {
	return fmt.Errorf("will not replace %s, which wfconform did not write: move it, or choose another folder", file)
}

// earlierFiles lists what an earlier run wrote beside its report, and refuses a folder in which anything else is in the way.
// It goes by what is on disk, since anyone may have edited the report's list.
func earlierFiles(dir string) ([]string, error) {
	listed, err := listedFiles(filepath.Join(dir, JSONFile))
	if err != nil {
		return nil, err
	}
	ours, err := earlierEvidence(dir, listed)
	if err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(new(Report).views(nil))) {
		file := filepath.Join(dir, name)
		if exists, err := existsAsFile(file); err != nil {
			return nil, err
		} else if !exists {
			continue
		}
		if data, err := os.ReadFile(file); err != nil || !bytes.HasSuffix(bytes.TrimSpace(data), []byte(signature)) {
			return nil, errors.Join(notOurs(file), err)
		}
		ours = append(ours, name)
	}
	return ours, nil
}

// existsAsFile refuses a folder or a link, as we write neither under a file's name.
func existsAsFile(file string) (bool, error) {
	switch info, err := os.Lstat(file); {
	case errors.Is(err, fs.ErrNotExist):
		return false, nil
	case err != nil:
		return false, err
	case !info.Mode().IsRegular():
		return false, notOurs(file)
	}
	return true, nil
}

func listedFiles(file string) (map[string]bool, error) {
	if exists, err := existsAsFile(file); !exists {
		return nil, err
	}
	earlier, err := Read(file)
	if err != nil {
		return nil, fmt.Errorf("will not replace it: %w", err)
	}
	listed := map[string]bool{}
	for _, name := range earlier.Files {
		listed[name] = true
	}
	return listed, nil
}

// earlierEvidence leaves a user's notes among the evidence alone. A link there could lead a write out of the folder.
func earlierEvidence(dir string, listed map[string]bool) (ours []string, err error) {
	root := filepath.Join(dir, EvidenceDir)
	err = filepath.WalkDir(root, func(file string, entry fs.DirEntry, err error) error {
		name := EvidenceDir + filepath.ToSlash(strings.TrimPrefix(file, root))
		switch {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil || entry.IsDir():
			return err
		case file == root, !entry.Type().IsRegular(), IsEvidence(name) && !listed[name]:
			return notOurs(file)
		case IsEvidence(name):
			ours = append(ours, name)
		}
		return nil
	})
	return ours, err
}
