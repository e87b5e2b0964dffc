// Package site turns a folder of published reports into static pages: each engine's releases against its defects, and a page for each of those.
//
//	index.html                      the engines
//	ENGINE/index.html               releases against defects
//	ENGINE/VERSION/defects.html     a release, beside its report
//	ENGINE/defects/SCENARIO.html    a defect, beside its workflow as SCENARIO.yaml
package site

import (
	"embed"
	"errors"
	"fmt"
	"html/template"
	"net/url"
	"path"
	"path/filepath"
	"strings"
	"sync"

	"github.com/dustin/go-humanize/english"

	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/scenario/rules"
	"github.com/wfconform/wfconform/reports"
	"github.com/wfconform/wfconform/reports/internal/owned"
)

const (
	defectsDir  = "defects"
	releasePage = "defects.html"
)

var (
	//go:embed html/*.tmpl
	templateFiles embed.FS
	//go:embed html/site.css
	style string
	//go:embed html/site.js
	script string
)

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(reports.PageTemplate(style, script).Funcs(template.FuncMap{
		"plural": func(count int, noun string) string { return english.Plural(count, noun, "") },
		"words":  func(text string) []string { return strings.SplitAfter(text, " ") },
		"kind":   kindOf,
	}).ParseFS(templateFiles, "html/*.tmpl"))
})

// page is what a template sees. Each of Engine, Release and Defect is set on the pages that are about one.
type page struct {
	path    string
	Title   string
	Engines []*engine
	Engine  *engine
	Release *release
	Defect  *defect
}

// To is the address, from this page, of a path in the site. No name can make it that of another host or scheme.
func (p page) To(parts ...string) string {
	return "./" + strings.Repeat("../", strings.Count(p.path, "/")) + (&url.URL{Path: path.Join(parts...)}).EscapedPath()
}

// Build writes the site of the reports in a folder, in place of an earlier one. suite has the built-in scenarios.
// It goes on past a report that it cannot use, or a file of the user's that is in the way, and says what it left out.
func Build(dir string, suite []*scenario.Scenario) (leftOut []string, err error) {
	list, err := rules.BuiltIn()
	if err != nil {
		return nil, err
	}
	engines, leftOut := readEngines(dir)
	if len(engines) == 0 {
		return leftOut, fmt.Errorf("there is no published report in %s: `wfconform publish RUN FOLDER` adds one", dir)
	}
	files := owned.Files{}
	add := func(name string, p page) {
		text, renderErr := reports.RenderPage(templates(), name, p)
		files[p.path], err = text, errors.Join(err, renderErr)
	}
	for _, e := range engines {
		e.findDefects(suite, list)
		add("engine", page{path: e.Page(), Title: "Defects of " + e.Name, Engine: e})
		for _, r := range e.Releases {
			add("release", page{path: r.Page(), Title: "Defects of " + e.Name + " " + r.Version(), Engine: e, Release: r})
		}
		for _, d := range e.Defects {
			add("defect", page{path: d.Page(), Title: d.ID + ", a defect of " + e.Name, Engine: e, Defect: d})
			for _, file := range d.Recipe.Files {
				files[d.Beside(file.Name)] = []byte(file.Text)
			}
		}
	}
	if add("home", page{path: reports.HTMLFile, Title: "Published results", Engines: engines}); err != nil {
		return leftOut, err
	}
	inTheWay, err := owned.InTheWay(dir, files)
	for _, name := range inTheWay {
		leftOut = append(leftOut, filepath.Join(dir, name)+" is not from wfconform, so it stays in place of the site's own.")
	}
	return leftOut, errors.Join(err, owned.Sync(dir, files, "*/"+reports.HTMLFile, "*/"+defectsDir, "*/*/"+releasePage))
}

// About is the page as one of an engine sees it, for a part that both show.
func (p page) About(e *engine) page {
	p.Engine = e
	return p
}
