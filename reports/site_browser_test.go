package reports_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/results"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/reports"
	"github.com/wfconform/wfconform/reports/archive"
	"github.com/wfconform/wfconform/reports/reportstest"
	"github.com/wfconform/wfconform/reports/site"
)

// awkwardSite has two releases of an engine, with markup wherever its vendor chooses the text.
func awkwardSite(t *testing.T) string {
	g, dir := gomega.NewWithT(t), t.TempDir()
	const text = "|\n      " + markup + "\n"
	target := "apiVersion: wfconform/v1\nkind: Target\nname: acme\nknownFailures:\n" +
		"  - scenario: a\n    versions: '>=1.0 <1.10.2 || >=2.0 <2.0.3'\n    breaks: [phase]\n    issue: 'javascript:reportError(3)'\n    reason: " + text +
		"  - {scenario: b, versions: '>=1.9', breaks: [phase], reason: It hangs.}\n"
	var suite []*scenario.Scenario
	for _, id := range []string{"a", "b"} {
		s, err := scenario.Parse(id, id, []byte("apiVersion: wfconform/v1\nkind: Scenario\ntitle: "+text+"steps:\n- stop:\n    message: "+text+"expect: {phase: Failed}\n---\n"+
			"apiVersion: argoproj.io/v1alpha1\nkind: Workflow\nspec:\n  entrypoint: m\n  templates:\n  - name: m\n    script:\n     image: busybox\n     source: "+text))
		g.Expect(err).NotTo(gomega.HaveOccurred())
		suite = append(suite, s)
	}
	for version, outcomes := range map[string]string{"v1.2.0": "a=known b=passed", "v3.0.0": "a=passed b=known"} {
		run, r := t.TempDir(), reportstest.SmallRun(outcomes, func(r *reports.Report) {
			r.Engine.Version, r.Target.Files, r.Target.Hidden, r.Command = version, []string{"t.yaml"}, []string{markup}, markup
			r.Tested = results.Tested{Vendor: markup, Images: []results.Part{{Name: markup}}, Chart: &results.Chart{Name: markup}}
		})
		g.Expect(r.Write(run, reports.Evidence{reports.SavedTargetFile("t.yaml"): []byte(target)})).To(gomega.Succeed())
		saved, err := reports.Open(run)
		g.Expect(err).NotTo(gomega.HaveOccurred())
		g.Expect(archive.Publish(saved, dir, false)).To(gomega.BeADirectory())
	}
	g.Expect(site.Build(dir, suite)).To(gomega.BeEmpty())
	g.Expect(os.ReadDir(dir)).To(gomega.HaveLen(2))
	return dir
}

func TestTheSiteInABrowser(t *testing.T) {
	b, dir := startChromium(t), awkwardSite(t)
	engine := filepath.Join(dir, "acme", "index.html")
	t.Run("a version's defects and their fixes", func(t *testing.T) { checkVersions(b.open(t, engine, nil)) })
	t.Run("without JavaScript", func(t *testing.T) {
		p := b.open(t, engine, map[string]params{"Emulation.setScriptExecutionDisabled": {"value": true}})
		p.Expect(p.value(`[$$('form, button').length, $$('.defect').length]`)).To(gomega.HaveExactElements(0.0, 2.0))
	})
	for _, page := range []string{"index.html", "acme/index.html", "acme/v1.2.0/defects.html", "acme/defects/a.html"} {
		t.Run(page, func(t *testing.T) {
			p := b.open(t, filepath.Join(dir, page), map[string]params{
				// The page's policy would hide a fault in the escaping.
				"Page.setBypassCSP": {"enabled": true}, "Emulation.setDeviceMetricsOverride": {"width": 320, "height": 640, "deviceScaleFactor": 1, "mobile": true},
			})
			p.Expect(p.value(unfoldAll + `document.documentElement.scrollWidth`)).To(gomega.BeEquivalentTo(320))
			p.Expect(p.value(`document.body.innerText`)).To(gomega.ContainSubstring(markup))
			p.Expect(p.value(`document.querySelectorAll('img, [onerror], body style, script:not(body > :last-child), a:not([href^="./"], [href^="#"])').length`)).To(gomega.BeZero())
			p.Expect(p.raised("Network.requestWillBeSent")).To(gomega.HaveLen(1))
			p.Expect(p.raised("Log.entryAdded", "Runtime.exceptionThrown")).To(gomega.BeEmpty())
			checkContrast(p)
		})
	}
}

func checkVersions(p *tab) {
	const rows = `$$('.defect').map(row => row.querySelector('.meta code').textContent + ' ' + row.lastElementChild.textContent)`
	p.value(`$$('input')[0].focus()`)
	p.press("1", ".", "9", ".", "4")
	p.Expect(p.value(rows)).To(gomega.ConsistOf("a Stated: v1.10.2, v2.0.3", "b No fix known"))
	p.Expect(p.value(`location.hash`)).To(gomega.Equal("#version=1.9.4"))
	for version, wanted := range map[string]struct {
		answer string
		rows   []string
	}{
		"v1.2.0":        {"has 1 defect: 1 measured", []string{"a Stated: v1.10.2, v2.0.3\nMeasured: v3.0.0"}},
		"v1.10.2":       {"By the stated ranges it has 1 defect", []string{"b No fix known"}},
		"v2.0.2-acme.1": {"it has 2 defects, and a later release fixes 1", []string{"a Stated: v2.0.3", "b No fix known"}},
		// Neither may look like a version with no defect.
		"v0.9.0": {"Nothing is known", []string{"a Stated: v1.10.2, v2.0.3\nMeasured: v3.0.0", "b No fix known"}},
		"latest": {"Type a whole version", []string{"a Stated: v1.10.2, v2.0.3\nMeasured: v3.0.0", "b No fix known"}},
	} {
		p.value(`location.hash = 'version=` + version + `'`)
		p.eventually(`document.getElementById('answer').textContent`).Should(gomega.ContainSubstring(wanted.answer))
		p.Expect(p.value(rows)).To(gomega.ConsistOf(wanted.rows), version)
	}
	p.value(`location.hash = 'text=HANGS'`)
	p.eventually(rows).Should(gomega.ConsistOf("b No fix known"))
	p.Expect(p.raised("Log.entryAdded", "Runtime.exceptionThrown")).To(gomega.BeEmpty())
}
