package exploration

import (
	_ "embed"
	"html/template"
	"strings"

	"github.com/wfconform/wfconform/reports"
	"github.com/wfconform/wfconform/reports/terminal"
)

var (
	//go:embed page.tmpl
	pageTemplate string
	//go:embed page.css
	pageStyle string
)

type pageView struct {
	*Report
	Style    template.CSS
	Policy   string
	Tone     string
	Sections []section
}

type section struct {
	Title, Tone string
	Findings    []Finding
}

func (r *Report) page() ([]byte, error) {
	view := pageView{Report: r, Tone: "passed", Sections: []section{
		{"New", "failed", r.Findings[:r.New]}, {"Known", "known", r.Findings[r.New:]}, {"Unsteady, gone or not played", "inconclusive", r.Others},
	}}
	if view.Style, view.Policy = reports.Style(pageStyle); r.New > 0 {
		view.Tone = "failed"
	} else if r.NoAnswer() != "" {
		view.Tone = "inconclusive"
	}
	var text strings.Builder
	if err := template.Must(template.New("").Parse(pageTemplate)).Execute(&text, view); err != nil {
		return nil, err
	}
	return []byte(terminal.Safe(strings.ReplaceAll(text.String(), "\r\n", "\n"))), nil
}
