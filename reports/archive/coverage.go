package archive

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/wfconform/wfconform/reports"
)

// isWhole reports a run that was neither filtered nor cut short.
func isWhole(r *reports.Report) bool { return r.Aborted == "" && r.Settings.Filters() == "" }

// lossIn says what would be lost if a report took the place of the one in dir, or returns "".
func lossIn(dir string, next *reports.Report) string {
	if _, err := os.Lstat(filepath.Join(dir, reports.JSONFile)); errors.Is(err, fs.ErrNotExist) {
		return ""
	}
	old, err := reports.Open(dir)
	switch {
	case err != nil:
		return fmt.Sprintf("its report does not open (%v)", err)
	case old.Engine.Name != next.Engine.Name || old.Engine.Version != next.Engine.Version:
		return fmt.Sprintf("it is about %s %s", old.Engine.Name, old.Engine.Version)
	case old.Cluster.Type != next.Cluster.Type:
		return fmt.Sprintf("its cluster was %s, and this run's %s", old.Cluster.Type, next.Cluster.Type)
	case isWhole(old.Report) && !isWhole(next):
		return "it is a whole run, and this one was filtered or ended early"
	}
	if lost := noLongerDecided(old.Report, next); len(lost) > 0 {
		return fmt.Sprintf("this run leaves %d of its scenarios undecided, such as %s", len(lost), lost[0])
	}
	return ""
}

func noLongerDecided(old, next *reports.Report) (ids []string) {
	for _, before := range old.Scenarios {
		now, isKept := find(next, before.ID)
		leftTheSuite := !isKept && !before.Added && isWhole(next) && old.Settings.Fixtures == ""
		if decided(before) && !decided(now) && !leftTheSuite {
			ids = append(ids, before.ID)
		}
	}
	return ids
}
