package reports

import (
	"encoding/base64"
	"html/template"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/scenario/rules"
)

// knownFailure is the section of the failures that the target lists. The others are named after their outcomes.
const knownFailure = "known"

// page is what the templates see.
type page struct {
	*Report
	// Sections leaves out the outcomes that no scenario has.
	Sections            []*pageSection
	Areas, FeatureNames []string
}

// pageSection is the scenarios of one outcome.
type pageSection struct {
	Key, Title string
	Entries    []pageEntry
	// Before counts the scenarios of the sections above.
	Before int
}

func newPage(r *Report, evidence Evidence) (*page, error) {
	list, err := rules.BuiltIn()
	if err != nil {
		return nil, err
	}
	p := &page{Report: r}
	areas, features := map[string]bool{}, map[string]bool{}
	logRoom := min(mostLogBytesOfScenario, mostLogBytesOfPage/max(r.Count(Scenario.needsEvidence), 1))
	listed := 0
	for _, section := range []*pageSection{
		{Key: string(judge.Failed), Title: "Failed"}, {Key: string(judge.Inconclusive), Title: "Inconclusive"},
		{Key: knownFailure, Title: "Failed as expected"}, {Key: string(judge.Skipped), Title: "Skipped"},
		{Key: string(judge.Unsupported), Title: "Unsupported"}, {Key: string(judge.Passed), Title: "Passed"},
	} {
		for _, s := range r.Scenarios {
			if s.section() == section.Key {
				entry := newEntry(s, list, evidence, logRoom)
				section.Entries, areas[entry.Area] = append(section.Entries, entry), true
				for _, feature := range entry.FeatureNames {
					features[feature] = true
				}
			}
		}
		if len(section.Entries) > 0 {
			section.Before, listed = listed, listed+len(section.Entries)
			p.Sections = append(p.Sections, section)
		}
	}
	delete(areas, "")
	p.Areas, p.FeatureNames = slices.Sorted(maps.Keys(areas)), slices.Sorted(maps.Keys(features))
	return p, nil
}

func (s Scenario) section() string {
	if s.Expected {
		return knownFailure
	}
	return string(s.Outcome)
}

// Unfolded reports so few unexpected failures that the page may start with them open.
func (s *pageSection) Unfolded() bool { return s.Key == string(judge.Failed) && len(s.Entries) <= 3 }

func (p *page) Notes() []string   { return p.notes() }
func (p *page) Facts() [][]string { return p.facts() }

// pagePart is the result of core, of a feature or of the added scenarios, and the outcome whose sign it takes.
type pagePart struct {
	Result
	Tone judge.Outcome
}

func (p *page) Parts() []pagePart {
	var parts []pagePart
	for _, part := range p.parts() {
		parts = append(parts, pagePart{part, tone(part.Conformance, part.Failed)})
	}
	return parts
}

func (p *page) ConformantFeatures() int {
	return len(slices.DeleteFunc(slices.Clone(p.Features), func(feature Result) bool { return feature.Conformance != Conformant }))
}

func (p *page) Badge() (template.URL, error) {
	badge, err := p.badge()
	return template.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(badge)), err
}

// Verdict is the run's standing as a headline.
func (p *page) Verdict() string { return capitalised(p.Headline()) }

// Tone is the outcome or section whose colour and sign the headline takes. It is a pass only with no defect.
func (p *page) Tone() string {
	unexpected := p.Count(Scenario.Unexpected)
	switch {
	case unexpected > 0:
		return string(judge.Failed)
	case p.Conformance == Conformant && p.Defects.Total > 0:
		return knownFailure
	}
	return string(tone(p.Conformance, 0))
}

func (p *page) Answers() []answer { return p.answers() }

func tone(standing Conformance, failures int) judge.Outcome {
	switch {
	case standing == Conformant:
		return judge.Passed
	case standing == NotConformant, failures > 0:
		return judge.Failed
	case standing == Partial:
		return judge.Inconclusive
	case standing == NotClaimed:
		return judge.Unsupported
	}
	return judge.Skipped
}

func (p *page) Duration() time.Duration {
	duration := time.Duration(p.DurationSeconds * float64(time.Second))
	if duration < time.Minute {
		return duration.Round(100 * time.Millisecond)
	}
	return duration.Round(time.Second)
}

func capitalised(text string) string {
	for i := range text {
		if i > 0 {
			return strings.ToUpper(text[:i]) + text[i:]
		}
	}
	return strings.ToUpper(text)
}
