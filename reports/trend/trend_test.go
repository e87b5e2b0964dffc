package trend_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/reports"
	"github.com/wfconform/wfconform/reports/reportstest"
	"github.com/wfconform/wfconform/reports/trend"
)

// nights makes a run for each letter, which is what became of the scenario x. A | starts a new version of the engine.
//
//	.  passed             F  failed                    G  failed with another symptom   S  reported a false success
//	k  passed, listed     K  failed, listed            r  passed, listed as a race      R  failed, listed as a race
//	M  failed one repeat  L  failed, with no harm rated   ?  inconclusive               -  absent
func nights(letters string) (all []*reports.Report) {
	version := 0
	for _, letter := range letters {
		if letter == '|' {
			version++
			continue
		}
		word := map[rune]string{'.': "x=passed", 'k': "x=passed", 'r': "x=passed", 'K': "x=known", 'R': "x=known", '?': "x=inconclusive"}[letter]
		if strings.ContainsRune("FGSML", letter) {
			word = "x=failed"
		}
		all = append(all, reportstest.SmallRun("a=passed "+word, func(r *reports.Report) {
			r.StartedAt, r.Engine.Version = r.StartedAt.AddDate(0, 0, len(all)), fmt.Sprintf("v2.%d.0", version)
			x := &r.Scenarios[len(r.Scenarios)-1]
			if x.Outcome == judge.Failed {
				x.Findings = []judge.Finding{{Check: "phase", Message: "the workflow is Failed, not Succeeded"}}
			}
			switch letter {
			case 'G':
				x.Findings[0].Message = "the workflow is Error, not Succeeded"
			case 'S':
				x.Harm, x.Findings[0].Message = judge.FalseSuccess, "the workflow is Succeeded, not Failed"
			case 'L':
				x.Harm, x.Findings[0].Message = "", "in older words"
			case 'M':
				x.Plays = append(x.Plays, reports.Play{Repeat: 2, Outcome: judge.Passed})
			case 'k', 'K':
				x.KnownFailure = &reports.KnownFailure{Reason: "It is wrong."}
			case 'r', 'R':
				x.KnownFailure = &reports.KnownFailure{Reason: "That is a race."}
			}
		}))
	}
	return all
}

func runsOf(all []*reports.Report) (runs []*trend.Run) {
	for _, r := range all {
		runs = append(runs, trend.RunOf(reports.Saved{Report: r}))
	}
	return runs
}

// newsOfX marks the last run, and is given that run too, as a folder of runs would have it.
func newsOfX(all []*reports.Report) reports.Novelty {
	last := all[len(all)-1]
	trend.Before(last, runsOf(all)).Mark()
	for _, s := range append(last.Earlier.Missing, last.Scenarios...) {
		if s.ID == "x" && s.News != nil {
			return s.News.Kind
		}
	}
	return ""
}

func TestWhatTheEarlierRunsTell(t *testing.T) {
	long := strings.Repeat(".", 100)
	for want, cases := range map[reports.Novelty][]string{
		"": {"F", "..", "F..", "F?", "??", "-?", "F-", ".????????", ".--------", "Kkkkkkk"},
		reports.New: {
			".F", ".?F", "-F", ".K", ".M", ".|R", "FFF...F", "F|.|F", "..|F|...|F", ".F.F" + long + "F",
			"FG", "FS", "LS", "KS", ".F.F.S", "rS", "kF", "Kkkkkkk" + "K", ".F..FFFFF",
		},
		reports.Old:       {"FF", "F?F", "F|F", "KK", "-K", "FK", "FGF", "LF", ".F..FFFFFF", "SK"},
		reports.Flaky:     {"F.F", ".F.....F", ".|F|.|F", "MF", "MM", "M.", "F.F.", ".F..FFFF", "Rr", "Rrrrrrr", "rrrrrrR", "RR", ".R", "Kk", "Kkkkk", "kK", "k|K"},
		reports.Fixed:     {"F.", "FFF|.", "R|.", "rRrR|.", "Kk.", "Kkkkkk"},
		reports.NotJudged: {".?", "F.?", ".-", ".???????", ".-------"},
	} {
		for _, letters := range cases {
			if got := newsOfX(nights(letters)); got != want {
				t.Errorf("%s is %q, not %q", letters, got, want)
			}
		}
	}
}

func TestOnlyRunsOfTheSameKindCount(t *testing.T) {
	g := gomega.NewWithT(t)
	for name, change := range map[string]func(*reports.Report){
		"engine":   func(r *reports.Report) { r.Engine.Name = "other" },
		"cluster":  func(r *reports.Report) { r.Cluster.Type = "embedded" },
		"strict":   func(r *reports.Report) { r.Settings.Strict = true },
		"fixtures": func(r *reports.Report) { r.Settings.Fixtures, r.FixturesDigest = "mine", "sha256:1" },
		"later":    func(r *reports.Report) { r.StartedAt = r.StartedAt.Add(99 * time.Hour) },
		"version":  func(r *reports.Report) { r.Engine.Version = "v1.0.0" },
		"line":     func(r *reports.Report) { r.Line = "3.6" },
	} {
		all := nights(".FF")
		change(all[1])
		g.Expect(newsOfX(all)).To(gomega.Equal(reports.New), name)
	}

	// A nightly build, with a new version each time, is run beside an old release that fails.
	all := nights("F|.|F|.|F|.|F|F")
	for i := 0; i < 7; i += 2 {
		all[i].Line, all[i].Engine.Version = "3.6", "v1.0.0"
	}
	g.Expect(newsOfX(all)).To(gomega.Equal(reports.New))
}

func TestTwoReleasesSideBySideKeepTheirOwnPast(t *testing.T) {
	g, all := gomega.NewWithT(t), nights(".F.F")
	all[0].Engine.Version, all[2].Engine.Version = "v3.0.0", "v3.0.0"
	// The first night's reports are from before there were lines.
	all[0].Line, all[1].Line, all[2].Line, all[3].Line = "", "", "3.0", "2.0"
	g.Expect(newsOfX(all)).To(gomega.Equal(reports.Old))
	g.Expect(all[3].Earlier.Runs).To(gomega.Equal(1))
}

func TestAFalseSuccessIsNotNewBecauseItIsRatedNow(t *testing.T) {
	all := nights("LS")
	all[0].Scenarios[1].Tree = "$wf  DAG  Succeeded\n"
	gomega.NewWithT(t).Expect(newsOfX(all)).To(gomega.Equal(reports.Old))
}

func TestAShardLacksNothing(t *testing.T) {
	all := nights(".-")
	reportstest.AsShard(1, 2)(all[1])
	gomega.NewWithT(t).Expect(newsOfX(all)).To(gomega.BeEmpty())
}

func TestTheHeadlineNamesWhatWasNotJudged(t *testing.T) {
	g := gomega.NewWithT(t)
	for letters, want := range map[string]string{
		".?": "1 scenario that passed before was not judged.\n  not judged x\n", ".-": "  not judged x: the run has no such scenario\n",
		"FF": "No new failure.\n  old        x ", "F.": "No new failure.\n  fixed      x\n1 fixed. ", "F": "No earlier run is of this engine",
	} {
		all, dir := nights(letters), t.TempDir()
		newsOfX(all)
		last := all[len(all)-1]
		g.Expect(last.Lead()).To(gomega.ContainSubstring(want))
		g.Expect(last.Write(dir, nil)).To(gomega.Succeed())
		g.Expect(strings.Contains(reportstest.ContentOf(g, dir, reports.HTMLFile), `id="scenario/x" data-outcome="not-judged"`)).To(gomega.Equal(letters[0] == '.'))
	}
}
