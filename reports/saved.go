package reports

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/wfconform/wfconform/harness/format"
)

// Saved is a report on disk.
type Saved struct {
	*Report
	// File is the path of its report.json.
	File string
}

// Open reads a report from its folder or its file. It works the results out afresh, and sets Altered if the file was edited.
func Open(path string) (Saved, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		path = filepath.Join(path, JSONFile)
	}
	r, err := Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Saved{}, fmt.Errorf("there is no report at %s: give a run's --out folder, or its %s", path, JSONFile)
	} else if err != nil {
		return Saved{}, err
	}
	if r.Checksum != r.checksum() {
		r.Altered = "the report was edited after its run"
	}
	r.Conclude()
	return Saved{r, path}, nil
}

// Evidence reads what is left of the evidence beside the report.
func (s Saved) Evidence() (Evidence, error) {
	// A report may come from anyone, so its paths must not lead out of its folder.
	root, err := os.OpenRoot(filepath.Dir(s.File))
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }()
	evidence := Evidence{}
	for _, name := range s.Files {
		if !IsEvidence(name) {
			continue
		}
		if info, err := root.Stat(name); err == nil && info.Size() > format.MaxRecordBytes {
			return nil, fmt.Errorf("%s: %s is larger than the limit of %d MiB", s.File, name, format.MaxRecordBytes>>20)
		}
		if data, err := root.ReadFile(name); err == nil {
			evidence[name] = data
		} else if !errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("%s: %w", s.File, err)
		}
	}
	return evidence, nil
}
