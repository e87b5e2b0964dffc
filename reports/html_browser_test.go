package reports_test

import (
	"strings"
	"testing"

	"github.com/onsi/gomega"
)

const (
	shownIDs  = `$$('.scenario .meta code').map(id => id.textContent)`
	unfoldAll = `document.querySelectorAll('details').forEach(details => details.open = true);`
)

func TestThePageInABrowser(t *testing.T) {
	b, file := startChromium(t), sampleRun(t).write(t)
	t.Run("keyboard and filters", func(t *testing.T) { checkKeyboard(b.open(t, file, nil)) })
	t.Run("links reveal what is filtered out", func(t *testing.T) { checkLinks(b.open(t, file, nil)) })
	t.Run("without JavaScript", func(t *testing.T) {
		p := b.open(t, file, map[string]params{"Emulation.setScriptExecutionDisabled": {"value": true}})
		p.Expect(p.value(`$$('form, button').length`)).To(gomega.BeZero())
		p.Expect(p.value(shownIDs)).To(gomega.HaveLen(6))
		p.Expect(p.value(`document.body.innerText`)).To(gomega.MatchRegexp(`(?s)Not conformant.*What broke.*TTL-05.*Expected.*Actual.*Timeline.*wfconform run`))
	})
	t.Run("on a narrow screen", func(t *testing.T) {
		p := b.open(t, file, map[string]params{"Emulation.setDeviceMetricsOverride": {"width": 320, "height": 640, "deviceScaleFactor": 1, "mobile": true}})
		p.Expect(p.value(unfoldAll + `document.documentElement.scrollWidth`)).To(gomega.BeEquivalentTo(320))
		p.Expect(p.value(`$$('.body > *').filter(part => part.getBoundingClientRect().right > 320).length`)).To(gomega.BeZero())
	})
	t.Run("in light and dark", func(t *testing.T) { checkContrast(b.open(t, file, nil)) })
	t.Run("the news", func(t *testing.T) { checkTheNews(t, b) })
	t.Run("the history", func(t *testing.T) { checkTheHistory(t, b) })
	t.Run("users' text stays text", func(t *testing.T) {
		// The page's policy would hide a fault in the escaping.
		checkTextStaysText(b.open(t, awkwardRun(t).write(t), map[string]params{"Page.setBypassCSP": {"enabled": true}}))
	})
}

func checkKeyboard(p *tab) {
	p.press("j", "j", "k")
	const focused = `const row = document.activeElement.parentElement; [row.id, row.open]`
	p.Expect(p.value(focused)).To(gomega.HaveExactElements("scenario/"+outlivesTTL, true))
	p.press("Enter")
	p.Expect(p.value(focused)).To(gomega.HaveExactElements("scenario/"+outlivesTTL, false))

	p.press(strings.Split("/ttl-05 outlives", "")...)
	p.Expect(p.value(shownIDs)).To(gomega.ConsistOf(outlivesTTL))
	p.press("j")
	p.Expect(p.value(`$$('#nothing, .outcome, output').map(element => element.textContent)`)).To(gomega.ConsistOf("0 of 6", "No scenario to show."))
	p.press("Tab", "Tab", "Tab", "Tab", "Enter")
	p.eventually(shownIDs).Should(gomega.HaveLen(6))

	// A letter picks the option that starts with it.
	p.press("/", "Tab", "f")
	p.Expect(p.value(shownIDs)).To(gomega.ConsistOf(stepHooks, outlivesTTL))
	p.press("Tab", "h")
	p.Expect(p.value(shownIDs)).To(gomega.ConsistOf(stepHooks))
	p.press("Tab", "Tab", "Enter")
	p.eventually(shownIDs).Should(gomega.HaveLen(6))
	p.press("/", "Tab", "Tab", "Tab", "h")
	p.Expect(p.value(shownIDs)).To(gomega.ConsistOf(beforeTTL))
	checkSelfContained(p)
}

func checkLinks(p *tab) {
	p.press("/", "z", "z")
	p.Expect(p.value(shownIDs)).To(gomega.BeEmpty())
	p.value(`location.hash = 'scenario/` + beforeTTL + `'`)
	p.eventually(`$$('.scenario:target[open] .chart').length`).Should(gomega.BeEquivalentTo(1))
	p.Expect(p.value(`getSelection().selectAllChildren($$(':target .command pre')[0]); getSelection().toString()`)).
		To(gomega.Equal("wfconform run --focus '^" + beforeTTL + "$'"))
}

// checkSelfContained wants no request but for the page and the badge in it, and no error or breach of the page's policy.
func checkSelfContained(p *tab) {
	p.Expect(p.raised("Network.requestWillBeSent")).To(gomega.ConsistOf(
		gomega.MatchRegexp(`"url":"file:[^"]*/index.html"`), gomega.ContainSubstring(`"url":"data:image/svg+xml`)))
	p.Expect(p.raised("Log.entryAdded", "Runtime.exceptionThrown", "Runtime.consoleAPICalled")).To(gomega.BeEmpty())
}

// checkContrast wants WCAG's 4.5 to 1 of all text.
func checkContrast(p *tab) {
	const measures = unfoldAll + `
		const luminance = colour => colour.match(/[\d.]+/g).slice(0, 3).map(part => part / 255)
			.reduce((sum, part, i) => sum + [0.2126, 0.7152, 0.0722][i] * (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4), 0.05);
		const ground = element => { const colour = getComputedStyle(element).backgroundColor; return colour.endsWith(', 0)') ? ground(element.parentElement) : colour; };
		const contrast = element => Math.exp(Math.abs(Math.log(luminance(getComputedStyle(element).color) / luminance(ground(element)))));`
	for scheme, isLight := range map[string]bool{"light": true, "dark": false} {
		p.call("Emulation.setEmulatedMedia", params{"features": []params{{"name": "prefers-color-scheme", "value": scheme}}}, nil)
		p.Expect(p.value(measures + `luminance(ground(document.body)) > 0.5`)).To(gomega.Equal(isLight))
		p.Expect(p.value(measures+`$$('body *').filter(element => element.innerText && contrast(element) < 4.5).map(element => element.outerHTML)`)).To(gomega.BeEmpty(), scheme)
	}
}

func checkTextStaysText(p *tab) {
	p.Expect(p.value(unfoldAll + `document.querySelectorAll('img:not(.badge), [onerror], body style, script:not(body > :last-child)').length`)).To(gomega.BeZero())
	p.Expect(p.value(`[...document.links].filter(link => !link.href.startsWith('https://github.com/') && !link.href.startsWith(new URL('.', location))).length`)).To(gomega.BeZero())
	for _, place := range []string{
		"title", ".brand", "footer", ".alert", ".about dd", ".about li", "option", ".title", ".meta code", ".tag", ".gist", ".findings dt", ".findings dd",
		".trees td", ".lane b", ".lane title", ".file summary", ".file pre", ".command pre", ".plays li",
	} {
		p.Expect(p.value(`[...document.querySelectorAll('`+place+`')].map(element => element.textContent)`)).
			To(gomega.ContainElement(gomega.ContainSubstring(markup)), place)
	}
	p.press("/", "Tab", "Tab", markup[:1])
	p.Expect(p.value(shownIDs)).To(gomega.ConsistOf(gomega.HavePrefix(markup[:5])))
	checkSelfContained(p)
}
