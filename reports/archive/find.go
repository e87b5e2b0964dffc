// Package archive makes reports of a run's results, and compares, merges, verifies and publishes them.
package archive

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/reports"
)

// OpenAll opens each file, and every report in or below each folder.
func OpenAll(paths ...string) ([]reports.Saved, error) {
	var all []reports.Saved
	var problems []error
	for _, path := range paths {
		files, err := reportsIn(path)
		problems = append(problems, err)
		for _, file := range files {
			saved, err := reports.Open(file)
			all, problems = append(all, saved), append(problems, err)
		}
	}
	return all, errors.Join(problems...)
}

func reportsIn(path string) (files []string, err error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return []string{path}, nil
	}
	var found []fs.FileInfo
	err = fs.WalkDir(format.FollowLinks(os.DirFS(path)), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Name() != reports.JSONFile {
			return err
		}
		// A link such as `latest` leads to a run that is here by its own name too.
		info, err := entry.Info()
		if err == nil && !slices.ContainsFunc(found, func(other fs.FileInfo) bool { return os.SameFile(info, other) }) {
			found, files = append(found, info), append(files, filepath.Join(path, filepath.FromSlash(name)))
		}
		return err
	})
	if err == nil && len(files) == 0 {
		err = fmt.Errorf("there is no %s in or below %s", reports.JSONFile, path)
	}
	return files, err
}

// unaltered refuses a report that is not as its run left it.
func unaltered(s reports.Saved) error {
	if s.Altered != "" {
		return fmt.Errorf("%s: %s", s.File, s.Altered)
	}
	return nil
}
