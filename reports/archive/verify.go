package archive

import (
	"fmt"
	"strings"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/reports"
	"github.com/wfconform/wfconform/reports/terminal"
)

// Verify tells whether the report shows conformance to a suite that is sorted for the report's line. It takes nothing of the suite on the report's word.
func Verify(s reports.Saved, suite []*scenario.Scenario) (text string, isProof bool) {
	objections := objections(s, suite)
	if len(objections) == 0 {
		return terminal.OneLine(fmt.Sprintf("%s is %s. It passed all %d core scenarios of the fixtures %s.",
			s.Heading(), s.Headline(), s.Core.Total, format.ShortDigest(s.FixturesDigest))) + "\n", true
	}
	text = fmt.Sprintf("The report of %s does not show conformance:\n", terminal.OneLine(s.Heading()))
	for _, objection := range objections {
		text += "  - " + terminal.OneLine(objection) + "\n"
	}
	return text, false
}

func objections(s reports.Saved, suite []*scenario.Scenario) []string {
	var objections []string
	if s.Conformance != reports.Conformant {
		objections = append(objections, strings.TrimSuffix(fmt.Sprintf("its result is %s: %s", s.Conformance, s.ConformanceReason), ": "))
	}
	if strings.HasSuffix(s.SuiteVersion, "dirty") {
		objections = append(objections, fmt.Sprintf("it comes from wfconform %s, which was built with uncommitted changes", s.SuiteVersion))
	}
	if own := scenario.SuiteDigest(suite); s.FixturesDigest != own {
		return append(objections, fmt.Sprintf("it ran the fixtures %s, of wfconform %s, and this wfconform has %s",
			format.ShortDigest(s.FixturesDigest), s.SuiteVersion, format.ShortDigest(own)))
	}
	if len(objections) > 0 {
		return objections
	}
	for _, wanted := range suite {
		entry, _ := find(s.Report, wanted.ID)
		if wanted.Core() && (entry.Digest != format.Digest(wanted.Source) || entry.Outcome != judge.Passed || len(entry.PlaysThat(judge.Passed)) == 0) {
			objections = append(objections, "it shows no pass of the core scenario "+wanted.ID)
		}
	}
	return objections
}
