package archive

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/Masterminds/semver/v3"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/reports"
	"github.com/wfconform/wfconform/reports/internal/markdown"
)

// Matrix is a Markdown table of engines and versions against core and the features, from one run of each on each type of cluster:
// the newest whole one, or else the newest.
// Results for different fixtures do not compare, so each set of fixtures has a table of its own.
func Matrix(runs []reports.Saved) (string, error) {
	var problems []error
	var digests []string
	byFixtures := map[string][]*reports.Report{}
	for _, run := range slices.SortedStableFunc(slices.Values(runs), byEngine) {
		if byFixtures[run.FixturesDigest] == nil {
			digests = append(digests, run.FixturesDigest)
		}
		isSameRow := func(r *reports.Report) bool {
			return r.Engine == run.Engine && r.Line == run.Line && r.Cluster.Type == run.Cluster.Type
		}
		if rows := byFixtures[run.FixturesDigest]; !slices.ContainsFunc(rows, isSameRow) {
			byFixtures[run.FixturesDigest] = append(rows, run.Report)
		}
		problems = append(problems, unaltered(run))
	}
	if err := errors.Join(problems...); err != nil {
		return "", err
	}
	var tables []string
	for _, fixtures := range digests {
		tables = append(tables, fmt.Sprintf("Scenarios passed, of the fixtures %s:\n\n%s", markdown.Prose(format.ShortDigest(fixtures)), matrixOf(byFixtures[fixtures])))
	}
	return strings.Join(tables, "\n"), nil
}

// byEngine sorts by name, and then puts the newest version, a whole run and the newest run first.
func byEngine(a, b reports.Saved) int {
	versions := strings.Compare(b.Engine.Version, a.Engine.Version)
	first, firstErr := semver.NewVersion(a.Engine.Version)
	second, secondErr := semver.NewVersion(b.Engine.Version)
	if firstErr == nil && secondErr == nil {
		versions = second.Compare(first)
	}
	rank := map[bool]int{true: 0, false: 1}
	return cmp.Or(strings.Compare(a.Engine.Name, b.Engine.Name), versions, strings.Compare(a.Cluster.Type, b.Cluster.Type),
		rank[isWhole(a.Report)]-rank[isWhole(b.Report)], b.StartedAt.Compare(a.StartedAt))
}

func matrixOf(runs []*reports.Report) string {
	var features []string
	for _, r := range runs {
		for _, feature := range r.Features {
			features = append(features, feature.Name)
		}
	}
	slices.Sort(features)
	features = slices.Compact(features)
	rows := [][]string{slices.Concat([]string{"Engine", "Version", "Line", "core", "Defects"}, features, []string{"Cluster", "Scale", "Suite", "Date"})}
	for _, r := range runs {
		row := []string{r.Engine.Name, r.Engine.Version, r.Line, r.Core.String(), strings.TrimSuffix(r.DefectCount()+": "+r.Defects.Harms(), ": ")}
		for _, name := range features {
			cell := "not in its suite"
			if i := slices.IndexFunc(r.Features, func(feature reports.Result) bool { return feature.Name == name }); i >= 0 {
				cell = r.Features[i].String()
			}
			row = append(row, cell)
		}
		rows = append(rows, append(row, r.Cluster.Type, strconv.Itoa(r.Settings.Scale), r.SuiteVersion, r.StartedAt.UTC().Format(time.DateOnly)))
	}
	return markdown.Table(rows...)
}
