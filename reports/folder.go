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
	JSONFile    = "report.json"
	JUnitFile   = "junit.xml"
	SummaryFile = "summary.md"
	BadgeFile   = "badge.svg"
)

const draftPrefix = ".wfconform-"

// views are the other forms of a report, by file name. Each ends with the signature, so its format must have such comments.
func (r *Report) views(evidence Evidence) map[string]func() ([]byte, error) {
	return map[string]func() ([]byte, error){
		JUnitFile:   r.junit,
		SummaryFile: func() ([]byte, error) { return []byte(r.Markdown()), nil },
		BadgeFile:   r.badge,
		HTMLFile:    func() ([]byte, error) { return r.html(evidence) },
	}
}

// Write is Claim, Folder.Write and Release.
func (r *Report) Write(dir string, evidence Evidence) error {
	folder, err := Claim(dir)
	if err != nil {
		return err
	}
	defer folder.Release()
	return folder.Write(r, evidence)
}

// Write saves a report and its evidence, in place of an earlier run's.
// Every file appears whole, and the folder never holds files of both runs.
func (f *Folder) Write(r *Report, evidence Evidence) error {
	files, encoded, err := r.render(evidence)
	if err != nil {
		return err
	}
	if err := f.retake(); err != nil {
		return err
	}
	dir := f.dir
	earlier, err := earlierFiles(dir)
	if err != nil {
		return err
	}
	// The verdicts go first, so that a disk that fills keeps them.
	draft, err := writeDraft(dir, encoded)
	if err != nil {
		return err
	}
	if err = remove(dir, earlier); err == nil {
		err = os.Rename(draft, filepath.Join(dir, JSONFile))
	}
	if err != nil {
		return errors.Join(err, os.Remove(draft))
	}
	for _, name := range r.Files {
		if err := create(filepath.Join(dir, filepath.FromSlash(name)), files[name]); err != nil {
			return err
		}
	}
	return nil
}

// render makes all that Write saves: the files beside the report, and the report itself.
func (r *Report) render(evidence Evidence) (Evidence, []byte, error) {
	files := Evidence{}
	for name, data := range evidence {
		if !IsEvidence(name) {
			return nil, nil, fmt.Errorf("%q is no path for evidence", name)
		}
		files[name] = data
	}
	for name, view := range r.views(evidence) {
		data, err := view()
		if err != nil {
			return nil, nil, fmt.Errorf("%s: %w", name, err)
		}
		files[name] = append(data, "\n"+signature+"\n"...)
	}
	r.LogsDigest = evidence.LogsDigest()
	r.Files = slices.Sorted(maps.Keys(files))
	encoded, err := r.Encode()
	return files, encoded, err
}

// Encode gives the report its checksum, and returns its report.json.
func (r *Report) Encode() ([]byte, error) {
	r.Checksum = r.checksum()
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(r)
	return encoded.Bytes(), err
}

// remove deletes files, and then each folder that they leave empty.
func remove(dir string, names []string) error {
	for _, name := range names {
		name = filepath.FromSlash(name)
		if err := os.Remove(filepath.Join(dir, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		for name = filepath.Dir(name); name != "." && os.Remove(filepath.Join(dir, name)) == nil; {
			name = filepath.Dir(name)
		}
	}
	return nil
}

// Put saves a file of another kind of report, in place of any earlier one. It appears whole.
func (f *Folder) Put(name string, data []byte) error {
	return Put(f.Path(filepath.FromSlash(name)), data)
}

// create makes a new file, which appears whole.
func create(file string, data []byte) error {
	if _, err := os.Lstat(file); err == nil {
		return notOurs(file)
	}
	return Put(file, data)
}

// Put saves a file in place of any earlier one. It appears whole.
func Put(file string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
		return err
	}
	draft, err := writeDraft(filepath.Dir(file), data)
	if err != nil {
		return err
	}
	if err := os.Rename(draft, file); err != nil {
		return errors.Join(err, os.Remove(draft))
	}
	return nil
}

func writeDraft(dir string, data []byte) (string, error) {
	draft, err := os.CreateTemp(dir, draftPrefix)
	if err != nil {
		return "", err
	}
	_, err = draft.Write(data)
	if err = errors.Join(err, draft.Chmod(0o644), draft.Close()); err != nil {
		return "", errors.Join(err, os.Remove(draft.Name()))
	}
	return draft.Name(), nil
}
