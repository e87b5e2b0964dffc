package reports_test

import (
	"flag"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/results"
	"github.com/wfconform/wfconform/reports"
	"github.com/wfconform/wfconform/reports/reportstest"
	"github.com/wfconform/wfconform/reports/trend"
)

var keepNights = flag.String("keep", "", "a `folder` in which TestTheNewsComesFirst leaves its nights")

// In the run, the flaky one comes first and the new one last.
const (
	newlyFalse = "hooks/exit-hook-keeps-dag-failure"
	longWrong  = "hooks/exit-hook-obeys-expression"
	racy       = "control/stop-retried-template-in-loop"
)

// stagedNight writes some nights into a folder, and returns the last with its page. It has an old failure, a flaky one and a new false success.
func stagedNight(t *testing.T, dir string) (tonight sample, page string) {
	g := gomega.NewWithT(t)
	play := func(id string, fails bool) *results.Result {
		outcome := map[bool]judge.Outcome{true: judge.Failed, false: judge.Passed}[fails]
		result := replayedFrom(t, fmt.Sprintf("testdata/night/%s.%s.jsonl", id, outcome), id)
		g.Expect(result.Verdict().Outcome).To(gomega.Equal(outcome), id)
		return result
	}
	const races = "..x..x.x"
	for night, race := range races {
		isTonight := night == len(races)-1
		tonight = runOf(t, play(racy, race == 'x'), play(longWrong, true), replayed(t, "retry/steps-exhaust-limit"), play(newlyFalse, isTonight))
		tonight.Engine, tonight.Line = reports.Engine{Name: "acme", Version: fmt.Sprintf("v2.1.%d", night/7)}, "4.1"
		tonight.StartedAt, tonight.DurationSeconds = time.Date(2026, 3, 2+night, 3, 17, 0, 0, time.UTC), 21
		tonight.Settings.CoreScenarios = tonight.Count(func(s reports.Scenario) bool { return s.Core })
		tonight.Conclude()
		if isTonight {
			shelf, err := trend.Read(dir)
			g.Expect(err).NotTo(gomega.HaveOccurred())
			trend.Before(tonight.Report, shelf.Runs).Mark()
		}
		page = filepath.Join(dir, tonight.StartedAt.Format(time.DateOnly), reports.HTMLFile)
		g.Expect(tonight.Write(filepath.Dir(page), tonight.evidence)).To(gomega.Succeed())
	}
	return tonight, page
}

func TestTheNewsComesFirst(t *testing.T) {
	g, dir := gomega.NewWithT(t), t.TempDir()
	if *keepNights != "" {
		dir = *keepNights
	}
	tonight, page := stagedNight(t, dir)
	g.Expect(strings.Split(tonight.Lead(), "\n")).To(gomega.HaveExactElements(
		"1 new failure: false success.",
		"  new        "+newlyFalse+" [false success]: reported Succeeded though `a` failed",
		"             It passed the 7 times before, last on 8 Mar 2026 (v2.1.0).",
		"  old        "+longWrong+" [wrong outcome]: made `onExit`, which should not exist",
		gomega.HavePrefix("  flaky      "+racy),
		"Besides: 1 old failure, 1 flaky failure. Held against 7 earlier runs, up to 8 Mar 2026 (v2.1.0).", "",
	))
	g.Expect(tonight.Failures()).To(gomega.And(gomega.HavePrefix("\n=== FAILED "+newlyFalse), gomega.Not(gomega.ContainSubstring(racy))))
	g.Expect(tonight.Summary()).To(gomega.HaveSuffix("News: 1 new failure: false success (" + newlyFalse + ").\n"))

	_, summary := rendered(g, tonight.Markdown())
	g.Expect(words(summary)).To(inOrder("1 new failure: false success", newlyFalse, "False success: reported Succeeded though `a` failed", "New.",
		"Result:", longWrong, "Old. It has failed since 2 Mar 2026 (v2.1.0).", racy, "Flaky. It failed 3 of 8 plays."))
	g.Expect(words(reportstest.ContentOf(g, page, ""))).To(inOrder("1 new failure: false success", "reported Succeeded though a failed", "Is it compatible",
		"Newly failed 1", newlyFalse+" new", "Failed as before 2", longWrong+" old", racy+" flaky", "Passed 1"))

	saved, err := reports.Open(filepath.Dir(page))
	g.Expect(saved.Altered, err).To(gomega.BeEmpty())
	g.Expect(saved.Lead()).To(gomega.Equal(tonight.Lead()))

	tonight.ForgetEarlier()
	g.Expect(tonight.Lead()).To(gomega.HavePrefix("3 unexpected failures:\n  " + newlyFalse + " [false success]: reported Succeeded though `a` failed\n"))
	g.Expect(words(tonight.page(t))).To(inOrder("with 3 defects", "reported Succeeded though a failed", "Is it compatible", "Failed 3", newlyFalse, racy))
}

