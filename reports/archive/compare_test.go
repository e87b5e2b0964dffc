package archive_test

import (
	"strings"
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/reports"
	"github.com/wfconform/wfconform/reports/archive"
	"github.com/wfconform/wfconform/reports/reportstest"
)

func TestCompareFilesEachChange(t *testing.T) {
	for _, test := range []struct {
		old, current, sections string
		status                 int
	}{
		{"x=passed", "x=passed", "", 0},
		{"x=failed", "x=failed", "", 0},
		{"x=passed", "x=failed", "Newly failing", 1},
		{"x=passed", "x=known", "Newly failing", 1},
		{"x=known", "x=failed", "Newly failing", 1},
		{"x=skipped", "x=failed", "Newly failing", 1},
		{"", "x=failed", "Newly failing,Added", 1},
		{"x=passed", "x=unsupported", "No longer supported", 1},
		{"x=passed", "x=skipped", "No longer decided", 0},
		{"x=passed", "x=inconclusive", "No longer decided", 2},
		{"x=failed", "x=inconclusive", "No longer decided", 2},
		{"x=failed", "x=passed", "Fixed", 0},
		{"x=known", "x=passed", "Fixed", 0},
		{"x=failed", "x=known", "Otherwise changed", 0},
		{"x=inconclusive", "x=passed", "Otherwise changed", 0},
		{"x=unsupported", "x=known", "Otherwise changed", 0},
		{"y=passed", "x=known", "Added,Removed", 0},
	} {
		c := archive.Compare(reportstest.SmallRun("a=passed "+test.old), reportstest.SmallRun("a=passed "+test.current))
		var sections []string
		for line := range strings.Lines(c.Text()) {
			if title, isTitle := strings.CutSuffix(line, " (1):\n"); isTitle {
				sections = append(sections, title)
			}
		}
		if got := strings.Join(sections, ","); got != test.sections || c.ExitStatus() != test.status {
			t.Errorf("from %q to %q is %q with status %d, not %q with %d", test.old, test.current, got, c.ExitStatus(), test.sections, test.status)
		}
	}
}

func TestCompareGivesNoAnswerWithoutGrounds(t *testing.T) {
	g := gomega.NewWithT(t)
	g.Expect(archive.Compare(reportstest.SmallRun("a=passed"), reportstest.SmallRun("b=passed")).ExitStatus()).To(gomega.Equal(2))
	c := archive.Compare(reportstest.SmallRun("a=passed"), reportstest.SmallRun("a=passed", func(r *reports.Report) { r.Aborted, r.Cluster.Type = "time ran out", "embedded" }))
	g.Expect(c.ExitStatus()).To(gomega.Equal(2))
	g.Expect(c.Notes).To(gomega.ConsistOf("the runs differ in cluster: kind against embedded", "of the new run: time ran out"))
}

func TestSlowerNeedsARealDifferenceAtOneScale(t *testing.T) {
	taking := func(scale int, seconds ...float64) *reports.Report {
		return reportstest.SmallRun("a=passed", func(r *reports.Report) {
			r.Scenarios[0].Plays = nil
			for i, each := range seconds {
				r.Scenarios[0].Plays = append(r.Scenarios[0].Plays, reports.Play{Repeat: i + 1, Scale: scale, Outcome: judge.Passed, DurationSeconds: each})
			}
		})
	}
	g := gomega.NewWithT(t)
	c := archive.Compare(taking(1, 10), taking(1, 15))
	g.Expect(c.Slower).To(gomega.ConsistOf(archive.Change{ID: "a", Old: "10.0s", New: "15.0s"}))
	g.Expect(c.ExitStatus()).To(gomega.BeZero())
	alone := taking(1, 10)
	alone.Scenarios[0].Plays[0].Alone = true
	for _, pair := range [][2]*reports.Report{
		{alone, taking(1, 20)},
		{taking(1, 10), taking(1, 14.9)}, {taking(1, 1), taking(1, 3.9)}, {taking(1, 10), taking(2, 20)}, {taking(1, 10), taking(1, 60, 10, 11)},
	} {
		g.Expect(archive.Compare(pair[0], pair[1]).Slower).To(gomega.BeEmpty())
	}
}

