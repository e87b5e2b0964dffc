package reports

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"strings"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/judge"
)

const (
	badgeLayout = `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="20" role="img" font-family="Verdana,DejaVu Sans,sans-serif" font-size="11">
  <title>%s</title>
%s</svg>
`
	badgePart = `  <rect x="%d" width="%d" height="20" fill="%s"/>
  <text x="%d" y="14" textLength="%d" fill="#fff">%s</text>
`
)

// badge shows the fixtures, and the answer to each question.
func (r *Report) badge() ([]byte, error) {
	const padding = 6
	var parts strings.Builder
	left := 0
	add := func(text, colour string) {
		width := len(text) * 13 / 2
		fmt.Fprintf(&parts, badgePart, left, width+2*padding, colour, left+padding, width, xmlText(text))
		left += width + 2*padding
	}
	colours := map[judge.Outcome]string{judge.Passed: "#1a7f37", judge.Failed: "#cf222e", judge.Inconclusive: "#9a6700"}
	defects := r.DefectCount()
	if r.Defects.Total > 0 {
		gravest, _, _ := strings.Cut(r.Defects.Harms(), ",")
		defects += ", worst: " + gravest
	}
	add("wfconform "+format.ShortDigest(r.FixturesDigest), "#444")
	add(r.compatibility(), cmp.Or(colours[r.isCompatible().Tone], "#6e7781"))
	add(defects, cmp.Or(colours[r.isRight().Tone], "#57606a"))
	return fmt.Appendf(nil, badgeLayout, left, xmlText(r.Heading()+": "+r.verdict()), parts.String()), nil
}

func xmlText(text string) string {
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(text)) // A Builder takes every write.
	return escaped.String()
}
