package reports

import (
	"cmp"
	"encoding/base64"
	"html/template"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/scenario/rules"
)

// The sections of the news, and of the failures that the target lists. The others are named after their outcomes.
const newFailure, notJudged, knownFailure = "new", "not-judged", "known"

// mostLeading rows leave room for the result on the first screen.
const mostLeading = 4

// page is what the templates see.
type page struct {
	*Report
	// Sections leaves out the outcomes that no scenario has.
	Sections            []*pageSection
	Areas, FeatureNames []string
	// Listed counts the missing scenarios too.
	Listed int
}

// pageSection is the scenarios of one outcome.
type pageSection struct {
	Key, Tone, Title string
	Entries          []pageEntry
	// Before counts the scenarios of the sections above.
	Before int
	// Unfolded reports so few urgent failures that the page starts with them open.
	Unfolded bool
}

func newPage(r *Report, evidence Evidence) (*page, error) {
	list, err := rules.BuiltIn()
	if err != nil {
		return nil, err
	}
	p := &page{Report: r}
	areas, features := map[string]bool{}, map[string]bool{}
	logRoom := min(mostLogBytesOfScenario, mostLogBytesOfPage/max(r.Count(Scenario.needsEvidence), 1))
	for _, section := range []*pageSection{
		{Key: newFailure, Tone: string(judge.Failed), Title: "Newly failed"}, {Key: notJudged, Tone: string(judge.Inconclusive), Title: "No longer judged"},
		{Key: string(judge.Failed), Title: "Failed"}, {Key: string(judge.Inconclusive), Title: "Inconclusive"},
		{Key: knownFailure, Title: "Failed as expected"}, {Key: string(judge.Skipped), Title: "Skipped"}, {Key: string(judge.Unsupported), Title: "Unsupported"},
		{Key: string(Fixed), Tone: string(judge.Passed), Title: "Fixed"}, {Key: string(judge.Passed), Title: "Passed"},
	} {
		section.Tone = cmp.Or(section.Tone, section.Key)
		for _, s := range r.byUrgency(func(s Scenario) bool { return s.section() == section.Key }) {
			entry := newEntry(s, list, evidence, logRoom)
			section.Entries, areas[entry.Area] = append(section.Entries, entry), true
			for _, feature := range entry.FeatureNames {
				features[feature] = true
			}
		}
		if section.Key == string(judge.Failed) && r.HasEarlier() {
			section.Title = "Failed as before"
		}
		isUrgent := section.Key == newFailure || section.Key == string(judge.Failed) && !r.HasEarlier()
		section.Unfolded = isUrgent && len(section.Entries) <= 3
		if len(section.Entries) > 0 {
			section.Before, p.Listed = p.Listed, p.Listed+len(section.Entries)
			p.Sections = append(p.Sections, section)
		}
	}
	delete(areas, "")
	p.Areas, p.FeatureNames = slices.Sorted(maps.Keys(areas)), slices.Sorted(maps.Keys(features))
	return p, nil
}

func (s Scenario) section() string {
	switch {
	case s.News.Is(New):
		return newFailure
	case s.News.Is(NotJudged):
		return notJudged
	case s.News.Is(Fixed):
		return string(Fixed)
	}
	return s.Sign()
}

// Sign is the class of the scenario's colour and symbol on a page.
func (s Scenario) Sign() string {
	if s.Expected {
		return knownFailure
	}
	return string(s.Outcome)
}

func (p *page) Leading() []Scenario {
	leading := p.leading()
	return leading[:min(len(leading), mostLeading)]
}

func (p *page) MoreLeading() int { return max(len(p.leading())-mostLeading, 0) }
func (p *page) Besides() string  { return p.newsBesides() }

// NewsTone is a pass only if nothing fails at all.
func (p *page) NewsTone() string {
	switch {
	case p.Count(marked(New)) > 0:
		return string(judge.Failed)
	case len(p.leading()) > 0 || p.Aborted != "":
		return string(judge.Inconclusive)
	case p.Count(having(judge.Failed)) > 0:
		return knownFailure
	}
	return string(judge.Passed)
}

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
