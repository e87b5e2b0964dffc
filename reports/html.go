package reports

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"html/template"
	"net/url"
	"strings"
	"sync"

	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/reports/terminal"
)

// HTMLFile is the report as a page, which needs no other file.
const HTMLFile = "index.html"

var (
	//go:embed html/*.tmpl
	pageTemplates embed.FS
	//go:embed html/page.css
	pageStyle string
	//go:embed html/page.js
	pageScript string
)

// Style is the style sheet of a report's page, for other pages that should look like it, and the content security policy of one with no script.
func Style(more string) (sheet template.CSS, policy string) {
	text := strings.ReplaceAll(pageStyle+more, "\r", "")
	return template.CSS(text), "default-src 'none'; img-src data:; base-uri 'none'; style-src " + sourceHash(text)
}

// PageTemplate starts the templates of a page that looks like a report's, with further rules of style, and a script or "".
// It has the templates head, symbols, sign, prose and issue.
func PageTemplate(moreStyle, script string) *template.Template {
	style, policy := Style(moreStyle)
	// A browser hashes the text with its line ends made plain, however the checkout saved them.
	if script = strings.ReplaceAll(script, "\r", ""); script != "" {
		policy += "; script-src " + sourceHash(script)
	}
	return template.Must(template.New("").Funcs(template.FuncMap{
		"style":  func() template.CSS { return style },
		"script": func() template.JS { return template.JS(script) },
		"policy": func() string { return policy },
		"join":   strings.Join, "phrases": phrases, "fileLink": fileLink, "issueLink": issueLink,
	}).ParseFS(pageTemplates, "html/shared.tmpl", "html/symbols.tmpl"))
}

// RenderPage executes one of a page's templates.
func RenderPage(templates *template.Template, name string, view any) ([]byte, error) {
	var text strings.Builder
	if err := templates.ExecuteTemplate(&text, name, view); err != nil {
		return nil, err
	}
	// A browser, like a terminal, hides some characters, and lets others reorder the text around them.
	return []byte(terminal.Safe(strings.ReplaceAll(text.String(), "\r\n", "\n"))), nil
}

// FilterScript is the script of a report's page, for another with the same filters, sections and rows.
func FilterScript() string { return pageScript }

var pageTemplate = sync.OnceValue(func() *template.Template {
	funcs := template.FuncMap{"clock": replay.Clock, "split": strings.Split, "splitAfter": strings.SplitAfter}
	return template.Must(PageTemplate("", pageScript).Funcs(funcs).ParseFS(pageTemplates, "html/*.tmpl"))
})

func sourceHash(source string) string {
	sum := sha256.Sum256([]byte(source))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

// html renders the page. Where evidence is missing or unreadable, it shows what the report alone says.
func (r *Report) html(evidence Evidence) ([]byte, error) {
	view, err := newPage(r, evidence)
	if err != nil {
		return nil, err
	}
	return RenderPage(pageTemplate(), "page.tmpl", view)
}

// phrase is a run of prose, or of the code between two backticks.
type phrase struct {
	Text string
	Code bool
}

func phrases(text string) []phrase {
	parts := strings.Split(text, "`")
	if len(parts)%2 == 0 {
		return []phrase{{Text: text}}
	}
	all := make([]phrase, len(parts))
	for i, part := range parts {
		all[i] = phrase{part, i%2 == 1}
	}
	return all
}

// fileLink is the address of a file beside the page. No name can make it that of another host or scheme.
func fileLink(name string) string { return "./" + (&url.URL{Path: name}).EscapedPath() }

// issueLink is the address of a bug report that is given as a URL or as owner/repository#number, else "".
func issueLink(issue string) string {
	if strings.HasPrefix(issue, "https://") {
		return issue
	}
	if repository, number, isShort := strings.Cut(issue, "#"); isShort && strings.Count(repository, "/") == 1 {
		return (&url.URL{Scheme: "https", Host: "github.com", Path: "/" + repository + "/issues/" + number}).String()
	}
	return ""
}
