package reports

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// The files that every run writes.
const (
	JSONFile  = "report.json"
	JUnitFile = "junit.xml"
)

// Prepare makes sure that a report can be written into a folder without replacing a file that is not ours.
func Prepare(dir string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	if _, err := earlierFiles(dir); err != nil {
		return err
	}
	probe, err := os.CreateTemp(dir, ".wfconform-")
	if err != nil {
		return err
	}
	return errors.Join(probe.Close(), os.Remove(probe.Name()))
}

// earlierFiles lists what an earlier run wrote into the folder.
func earlierFiles(dir string) ([]string, error) {
	earlier, err := Read(filepath.Join(dir, JSONFile))
	if err == nil {
		return earlier.Files, nil
	} else if !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("will not replace it: %w", err)
	}
	for _, name := range []string{JUnitFile, "evidence"} {
		if _, err := os.Lstat(filepath.Join(dir, name)); err == nil {
			return nil, fmt.Errorf("will not replace %s, which no wfconform report lists", filepath.Join(dir, name))
		}
	}
	return nil, nil
}

// Write saves the report and its evidence in a folder, in place of an earlier run's.
func (r *Report) Write(dir string, evidence Evidence) error {
	earlier, err := earlierFiles(dir)
	if err != nil {
		return err
	}
	files := Evidence{}
	maps.Copy(files, evidence)
	if files[JUnitFile], err = r.junit(); err != nil {
		return err
	}
	r.Files = slices.Sorted(maps.Keys(files))
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(r); err != nil {
		return err
	}
	// The verdicts go first, so that a disk that fills keeps them.
	if err := writeAtomically(filepath.Join(dir, JSONFile), encoded.Bytes()); err != nil {
		return err
	}
	removeStale(dir, earlier, files)
	for _, name := range r.Files {
		if err := writeAtomically(filepath.Join(dir, filepath.FromSlash(name)), files[name]); err != nil {
			return err
		}
	}
	return nil
}

// removeStale works under a root, since the list comes from a file that anyone may have edited.
func removeStale(dir string, earlier []string, current Evidence) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return
	}
	defer func() { _ = root.Close() }()
	for _, name := range earlier {
		if _, isCurrent := current[name]; isCurrent || name == JSONFile {
			continue
		}
		// Folders go as they become empty.
		for name = filepath.FromSlash(name); name != "." && root.Remove(name) == nil; {
			name = filepath.Dir(name)
		}
	}
}

func writeAtomically(file string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(file), ".wfconform-")
	if err != nil {
		return err
	}
	_, err = draft.Write(data)
	if err = errors.Join(err, draft.Chmod(0o644), draft.Close()); err == nil {
		err = os.Rename(draft.Name(), file)
	}
	if err != nil {
		_ = os.Remove(draft.Name())
	}
	return err
}
