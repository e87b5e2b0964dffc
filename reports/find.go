package reports

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/wfconform/wfconform/harness/format"
)

// Find lists the wanted files in or below a folder of runs. It stays out of their evidence, which has thousands of folders for each.
func Find(folder string, wanted func(file string) bool) (files []string, err error) {
	var found []fs.FileInfo
	tree := format.FollowLinks(os.DirFS(folder))
	err = fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && entry.Name() == EvidenceDir {
			if _, err := fs.Stat(tree, path.Join(path.Dir(name), JSONFile)); err == nil {
				return fs.SkipDir
			}
		}
		file := filepath.Join(folder, filepath.FromSlash(name))
		if entry.IsDir() || !wanted(file) {
			return nil
		}
		// A link such as `latest` leads to a run that is here by its own name too.
		info, err := entry.Info()
		if err == nil && !slices.ContainsFunc(found, func(other fs.FileInfo) bool { return os.SameFile(info, other) }) {
			found, files = append(found, info), append(files, file)
		}
		return err
	})
	return files, err
}

// SameFixtures goes by the path as it was given, for a checkout that moves, and by where it led.
func (r *Report) SameFixtures(other *Report) bool {
	if r.Settings.Fixtures == "" || other.Settings.Fixtures == "" {
		return r.Settings.Fixtures == other.Settings.Fixtures
	}
	return r.FixturesPlace != "" && r.FixturesPlace == other.FixturesPlace || filepath.Clean(r.Settings.Fixtures) == filepath.Clean(other.Settings.Fixtures)
}
