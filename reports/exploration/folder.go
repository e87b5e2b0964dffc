package exploration

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/reports"
)

const (
	// JSONFile is the report.
	JSONFile = "findings.json"
	// HTMLFile is its page.
	HTMLFile = "findings.html"
	// findingsDir holds only scenarios that fail, so that it can be given to `run --fixtures`.
	findingsDir, othersDir = "findings", "others"
)

// Folder is the place of an exploration, which no other writer can have until Release.
type Folder struct {
	*reports.Folder
	// Earlier are the findings that it holds.
	Earlier []Finding
	// saved has the files of each finding as they lie there now, by its id.
	saved map[string]Finding
}

// Open takes a folder, and reads what an earlier exploration left in it.
func Open(dir string) (*Folder, error) {
	claimed, err := reports.Claim(dir)
	if err != nil {
		return nil, err
	}
	f := &Folder{Folder: claimed, saved: map[string]Finding{}}
	if err := f.read(); err != nil {
		f.Release()
		return nil, err
	}
	return f, nil
}

var findingFile = regexp.MustCompile(`^(` + findingsDir + `|` + othersDir + `)/([a-z0-9-]+)\.yaml$`)

// Read opens a findings.json, without the files beside it.
func Read(file string) (*Report, error) {
	report := &Report{}
	if err := ReadVersioned(file, "report of an exploration", SchemaVersion, report); err != nil {
		return nil, err
	} else if report.Engine == "" {
		return nil, fmt.Errorf("%s is not a report of an exploration", file)
	}
	return report, nil
}

func (f *Folder) read() error {
	earlier, err := Read(f.Path(JSONFile))
	if errors.Is(err, fs.ErrNotExist) {
		if _, err := os.Lstat(f.Path(HTMLFile)); err == nil {
			return fmt.Errorf("will not replace %s, which has no %s beside it: move it, or choose another folder", f.Path(HTMLFile), JSONFile)
		}
		return nil
	} else if err != nil {
		return err
	}
	for _, finding := range slices.Concat(earlier.Findings, earlier.Others) {
		// A report may come from anyone, so its paths must not lead out of its folder.
		match := findingFile.FindStringSubmatch(finding.Scenario)
		if match == nil || match[2] != finding.ID {
			return fmt.Errorf("%s: %q is not the path of the finding %q", f.Path(JSONFile), finding.Scenario, finding.ID)
		}
		text, err := os.ReadFile(f.Path(finding.Scenario))
		if errors.Is(err, fs.ErrNotExist) {
			continue // Deleting its scenario is how a user drops a finding.
		} else if err != nil {
			return err
		}
		s, err := scenario.Parse(finding.ID, f.Path(finding.Scenario), text)
		if err != nil {
			return err
		}
		finding.Source, finding.Report = s.Source, match[1]+"/"+finding.ID+".md"
		f.Earlier, f.saved[finding.ID] = append(f.Earlier, finding), finding
	}
	return nil
}

// ReadVersioned decodes a JSON file of the explorer's, and refuses one of a later version.
func ReadVersioned[T any](path, what string, version int, into *T) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	var head struct {
		SchemaVersion int `json:"schemaVersion"`
	}
	records, err := format.ReadRecords(path, file)
	if err == nil && len(records) == 1 {
		_ = records[0].Unmarshal(&head) // What is wrong with it shows below.
		err = records[0].Unmarshal(into)
	}
	switch {
	case head.SchemaVersion > version:
		return fmt.Errorf("%s has schemaVersion %d, and this wfconform reads %d", path, head.SchemaVersion, version)
	case err != nil:
		return fmt.Errorf("not a %s: %w", what, err)
	case head.SchemaVersion < 1:
		return fmt.Errorf("%s is not a %s", path, what)
	}
	return nil
}

// Save writes a report. A scenario that is there already stays as it is, since a user may have edited it.
func (f *Folder) Save(r *Report) error {
	for _, finding := range slices.Concat(r.Findings, r.Others) {
		if err := f.saveFinding(r, finding); err != nil {
			return err
		}
	}
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(r); err != nil {
		return err
	}
	if err := f.Put(JSONFile, encoded.Bytes()); err != nil {
		return err
	}
	page, err := r.page()
	if err != nil {
		return err
	}
	return f.Put(HTMLFile, page)
}

func (f *Folder) saveFinding(r *Report, finding Finding) error {
	before, wasSaved := f.saved[finding.ID]
	if err := f.Put(finding.Report, []byte(r.BugReport(finding))); err != nil {
		return err
	}
	f.saved[finding.ID] = finding
	if wasSaved && before.Scenario != finding.Scenario {
		_ = os.Remove(f.Path(before.Report)) // It may have been deleted.
		return os.Rename(f.Path(before.Scenario), f.Path(finding.Scenario))
	}
	if _, err := os.Lstat(f.Path(finding.Scenario)); err == nil {
		return nil
	}
	return f.Put(finding.Scenario, finding.Source)
}
