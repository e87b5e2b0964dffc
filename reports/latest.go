package reports

import (
	"fmt"
	"slices"
	"time"
)

// Latest picks the newest of some runs, and the one to compare it with: the newest before it that gave an answer,
// for the same engine, type of cluster and filters. That one is nil if there is none.
func Latest(runs []Saved) (earlier, newest *Report) {
	for _, run := range slices.SortedStableFunc(slices.Values(runs), func(a, b Saved) int { return b.StartedAt.Compare(a.StartedAt) }) {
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

func (r *Report) datedHeading() string { return fmt.Sprintf("%s (%s)", r.heading(), r.started()) }

func (r *Report) started() string { return r.StartedAt.UTC().Format(time.DateTime + " UTC") }