func TestLatestPassesOverRunsThatDoNotCompare(t *testing.T) {
	night := func(day int, words string, changes ...func(*reports.Report)) reports.Saved {
		r := reportstest.SmallRun(words, changes...)
		r.StartedAt = r.StartedAt.AddDate(0, 0, day)
		return reports.Saved{Report: r}
	}
	runs := []reports.Saved{
		night(1, reportstest.AllPass), night(7, reportstest.AllPass), night(2, "a=failed"), night(3, "a=inconclusive"), night(4, reportstest.AllPass, reportstest.AsShard(1, 2)),
		night(5, reportstest.AllPass, func(r *reports.Report) { r.Cluster.Type = "embedded" }), night(6, reportstest.AllPass, func(r *reports.Report) { r.Engine.Name = "other" }),
	}
	if earlier, newest := archive.Latest(runs); earlier != runs[2].Report || newest.Report != runs[1].Report {
		t.Errorf("it compares the run of %s with that of %s", newest.StartedAt, earlier.StartedAt)
	}
}

// listing has the target list x as a known failure.
func listing(reason string) func(*reports.Report) {
	return func(r *reports.Report) { r.Scenarios[1].KnownFailure = &reports.KnownFailure{Reason: reason} }
}

func TestAKnownRaceThatPassesOnceIsNeitherAFixNorARegression(t *testing.T) {
	g, race := gomega.NewWithT(t), listing("Nothing wakes the controller, unless by chance.")
	failed, lucky := reportstest.SmallRun("a=passed x=known", race), reportstest.SmallRun("a=passed x=passed", race)
	for _, c := range []*archive.Comparison{archive.Compare(failed, lucky), archive.Compare(lucky, failed)} {
		g.Expect(c.Unsteady).To(gomega.HaveLen(1))
		g.Expect(c.Fixed).To(gomega.BeEmpty())
		g.Expect(c.ExitStatus()).To(gomega.BeZero())
	}
	g.Expect(archive.Compare(failed, reportstest.SmallRun("a=passed x=passed")).Fixed).To(gomega.HaveLen(1), "the target has dropped it")
	g.Expect(archive.Compare(lucky, reportstest.SmallRun("a=passed x=failed", race)).NewlyFailing).To(gomega.HaveLen(1), "it fails in a way that is not listed")
}

func TestAFailureThatGetsWorseIsARegression(t *testing.T) {
	worse := reportstest.SmallRun("x=failed", func(r *reports.Report) { r.Scenarios[0].Harm = judge.FalseSuccess })
	gomega.NewWithT(t).Expect(archive.Compare(reportstest.SmallRun("x=failed"), worse).NewlyFailing).To(gomega.HaveLen(1))
}

func TestCompareSaysWhenItsRunsAreGivenNewestFirst(t *testing.T) {
	run := func(version string, day int) *reports.Report {
		return reportstest.SmallRun("a=passed", func(r *reports.Report) { r.Engine.Version, r.StartedAt = version, r.StartedAt.AddDate(0, 0, day) })
	}
	for _, test := range []struct {
		old, current *reports.Report
		want         bool
	}{
		{run("v1.0.0", 0), run("v1.0.0", 1), false}, {run("v1.0.0", 1), run("v1.0.0", 0), true}, {run("devel+b", 1), run("devel+a", 0), true},
		{run("v1.10.0", 0), run("v1.9.0", 1), true}, {run("v1.9.0", 1), run("v1.10.0", 0), false}, {run("9123456", 0), run("1234567", 1), false},
	} {
		c := archive.Compare(test.old, test.current)
		for _, text := range []string{c.Text(), c.Markdown()} {
			gomega.NewWithT(t).Expect(strings.Contains(text, "the runs are given newest first")).To(gomega.Equal(test.want), text)
		}
	}
}
