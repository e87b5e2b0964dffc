package reports

import (
	"fmt"
	"strings"

	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/scenario"
)

// Verify tells whether the report shows conformance to a suite. It takes nothing of the suite on the report's word.
func (s Saved) Verify(suite []*scenario.Scenario) (text string, isProof bool) {
	objections := s.objections(suite)
	if len(objections) == 0 {
		return fmt.Sprintf("Conformant: %s passed all %d core scenarios of the fixtures %s.\n", oneLine(s.heading()), s.Core.Total, ShortDigest(s.FixturesDigest)), true
	}
	text = fmt.Sprintf("The report of %s does not show conformance:\n", oneLine(s.heading()))
	for _, objection := range objections {
		text += "  - " + oneLine(objection) + "\n"
	}
	return text, false
}

func (s Saved) objections(suite []*scenario.Scenario) []string {
	var objections []string
	if s.Conformance != Conformant {
		objections = append(objections, "its result is "+s.verdict())
	}
	if strings.HasSuffix(s.SuiteVersion, "dirty") {
		objections = append(objections, fmt.Sprintf("it comes from wfconform %s, which was built with uncommitted changes", s.SuiteVersion))
	}
	if digest := FixturesDigest(suite); s.FixturesDigest != digest {
		return append(objections, fmt.Sprintf("it ran the fixtures %s, of wfconform %s, and this wfconform has %s",
			ShortDigest(s.FixturesDigest), s.SuiteVersion, ShortDigest(digest)))
	}
	if len(objections) > 0 {
		return objections
	}
	for _, wanted := range suite {
		entry, _ := s.find(wanted.ID)
		if wanted.Core() && (entry.Digest != Digest(wanted.Source) || entry.Outcome != judge.Passed || len(entry.playsThat(judge.Passed)) == 0) {
			objections = append(objections, "it shows no pass of the core scenario "+wanted.ID)
		}
	}
	return objections
}
