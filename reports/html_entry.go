package reports

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/scenario/rules"
	"github.com/wfconform/wfconform/reports/internal/timeline"
)

// pageEntry is a scenario on the page.
type pageEntry struct {
	Scenario
	Section, Area string
	// FeatureNames is "core" or "added" for such a scenario.
	FeatureNames []string
	Cited        []rules.Rule
	// Case is nil where there is nothing to explain, or no evidence to do it with. Unreadable then says why not.
	Case       *pageCase
	Unreadable error
}

// pageCase is the evidence of the play that gave a verdict.
type pageCase struct {
	Scenario *scenario.Scenario
	Trees    []treePair
	Chart    *timeline.Chart
	// Epoch relates the chart to the times in the logs.
	Epoch time.Time
	// Story is the timeline in words.
	Story  string
	Logs   []excerpt
	Source excerpt
}

func newEntry(s Scenario, list rules.List, evidence Evidence, logRoom int) pageEntry {
	entry := pageEntry{Scenario: s, Section: s.section(), Area: s.area(), FeatureNames: s.Features}
	if s.Added {
		entry.FeatureNames = []string{"added"}
	} else if s.Core {
		entry.FeatureNames = []string{"core"}
	}
	for _, id := range s.Rules {
		rule, _ := list.Find(id)
		rule.ID, rule.Text = id, cmp.Or(rule.Text, "This version of the suite has no such rule.")
		entry.Cited = append(entry.Cited, rule)
	}
	if s.needsEvidence() {
		entry.Case, entry.Unreadable = newCase(s, evidence, logRoom)
	}
	return entry
}

func (s Scenario) needsEvidence() bool {
	return len(s.Plays) > 0 && (s.Outcome == judge.Failed || s.Outcome == judge.Inconclusive)
}

// decisivePlay finds the play that gave the verdict, by what the scenario's entry took from it.
func (s Scenario) decisivePlay() Play {
	for _, play := range s.Plays {
		if play.Outcome == s.Outcome && play.Reason == s.Reason && play.DurationSeconds == s.DurationSeconds {
			return play
		}
	}
	return s.Plays[len(s.Plays)-1]
}

func newCase(s Scenario, evidence Evidence, logRoom int) (*pageCase, error) {
	play := s.decisivePlay()
	if evidence[s.Source] == nil || evidence[play.History] == nil {
		return nil, errors.New("it was not kept with the report")
	}
	source, err := scenario.Parse(s.ID, s.Source, evidence[s.Source])
	if err != nil {
		return nil, err
	}
	h, err := history.Read(bytes.NewReader(evidence[play.History]))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", play.History, err)
	}
	var story strings.Builder
	for _, entry := range replay.Timeline(h) {
		fmt.Fprintln(&story, entry)
	}
	return &pageCase{
		Scenario: source, Epoch: h.Epoch, Trees: treePairs(source, h, s.Findings), Chart: timeline.Draw(source, h, s.Findings),
		Story:  excerptOf(play.History, []byte(story.String()), mostStoryBytes).Text,
		Source: excerptOf(s.Source, evidence[s.Source], mostSourceBytes), Logs: logExcerpts(play.Logs, evidence, replay.Final(h), logRoom),
	}, nil
}

// ListedPlays leaves out the passes, and then the later plays, where a sweep or many repeats made too many to read.
func (e pageEntry) ListedPlays() []Play {
	const most = 12
	plays := slices.DeleteFunc(slices.Clone(e.Plays), func(play Play) bool { return len(e.Plays) > most && play.Outcome == judge.Passed })
	return plays[:min(len(plays), most)]
}

// Drawn reports that the evidence on the page is that of this play, among several.
func (e pageEntry) Drawn(play Play) bool {
	return e.Case != nil && len(e.Plays) > 1 && play.History == e.decisivePlay().History
}

// Broke lists the findings that count against the engine, and Noticed the others.
func (e pageEntry) Broke() []judge.Finding {
	return slices.DeleteFunc(slices.Clone(e.Findings), func(f judge.Finding) bool { return !f.Blames() })
}

func (e pageEntry) Noticed() []judge.Finding {
	return slices.DeleteFunc(slices.Clone(e.Findings), judge.Finding.Blames)
}
