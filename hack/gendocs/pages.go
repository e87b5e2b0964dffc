package main

import (
	"embed"
	"fmt"
	"regexp"
	"strings"
	"text/template"

	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/scenario/rules"
)

//go:embed templates
var templates embed.FS

const notice = "<!-- Written by `make docs`. Edit fixtures/, the argo target or hack/gendocs/templates instead. -->\n"

// page is what a template sees. Area is set for an area's page only.
type page struct {
	catalogue
	Area rules.Area
}

// pages returns the text of each page, by its path from docs/.
func (c catalogue) pages() (map[string]string, error) {
	parsed, err := template.New("").Funcs(template.FuncMap{
		"prose": prose, "cell": cell, "ruleLink": ruleLink, "scenarioLink": scenarioLink, "issueLink": issueLink, "join": strings.Join,
	}).ParseFS(templates, "templates/*")
	if err != nil {
		return nil, err
	}
	type source struct {
		template string
		area     rules.Area
	}
	sources := map[string]source{
		"reference/behaviour/README.md": {template: "index.tmpl"},
		"results/coverage.md":           {template: "coverage.tmpl"},
		"results/argo-findings.md":      {template: "findings.tmpl"},
	}
	for _, area := range c.Areas {
		sources["reference/behaviour/"+area.Name+".md"] = source{"area.tmpl", area}
	}
	pages := map[string]string{}
	for name, from := range sources {
		var text strings.Builder
		if err := parsed.ExecuteTemplate(&text, from.template, page{c, from.area}); err != nil {
			return nil, err
		}
		pages[name] = notice + strings.TrimSpace(text.String()) + "\n"
	}
	return pages, nil
}

// prose puts text on one line, and keeps what stands outside backquotes from being read as HTML or mathematics.
func prose(text string) string {
	parts := strings.Split(strings.Join(strings.Fields(text), " "), "`")
	for i := 0; i < len(parts); i += 2 {
		parts[i] = strings.NewReplacer("<", "&lt;", "$", `\$`, "*", `\*`).Replace(parts[i])
	}
	return strings.Join(parts, "`")
}

func cell(text string) string { return strings.ReplaceAll(prose(text), "|", `\|`) }

// ruleLink is for a page in docs/results.
func ruleLink(id string) string {
	area, _, _ := strings.Cut(id, "-")
	return fmt.Sprintf("[%s](../reference/behaviour/%s.md#%s)", id, strings.ToLower(area), strings.ToLower(id))
}

// scenarioLink is for a page from which root leads to the repository's root.
func scenarioLink(root string, s *scenario.Scenario) string {
	return fmt.Sprintf("[%s](%s/fixtures/%s.yaml)", s.ID, root, s.ID)
}

var issuePattern = regexp.MustCompile(`([\w.-]+/[\w.-]+)#(\d+)`)

// issueLink links each owner/repository#number. GitHub redirects that of a pull request.
func issueLink(text string) string {
	return issuePattern.ReplaceAllString(text, "[$0](https://github.com/$1/issues/$2)")
}
