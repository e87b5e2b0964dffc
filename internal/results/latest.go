package results

import (
	"fmt"
	"slices"
	"time"

	"github.com/wfconform/wfconform/reports"
)

// Latest picks the newest of some runs, and the one to compare it with: the newest before it that gave an answer,
// for the same engine, type of cluster and filters. That one is nil if there is none.
func Latest(runs []reports.Saved) (earlier, newest *reports.Report) {
	for _, run := range slices.SortedStableFunc(slices.Values(runs), func(a, b reports.Saved) int { return b.StartedAt.Compare(a.StartedAt) }) {
		switch {
		case newest == nil:
			newest = run.Report
		case run.ExitStatus() == 2:
		case run.Engine.Name == newest.Engine.Name && run.Cluster.Type == newest.Cluster.Type && run.Settings.Filters() == newest.Settings.Filters():
			return run.Report, newest
		}
	}
	return nil, newest
}

func datedHeading(r *reports.Report) string {
	return fmt.Sprintf("%s (%s)", r.Heading(), r.StartedAt.UTC().Format(time.DateTime+" UTC"))
}
