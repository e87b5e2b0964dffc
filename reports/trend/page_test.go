package trend_test

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/onsi/gomega"
	"golang.org/x/text/encoding/unicode"

	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/reports/exploration"
	"github.com/wfconform/wfconform/reports/reportstest"
	"github.com/wfconform/wfconform/reports/trend"
)

var tagsAndSpace = regexp.MustCompile(`(?s)(<style>.*?</style>|<form.*?</form>|<[^>]*>|\s)+`)

// drawn gives the page of a shelf, and its words.
func drawn(t *testing.T, shelf *trend.Shelf) (page, words string) {
	g, dir := gomega.NewWithT(t), t.TempDir()
	g.Expect(shelf.WritePage(filepath.Join(dir, "page"))).Error().NotTo(gomega.HaveOccurred())
	page = reportstest.ContentOf(g, dir, "page")
	return page, tagsAndSpace.ReplaceAllString(page, " ")
}

func TestEachScenarioHasItsState(t *testing.T) {
	for letters, want := range map[string]string{
		"...": "never-failed", "..F": "newly-failing", ".FF": "failing", "F": "failing", ".KK": "failing-as-expected", "FF.": "fixed", "FF?": "failing",
		"F.F": "flaky", "F.F....": "flaky", "Rrr": "flaky", "..?": "no-longer-judged", "..-": "no-longer-judged", "F-": "not-judged-lately", "??": "not-judged-lately",
	} {
		page, _ := drawn(t, &trend.Shelf{Runs: runsOf(nights(letters))})
		if got := regexp.MustCompile(`id="series-0/x" data-outcome="(.*?)"`).FindStringSubmatch(page)[1]; got != want {
			t.Errorf("%s is %s, not %s", letters, got, want)
		}
	}
}

func TestARowHasTheFirstFailureTheFlakeRateAndTheDuration(t *testing.T) {
	g, all := gomega.NewWithT(t), nights("..|F.|..F.")
	for i, r := range all {
		r.Scenarios[1].DurationSeconds = float64(1 + i)
	}
	page, words := drawn(t, &trend.Shelf{Runs: runsOf(all)})
	g.Expect(words).To(gomega.ContainSubstring("x First failed on 4 Jan 2026 (v2.1.0). Flake rate: 25% (2 of 8). 4 s"))
	g.Expect(words).To(gomega.ContainSubstring("Wrong outcome: ended as Failed, not Succeeded 8 Jan 2026 (v2.2.0) Passed 5 Jan 2026 (v2.1.0) to 7 Jan 2026 (v2.2.0), 3 runs"))
	g.Expect(page).To(gomega.ContainSubstring(`<path class="failed" d="M2.06 100h0.88V0h-0.88zM6.06 100h0.88V0h-0.88z"/>`))
	g.Expect(page).To(gomega.ContainSubstring(`<path d="M0.5 89L1.5 78`))
}

func TestReleasesThatWereTriedOnceAreInTheirOwnOrder(t *testing.T) {
	all := nights("F|.")
	all[0].Engine.Version = "v3.0.0"
	_, words := drawn(t, &trend.Shelf{Runs: runsOf(all)})
	gomega.NewWithT(t).Expect(words).To(gomega.MatchRegexp(`Newly failing .* First failed on 2 Jan 2026 \(v3.0.0\)`))
}

func TestEachKindOfRunHasItsOwnSeries(t *testing.T) {
	all := nights(".F.F")
	all[0].Cluster.Type, all[2].Cluster.Type = "embedded", "embedded"
	gomega.NewWithT(t).Expect((&trend.Shelf{Runs: runsOf(all)}).WritePage(filepath.Join(t.TempDir(), "page"))).To(gomega.Equal(
		"acme v2.0.0 on the kind cluster: 2 runs of 2 scenarios. No new failure.\nacme v2.0.0 on the embedded cluster: 2 runs of 2 scenarios. Nothing fails.\n"))
}

