package run

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path"
	"strings"
	"time"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/reports"
)

// lookEvery is how often a watch looks at its files. Unlike notifications, looking works on every file system.
const lookEvery = 150 * time.Millisecond

// stampOf changes when one of the files is written, replaced or removed. Of a folder it takes the files that count,
// and none from the folder out, where each try leaves its report.
func stampOf(out string, counts func(name string) bool, paths ...string) string {
	var stamp strings.Builder
	add := func(name string, info fs.FileInfo) {
		fmt.Fprintln(&stamp, name, info.Size(), info.ModTime().UnixNano())
	}
	for _, root := range paths {
		if info, err := os.Stat(root); err != nil {
			continue
		} else if !info.IsDir() {
			add(root, info)
			continue
		}
		// What cannot be read is the next try's to report.
		_ = fs.WalkDir(format.FollowLinks(os.DirFS(root)), ".", func(name string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
			case entry.IsDir() && name != "." && (strings.HasPrefix(entry.Name(), ".") || isSameFile(path.Join(root, name), out)):
				return fs.SkipDir
			case !entry.IsDir() && counts(name):
				if info, err := entry.Info(); err == nil {
					add(path.Join(root, name), info)
				}
			}
			return nil
		})
	}
	return stamp.String()
}

func isSameFile(a, b string) bool {
	first, err := os.Stat(a)
	second, otherErr := os.Stat(b)
	return err == nil && otherErr == nil && os.SameFile(first, second)
}

func anyFile(string) bool { return true }

// isScenarioFile leaves out an editor's own files, and the report, which may lie in the same folder.
func isScenarioFile(name string) bool {
	return format.IsDocumentFile(name) && path.Base(name) != reports.JSONFile
}

// awaitChange returns once the stamp differs from old and has stopped changing, as a save may take several writes. It reports false if ctx ends first.
func awaitChange(ctx context.Context, old string, stamp func() string) bool {
	for last := old; ; {
		select {
		case <-ctx.Done():
			return false
		case <-time.After(lookEvery):
		}
		now := stamp()
		if now != old && now == last {
			return true
		}
		last = now
	}
}
