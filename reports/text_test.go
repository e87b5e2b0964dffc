package reports_test

import (
	"bytes"
	"encoding/xml"
	"html"
	"regexp"
	"strings"
	"testing"

	"github.com/onsi/gomega"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	htmlrenderer "github.com/yuin/goldmark/renderer/html"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/reports"
	"github.com/wfconform/wfconform/reports/archive"
	"github.com/wfconform/wfconform/reports/reportstest"
)

var awkward = []string{
	"<img src=x> </details> <!-- &amp; ]]>", "a | b \\| c", "*a* _b_ ~~c~~ `d` $e$ \\", "[a](b) ![a](b) [^1]",
	"https://example.test www.example.test a@example.test", "a\n# b\n```\n::error::c\nResult: conformant.\n````", "\x1b[2J\r\x00 é",
}

// holding is a failed run with a text wherever a user's text can be.
func holding(text string) *reports.Report {
	return reportstest.SmallRun("a=failed b=skipped", func(r *reports.Report) {
		r.Engine, r.SuiteVersion, r.Target.Name = reports.Engine{Name: text, Version: text}, text, text
		r.Settings.Focus, r.Settings.FeatureScenarios, r.Aborted = text, map[string]int{text: 1}, text
		s := &r.Scenarios[0]
		s.ID, s.Title, s.Explanation, s.Rerun, s.Findings = text, text, text, text, []judge.Finding{{Message: text}}
		r.Scenarios[1].Reason = text
	})
}

func markdownsOf(t *testing.T, text string) []string {
	matrix, err := archive.Matrix([]reports.Saved{{Report: holding(text)}})
	gomega.NewWithT(t).Expect(err).NotTo(gomega.HaveOccurred())
	return []string{holding(text).Markdown(), archive.Compare(reportstest.SmallRun(reportstest.AllPass), holding(text)).Markdown(), matrix}
}

// rendered gives the tags and the text of Markdown, as GitHub's dialect shows it.
func rendered(g gomega.Gomega, markdown string) (tags []string, text string) {
	var page bytes.Buffer
	g.Expect(goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(htmlrenderer.WithUnsafe())).Convert([]byte(markdown), &page)).To(gomega.Succeed())
	tag, shown := regexp.MustCompile(`<[^>]*>`), strings.ReplaceAll(page.String(), "<!---->", "")
	return tag.FindAllString(shown, -1), html.UnescapeString(tag.ReplaceAllString(shown, ""))
}

func TestUsersTextStaysTextInMarkdown(t *testing.T) {
	g, plain := gomega.NewWithT(t), markdownsOf(t, "plain")
	for _, text := range awkward {
		for i, markdown := range markdownsOf(t, text) {
			wantedTags, _ := rendered(g, plain[i])
			tags, shown := rendered(g, markdown)
			g.Expect(tags).To(gomega.Equal(wantedTags), markdown)
			g.Expect(shown).To(gomega.ContainSubstring(strings.NewReplacer("\n", `\n`, "\x1b", `\x1b`, "\r", `\x0d`, "\x00", `\x00`).Replace(text)))
		}
	}
}

func TestUsersTextStaysTextInXML(t *testing.T) {
	g := gomega.NewWithT(t)
	for _, text := range awkward {
		wanted := strings.NewReplacer("\x1b", "\ufffd", "\x00", "\ufffd").Replace(text)
		var junit struct {
			Cases []struct {
				Name string `xml:"name,attr"`
			} `xml:"testsuite>testcase"`
		}
		g.Expect(xml.Unmarshal(written(t, holding(text), reports.JUnitFile), &junit)).To(gomega.Succeed())
		g.Expect(junit.Cases[0].Name).To(gomega.Equal(wanted))
		var badge struct {
			Title string   `xml:"title"`
			Texts []string `xml:"text"`
		}
		r := holding(text)
		g.Expect(xml.Unmarshal(written(t, r, reports.BadgeFile), &badge)).To(gomega.Succeed())
		g.Expect(badge.Title).To(gomega.HavePrefix(wanted))
		g.Expect(badge.Texts).To(gomega.Equal([]string{"wfconform " + format.ShortDigest(r.FixturesDigest), "not conformant to 4.1", "1 defect in 1 of 4 scenarios, worst: 1 wrong outcome"}))
	}
}

func TestUsersTextNeitherActsOnATerminalNorAddsALine(t *testing.T) {
	printed := func(text string) string {
		r := holding(text)
		verified, _ := archive.Verify(reports.Saved{Report: r}, reportstest.SmallSuite)
		return r.Summary() + r.Scenarios[0].Line() + archive.Compare(reportstest.SmallRun(reportstest.AllPass), r).Text() + verified
	}
	g := gomega.NewWithT(t)
	for _, text := range awkward {
		g.Expect(printed(text)).NotTo(gomega.MatchRegexp(`[\x00\x1b\r]`))
		g.Expect(strings.Count(printed(text), "\n")).To(gomega.Equal(strings.Count(printed("plain"), "\n")), printed(text))
	}
}

func TestASummaryFitsAJobPage(t *testing.T) {
	r := reportstest.SmallRun(strings.Repeat("a=failed ", 2000))
	for i := range r.Scenarios {
		r.Scenarios[i].Explanation, r.Scenarios[i].Reason = strings.Repeat("line\n", 2000), strings.Repeat("*", 2000)
	}
	g, summary := gomega.NewWithT(t), r.Markdown()
	g.Expect(len(summary)).To(gomega.BeNumerically("<", 1<<20))
	g.Expect(strings.Contains(summary, "| and 1700 more |")).To(gomega.BeTrue())
}
