package trend_test

import (
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"path"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/reports"
	"github.com/wfconform/wfconform/reports/reportstest"
	"github.com/wfconform/wfconform/reports/trend"
)

var keep = flag.String("keep", "", "a `folder` in which BenchmarkAYear leaves its runs")

// year makes nightly runs from the published run of Argo, padded to a number of scenarios.
// One failure in three begins or ends on some night, one in ten is flaky, and one night is cut short.
func year(g gomega.Gomega, scenarios int, each func(*reports.Report)) {
	published, err := reports.Open("../published/argo/v4.1.2")
	g.Expect(err).NotTo(gomega.HaveOccurred())
	random := rand.New(rand.NewPCG(1, 2))
	for night := range 365 {
		r := *published.Report
		r.StartedAt, r.DurationSeconds = time.Date(2026, 1, 1+night, 3, 17, 0, 0, time.UTC), 400+float64(night)/4+60*random.Float64()
		r.Engine, r.Scenarios, r.Files = reports.Engine{Name: "acme", Version: fmt.Sprintf("v2.1.%d", night/80)}, nil, nil
		for i := range scenarios {
			s := published.Scenarios[i%len(published.Scenarios)]
			if i >= len(published.Scenarios) {
				s.ID += "-again"
			}
			turn := 80 * (1 + i%4)
			if s.Outcome == judge.Failed && (i%10 == 0 && random.IntN(5) > 0 || i%6 == 1 && night < turn || i%6 == 3 && night >= turn || i%97 == 2 && night < 364) {
				s.Outcome, s.Harm, s.Findings, s.Explanation, s.Expected, s.KnownFailure = judge.Passed, "", nil, "", false, nil
			} else if i%10 == 0 || i%6 == 1 || i%97 == 2 {
				s.Expected, s.KnownFailure = false, nil
			}
			if night == 200 && i > 100 {
				s.Outcome, s.Harm, s.Findings, s.Expected, s.Reason = judge.Inconclusive, "", nil, false, "the time limit of 1h0m0s ran out"
			}
			s.DurationSeconds *= 0.8 + 0.4*random.Float64() + float64(i%7/6*night/240)
			s.Source = path.Join(reports.EvidenceDir, s.ID, reports.SourceFile)
			s.Plays = []reports.Play{{
				Repeat: 1, Scale: 1, Outcome: s.Outcome, DurationSeconds: s.DurationSeconds, History: path.Join(reports.EvidenceDir, s.ID, "play-1", reports.HistoryFile),
			}}
			r.Scenarios, r.Files = append(r.Scenarios, s), append(r.Files, s.Source, s.Plays[0].History)
		}
		r.Conclude()
		each(&r)
	}
}

func BenchmarkAYear(b *testing.B) {
	g, dir := gomega.NewWithT(b), cmp.Or(*keep, b.TempDir())
	year(g, 624, func(r *reports.Report) { store(g, dir, r.StartedAt.Format(time.DateOnly)+"/"+reports.JSONFile, r) })
	for b.Loop() {
		shelf, err := trend.Read(dir)
		g.Expect(err).NotTo(gomega.HaveOccurred())
		g.Expect(len(shelf.Runs)).To(gomega.Equal(365))
		g.Expect(shelf.WritePage(filepath.Join(dir, "history.html"))).Error().NotTo(gomega.HaveOccurred())
	}
}

func TestThePageOfAYearStaysSmall(t *testing.T) {
	const scenarios = 100
	g, dir, shelf := gomega.NewWithT(t), t.TempDir(), &trend.Shelf{}
	year(g, scenarios, func(r *reports.Report) { shelf.Runs = append(shelf.Runs, trend.RunOf(reports.Saved{Report: r})) })
	g.Expect(shelf.WritePage(filepath.Join(dir, "page"))).To(gomega.ContainSubstring("365 runs of 100 scenarios"))
	page := []byte(reportstest.ContentOf(g, dir, "page"))
	g.Expect(len(page)).To(gomega.BeNumerically("<", scenarios*5<<10))
	g.Expect(len(slices.DeleteFunc(page, func(char byte) bool { return char != '<' }))).To(gomega.BeNumerically("<", scenarios*160))
}

func store(g gomega.Gomega, dir, name string, r *reports.Report) {
	encoded, err := r.Encode()
	g.Expect(err).NotTo(gomega.HaveOccurred())
	reportstest.Put(g, dir, name, string(encoded))
}
