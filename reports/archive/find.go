// Package archive holds stored runs. It turns results into a report with evidence, and judges again, compares, merges, verifies and publishes such reports.
package archive

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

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
	files, err = reports.Find(path, func(file string) bool { return filepath.Base(file) == reports.JSONFile })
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

// Latest picks the newest of some runs, and the one to compare it with: the newest before it that gave an answer,
// for the same engine, type of cluster and selection. That one is nil if there is none.
func Latest(runs []reports.Saved) (earlier *reports.Report, newest reports.Saved) {
	for _, run := range slices.SortedStableFunc(slices.Values(runs), func(a, b reports.Saved) int { return b.StartedAt.Compare(a.StartedAt) }) {
		switch {
		case newest.Report == nil:
			newest = run
		case run.ExitStatus() == 2:
		case run.Engine.Name == newest.Engine.Name && run.Cluster.Type == newest.Cluster.Type && sameSelection(run.Report, newest.Report):
			return run.Report, newest
		}
	}
	return nil, newest
}

// sameSelection reports two runs that asked for the same scenarios, or got them, however that was spelt.
func sameSelection(a, b *reports.Report) bool {
	first, second := a.Settings, b.Settings
	first.Fixtures, second.Fixtures = "", ""
	sameIDs := first.Shard == second.Shard && slices.EqualFunc(a.Scenarios, b.Scenarios, func(x, y reports.Scenario) bool { return x.ID == y.ID })
	return sameIDs && a.FixturesDigest == b.FixturesDigest || a.SameFixtures(b) && (sameIDs || first.Filters() == second.Filters())
}

// Age tells when a run started, so that an old one is not taken for tonight's.
func Age(r *reports.Report, now time.Time) string {
	age := max(now.Sub(r.StartedAt), 0)
	told := age.Round(time.Second).String()
	if days := age / (24 * time.Hour); days >= 2 {
		told = fmt.Sprintf("%d days", days)
	}
	return fmt.Sprintf("%s ago, at %s", told, started(r))
}

func started(r *reports.Report) string { return r.StartedAt.UTC().Format(time.DateTime + " UTC") }

func datedHeading(r *reports.Report) string {
	return fmt.Sprintf("%s (%s)", r.Heading(), started(r))
}
