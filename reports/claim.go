package reports

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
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
