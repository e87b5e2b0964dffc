package reports

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"strings"

	"github.com/wfconform/wfconform/internal/digest"
)

const badgeLayout = `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="20" role="img">
  <title>%[2]s</title>
  <rect width="%[3]d" height="20" fill="#444"/>
  <rect x="%[3]d" width="%[4]d" height="20" fill="%[5]s"/>
  <g fill="#fff" font-family="Verdana,DejaVu Sans,sans-serif" font-size="11">
    <text x="6" y="14" textLength="%[6]d">%[7]s</text>
    <text x="%[8]d" y="14" textLength="%[9]d">%[10]s</text>
  </g>
</svg>
`

// badge shows the result for core, and the fixtures that it is a result of.
func (r *Report) badge() ([]byte, error) {
	const padding = 6
	width := func(text string) int { return len(text) * 13 / 2 }
	label, result := "wfconform "+digest.Short(r.FixturesDigest), "core: "+r.Core.String()
	colour := cmp.Or(map[Conformance]string{Conformant: "#1a7f37", NotConformant: "#cf222e", Partial: "#9a6700"}[r.Conformance], "#6e7781")
	left, right := width(label)+2*padding, width(result)+2*padding
	return fmt.Appendf(nil, badgeLayout, left+right, xmlText(r.Heading()+": "+r.verdict()), left, right, colour,
		width(label), xmlText(label), left+padding, width(result), xmlText(result)), nil
}

func xmlText(text string) string {
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(text)) // A Builder takes every write.
	return escaped.String()
}