func screen(width, height int) map[string]params {
	return map[string]params{"Emulation.setDeviceMetricsOverride": {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 600}}
}

func checkTheNews(t *testing.T, b *browser) {
	_, page := stagedNight(t, t.TempDir())
	for _, size := range [][2]int{{1280, 600}, {320, 568}} {
		p := b.open(t, page, screen(size[0], size[1]))
		p.Expect(p.value(`$$('h1, .lead li').filter(part => part.getBoundingClientRect().bottom < innerHeight).map(part => part.innerText).join('\n')`)).
			To(gomega.MatchRegexp(`(?s)1 new failure.*False success: reported Succeeded though a failed.*` + newlyFalse))
		p.Expect(p.value(`$$('.scenario[open]').map(row => row.id)`)).To(gomega.ConsistOf("scenario/" + newlyFalse))
		p.Expect(p.value(unfoldAll + `document.documentElement.scrollWidth <= innerWidth`)).To(gomega.BeTrue())
		checkContrast(p)
	}
}

func checkTheHistory(t *testing.T, b *browser) {
	g, dir := gomega.NewWithT(t), t.TempDir()
	_, tonight := stagedNight(t, dir)
	awkward := awkwardRun(t)
	g.Expect(awkward.Write(filepath.Join(dir, markup), awkward.evidence)).To(gomega.Succeed())
	shelf, err := trend.Read(dir)
	g.Expect(err).NotTo(gomega.HaveOccurred())
	page := filepath.Join(dir, "history.html")
	g.Expect(shelf.WritePage(page)).Error().NotTo(gomega.HaveOccurred())

	p := b.open(t, page, screen(320, 568))
	p.Expect(p.value(unfoldAll + `document.documentElement.scrollWidth`)).To(gomega.BeEquivalentTo(320))
	p.Expect(p.value(`$$('.overview .lead code').map(id => id.textContent)`)).To(gomega.ContainElement(newlyFalse))
	p.Expect(p.value(`$$('.plots svg.runs').filter(plot => plot.getBBox().height == 0 && plot.firstChild).length`)).To(gomega.BeZero())
	checkContrast(p)
	p.press(strings.Split("/flake rate", "")...)
	p.Expect(p.value(shownIDs)).To(gomega.ConsistOf(racy))
	p.Expect(p.value(`decodeURI($$('.plays a')[0].href)`)).To(gomega.Equal("file://" + tonight + "#scenario/" + racy))
	p.Expect(p.value(`const strip = $$('.strip')[0];
		strip.dispatchEvent(new PointerEvent('pointermove', {bubbles: true, clientX: strip.getBoundingClientRect().right - 2})); strip.parentElement.title`)).
		To(gomega.Equal("9 Mar 2026, 03:17 UTC v2.1.1"))
	p.Expect(p.raised("Network.requestWillBeSent")).To(gomega.HaveLen(1))
	p.Expect(p.raised("Log.entryAdded", "Runtime.exceptionThrown")).To(gomega.BeEmpty())

	p = b.open(t, page, map[string]params{"Page.setBypassCSP": {"enabled": true}})
	p.Expect(p.value(`document.querySelectorAll('img, [onerror], body style, script:not(body > :last-child)').length`)).To(gomega.BeZero())
	for _, place := range []string{".lead a", "h2", "option", ".title", ".meta code", ".plays li"} {
		p.Expect(p.value(`[...document.querySelectorAll('`+place+`')].map(element => element.textContent)`)).To(gomega.ContainElement(gomega.ContainSubstring(markup)), place)
	}
}
