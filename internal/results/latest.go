package results

import (
	"fmt"
	"slices"
	"time"

	"github.com/wfconform/wfconform/reports"
)

// Latest picks the newest of some runs, and the one to compare it with: the newest before it that gave an answer,
// for the same engine, type of cluster and filters. That one is nil if there is none.
func Latest(runs []reports.Saved) (earlier *reports.Report, newest reports.Saved) {
	for _, run := range slices.SortedStableFunc(slices.Values(runs), func(a, b reports.Saved) int { return b.StartedAt.Compare(a.StartedAt) }) {
		switch {
		case newest.Report == nil:
			newest = run
		case run.ExitStatus() == 2:
		case run.Engine.Name == newest.Engine.Name && run.Cluster.Type == newest.Cluster.Type && run.Settings.Filters() == newest.Settings.Filters():
			return run.Report, newest
		}
	}
	return nil, newest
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
