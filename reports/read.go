package reports

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/judge"
)

// Read opens a report.json.
func Read(file string) (*Report, error) {
	saved, err := os.Open(file)
	if err != nil {
		return nil, err
	}
	defer func() { _ = saved.Close() }()
	r := &Report{}
	others, err := format.ReadRecord(file, saved, r)
	switch {
	case r.SchemaVersion > SchemaVersion:
		return nil, fmt.Errorf("%s has schemaVersion %d, and this wfconform reads %d", file, r.SchemaVersion, SchemaVersion)
	case err != nil:
		return nil, fmt.Errorf("not a wfconform report: %w", err)
	case r.SchemaVersion < 1 || r.Cluster.Type == "":
		return nil, fmt.Errorf("%s is not a wfconform report", file)
	case len(others) > 0:
		return nil, fmt.Errorf("%s: a second document: one file is one report, and `wfconform merge` joins shards", others[0].Position())
	}
	if err := r.checkScenarios(); err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return r, nil
}

func (r *Report) checkScenarios() error {
	seen := map[string]bool{}
	for _, s := range r.Scenarios {
		if seen[s.ID] {
			return fmt.Errorf("two scenarios have the id %q", s.ID)
		}
		seen[s.ID] = true
		if !slices.Contains([]judge.Outcome{judge.Passed, judge.Failed, judge.Inconclusive, judge.Unsupported, judge.Skipped}, s.Outcome) {
			return fmt.Errorf("%s has the outcome %q, which is none that wfconform gives", s.ID, s.Outcome)
		}
	}
	return nil
}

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
