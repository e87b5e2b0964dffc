package archive

import (
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/wfconform/wfconform/reports"
)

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
	return sameIDs && a.FixturesDigest == b.FixturesDigest || sameFixtures(a, b) && (sameIDs || first.Filters() == second.Filters())
}

// sameFixtures goes by the path as it was given, for a checkout that moves, and by where it led.
func sameFixtures(a, b *reports.Report) bool {
	if a.Settings.Fixtures == "" || b.Settings.Fixtures == "" {
		return a.Settings.Fixtures == b.Settings.Fixtures
	}
	return a.FixturesPlace != "" && a.FixturesPlace == b.FixturesPlace || filepath.Clean(a.Settings.Fixtures) == filepath.Clean(b.Settings.Fixtures)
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