func TestAFolderAsPeopleKeepIt(t *testing.T) {
	g, dir, all := gomega.NewWithT(t), t.TempDir(), nights(".........")
	store(g, dir, "1/report.json", all[0])
	store(g, dir, "copy of 1/report.json", all[0])
	store(g, dir, "1/evidence/x/report.json", all[1])
	store(g, dir, "2026-01-04.json", all[2])
	reportstest.Put(g, dir, "notes.json", `{"mine": true}`)
	encoded, _ := all[3].Encode()
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(string(encoded), "\n", "\r\n"))
	reportstest.Put(g, dir, "from Windows.json", wide)
	sorted, _ := all[7].Encode()
	reportstest.Put(g, dir, "sorted.json", `{"aLongField": "`+strings.Repeat("x", 5000)+`",`+string(sorted[1:]))
	reportstest.Put(g, dir, "disk was full.json", "")
	damaged := reportstest.Put(g, dir, "cut/report.json", string(encoded[:99]))
	reportstest.Put(g, dir, "edited/report.json", strings.Replace(string(encoded), `"outcome": "passed"`, `"outcome": "failed"`, 1))
	for i, r := range all[4:6] {
		reportstest.AsShard(i+1, 2)(r)
		r.StartedAt = all[6].StartedAt.Add(time.Duration(i) * time.Second)
		store(g, dir, fmt.Sprintf("shards/%d/report.json", i), r)
	}
	all[6].MergedShards = 2
	store(g, dir, "merged/report.json", all[6])

	shelf, err := trend.Read(dir, "../../internal/formats/testdata/v1/run")
	g.Expect(err).NotTo(gomega.HaveOccurred())
	file := func(name string) gomega.OmegaMatcher {
		return gomega.HaveField("File", gomega.HaveSuffix(filepath.FromSlash(name)))
	}
	g.Expect(shelf.Runs).To(gomega.ConsistOf(file("/1/report.json"), file("2026-01-04.json"), file("Windows.json"), file("sorted.json"),
		file("merged/report.json"), file("v1/run/report.json")))
	g.Expect(shelf.LeftOut).To(gomega.ConsistOf(reportstest.Saying("cut short"), reportstest.Saying("was edited"), reportstest.Saying("disk was full")))
	_, words := drawn(t, shelf)
	g.Expect(words).To(gomega.MatchRegexp(`Left out 3 of the reports .* sample/fails .*First failed on`))

	g.Expect(trend.Read(damaged)).Error().To(reportstest.Saying("cut short"))
	g.Expect(shelf.WritePage(damaged)).Error().To(reportstest.Saying("will not replace"))
}

func TestTheExplorersFindingsAreFollowedToo(t *testing.T) {
	g, dir := gomega.NewWithT(t), t.TempDir()
	finding := func(id string, status exploration.Status) exploration.Finding {
		return exploration.Finding{ID: id, Status: status, Harm: judge.Hang, Got: "it <b>hangs", Involves: []string{"retry"}}
	}
	for night, findings := range [][]exploration.Finding{
		{finding("kept", exploration.Confirmed), finding("mended", exploration.Confirmed)},
		{finding("kept", exploration.Confirmed), finding("mended", exploration.Gone), finding("fresh", exploration.Confirmed)},
	} {
		r := exploration.Report{SchemaVersion: 1, Engine: fmt.Sprintf("acme v1.%d", night), StartedAt: time.Date(2026, 1, 1+night, 0, 0, 0, 0, time.UTC)}
		r.Take(findings)
		encoded, err := json.Marshal(r)
		g.Expect(err).NotTo(gomega.HaveOccurred())
		reportstest.Put(g, dir, []string{"first.json", "explored/findings.json"}[night], string(encoded))
	}
	shelf, err := trend.Read(dir)
	g.Expect(err).NotTo(gomega.HaveOccurred())
	_, words := drawn(t, shelf)
	g.Expect(words).To(gomega.MatchRegexp(`1 new finding The explorer on acme It .* fresh .* 2 explorations.* New findings 1 .*It &lt;b&gt;hangs, with retry fresh hang First failed on 2 Jan 2026 \(v1.1\)` +
		`.* Earlier findings 1 .* kept hang First failed on 1 Jan 2026 \(v1.0\).* Unsteady or gone 1 .* mended hang gone`))
}
