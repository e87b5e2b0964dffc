// Package owned keeps generated files up to date in a folder that may hold a user's own too. A signature at the end of a file tells the two apart.
package owned

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
)

// Files are HTML and YAML files without their signatures, by their paths from a folder.
type Files map[string][]byte

const notice = "Written by `wfconform publish`, which will replace it."

func signature(name string) []byte {
	if path.Ext(name) == ".html" {
		return []byte("<!-- " + notice + " -->")
	}
	return []byte("# " + notice)
}

// Unsigned is a file's text without its signature. It reports whether there was one.
func Unsigned(name string, data []byte) ([]byte, bool) {
	if text, isSigned := bytes.CutSuffix(bytes.TrimSpace(data), signature(name)); isSigned {
		return text, true
	}
	return data, false
}

// isForeign reports something under a name that is no file of ours. No link is one.
func isForeign(root *os.Root, name string) bool {
	info, err := root.Lstat(name)
	if err != nil || !info.Mode().IsRegular() {
		return !errors.Is(err, fs.ErrNotExist)
	}
	data, _ := root.ReadFile(name) // What cannot be read has no signature.
	_, isSigned := Unsigned(name, data)
	return !isSigned
}

// InTheWay lists those of the files in whose place the folder has something of the user's.
func InTheWay(dir string, files Files) ([]string, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }()
	return slices.DeleteFunc(slices.Sorted(maps.Keys(files)), func(name string) bool { return !isForeign(root, name) }), nil
}

// Check refuses a folder in which anything is in the way of the files.
func Check(dir string, files Files) error {
	names, err := InTheWay(dir, files)
	if len(names) > 0 {
		return fmt.Errorf("will not replace %s, which wfconform did not write: move it, or choose another folder", filepath.Join(dir, names[0]))
	}
	return err
}

// Sync writes the files, each of which appears whole. It then removes any other of ours in or below what the patterns match.
// It leaves alone whatever is the user's, and no link leads it out of the folder.
func Sync(dir string, files Files, patterns ...string) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	for name, text := range files {
		if isForeign(root, name) {
			continue
		}
		if err := put(root, name, slices.Concat(bytes.TrimSuffix(text, []byte("\n")), []byte("\n"), signature(name), []byte("\n"))); err != nil {
			return err
		}
	}
	var problems []error
	for _, pattern := range patterns {
		matches, err := fs.Glob(root.FS(), pattern)
		problems = append(problems, err)
		for _, match := range matches {
			problems = append(problems, removeStale(root, match, files))
		}
	}
	return errors.Join(problems...)
}

func put(root *os.Root, name string, data []byte) error {
	if err := root.MkdirAll(path.Dir(name), 0o755); err != nil {
		return err
	}
	draft := path.Join(path.Dir(name), ".wfconform-"+rand.Text())
	err := root.WriteFile(draft, data, 0o644)
	if err == nil {
		err = root.Rename(draft, name)
	}
	if err != nil {
		_ = root.Remove(draft) // There may be none.
	}
	return err
}

func removeStale(root *os.Root, top string, current Files) error {
	var stale []string
	// What cannot be listed is none of ours.
	_ = fs.WalkDir(root.FS(), top, func(name string, entry fs.DirEntry, err error) error {
		if _, isCurrent := current[name]; err == nil && !isCurrent && !entry.IsDir() && !isForeign(root, name) {
			stale = append(stale, name)
		}
		return nil
	})
	for _, name := range stale {
		if err := root.Remove(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		for name = path.Dir(name); name != "." && root.Remove(name) == nil; {
			name = path.Dir(name)
		}
	}
	return nil
}
