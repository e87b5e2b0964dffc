package check

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/internal/check"
	"github.com/wfconform/wfconform/internal/defect"
	"github.com/wfconform/wfconform/internal/run"
)

// report is the command's answer, and its JSON.
type report struct {
	SchemaVersion int    `json:"schemaVersion"`
	Engine        string `json:"engine"`
	// Against is the engine that the upgrade leaves, and Played says that both really ran.
	Against   string         `json:"against,omitempty"`
	Played    bool           `json:"played"`
	Caveats   []string       `json:"caveats,omitempty"`
	Counts    map[status]int `json:"counts"`
	Workflows []*row         `json:"workflows"`
}

type status string

// A row has the first of these that applies.
const (
	noAnswer status = "no answer"
	// affected can step on a defect or, with two engines or versions, on one that the upgrade brings.
	affected status = "affected"
	partial  status = "partly checked"
	clean    status = "clean"
)

type change string

const (
	brings change = "brings"
	keeps  change = "keeps"
	fixes  change = "fixes"
)

type row struct {
	File   string `json:"file"`
	Line   int    `json:"line,omitempty"`
	Kind   string `json:"kind,omitempty"`
	Name   string `json:"name,omitempty"`
	Status status `json:"status"`
	Reason string `json:"reason,omitempty"`
	Paths  int    `json:"paths"`
	// Plays counts the paths that both engines played.
	Plays       int           `json:"plays,omitempty"`
	Defects     []*warning    `json:"defects"`
	Differences []*difference `json:"differences,omitempty"`
	// Unwalked says why the answer is partial.
	Unwalked []string `json:"unwalked,omitempty"`
	StandIns []string `json:"standIns,omitempty"`

	result *check.Result
}

// droppedField stands in a warning for the id of a defect.
const droppedField = "dropped-field"

type warning struct {
	ID     string `json:"id"`
	Rule   string `json:"rule,omitempty"`
	Change change `json:"change,omitempty"`
	Does   string `json:"does"`
	// FalseSuccess says that the defect's scenario ends as Succeeded, and should not.
	FalseSuccess bool     `json:"falseSuccess,omitempty"`
	Path         string   `json:"path,omitempty"`
	At           []string `json:"at,omitempty"`
	FixedIn      []string `json:"fixedIn,omitempty"`
	Issue        string   `json:"issue,omitempty"`
	// General says that any workflow can step on it, so that it counts for none.
	General bool `json:"general,omitempty"`
	// Scenario is its file, or NoScenario says why there is none.
	Scenario   string `json:"scenario,omitempty"`
	NoScenario string `json:"noScenario,omitempty"`

	hit *check.Hit
}

type difference struct {
	Change change `json:"change"`
	// Engine is the one that goes wrong.
	Engine   string `json:"engine"`
	Kind     string `json:"kind"`
	Got      string `json:"got"`
	Expected string `json:"expected"`
	Path     string `json:"path"`
	// Failed counts its failures in three more plays, and BothFail says that the other engine fails the scenario in another way.
	Failed   int    `json:"failed"`
	BothFail bool   `json:"bothFail,omitempty"`
	Scenario string `json:"scenario"`

	// order is that of its path in the walk, which takes the plainest first.
	order int
}

func newReport(sides sides, results []*check.Result) *report {
	r := &report{SchemaVersion: 1, Engine: sides[0].name()}
	for i, each := range sides {
		if i > 0 {
			r.Against = each.name()
		}
		if each.release == nil {
			r.Caveats = append(r.Caveats, "the defects of "+each.name()+" are not listed, so only the plays count")
		} else if each.release.Caveat != "" {
			r.Caveats = append(r.Caveats, each.release.Caveat)
		}
	}
	r.Caveats = slices.Compact(r.Caveats)
	for _, result := range results {
		r.Workflows = append(r.Workflows, newRow(sides, result))
	}
	return r
}

var succeedsFalsely = regexp.MustCompile(`^\[(workflows/\w+/)?phase\] .* is Succeeded, not`)

func newRow(sides sides, result *check.Result) *row {
	w := &row{
		File: result.Position.File, Line: result.Position.Line, Kind: result.Kind, Name: result.Name,
		Paths: len(result.Routes), Unwalked: result.Gaps, StandIns: result.Notes, Defects: []*warning{}, result: result,
	}
	if result.Err != nil {
		w.Reason = result.Err.Error()
	}
	for _, hit := range result.Hits {
		having, change := sides.having(func(release *defect.Release) bool { return release.Has(hit.Defect) })
		known := having.Failure(hit.Defect)
		w.Defects = append(w.Defects, &warning{
			ID: hit.ID(), Rule: hit.Rule.ID, Change: change, Does: hit.Does, FalseSuccess: slices.ContainsFunc(known.Symptoms, succeedsFalsely.MatchString),
			Path: hit.Route.String(), At: hit.Places, FixedIn: having.Fixes(hit.Defect), Issue: known.Issue, General: hit.IsGeneral, hit: hit,
		})
	}
	if having, change := sides.having(func(release *defect.Release) bool { return !release.Target.Claims("singular-locks") }); having != nil {
		for _, field := range result.DroppedFields() {
			w.Defects = append(w.Defects, &warning{ID: droppedField, Change: change, Does: field.Message + ".", At: []string{field.Position.String()}})
		}
	}
	slices.SortStableFunc(w.Defects, func(a, b *warning) int { return cmp.Compare(a.rank(), b.rank()) })
	return w
}

// rank puts first what an upgrade brings, and within each change what is surest or worst.
func (w *warning) rank() int {
	rank := 2 * slices.Index([]change{"", brings, keeps, fixes}, w.Change)
	if w.FalseSuccess || w.ID == droppedField {
		return rank
	}
	return rank + 1
}

// having returns the first release of which something holds, or nil, and what the upgrade does about it.
func (s sides) having(holds func(*defect.Release) bool) (*defect.Release, change) {
	if slices.ContainsFunc(s, func(each side) bool { return each.release == nil }) {
		return nil, ""
	}
	switch after, before := s[0].release, s[len(s)-1].release; {
	case len(s) == 1 && holds(after):
		return after, ""
	case holds(after) && holds(before):
		return after, keeps
	case holds(after):
		return after, brings
	case holds(before):
		return before, fixes
	}
	return nil, ""
}

// count takes the warnings that are the workflow's own.
func (w *row) count(c change) (n int) {
	for _, each := range w.Defects {
		if each.Change == c && !each.General {
			n++
		}
	}
	return n
}

func (r *report) conclude() {
	r.Counts = map[status]int{noAnswer: 0, affected: 0, partial: 0, clean: 0}
	for _, w := range r.Workflows {
		switch {
		case w.Reason != "":
			w.Status = noAnswer
		case w.count("")+w.count(brings) > 0, slices.ContainsFunc(w.Differences, func(d *difference) bool { return d.Change == brings }):
			w.Status = affected
		case len(w.Unwalked) > 0:
			w.Status = partial
		default:
			w.Status = clean
		}
		r.Counts[w.Status]++
	}
}

func (r *report) exit() error {
	switch {
	case r.Counts[affected] > 0:
		return run.Failed
	case r.Counts[clean] < len(r.Workflows):
		return run.NoAnswer
	}
	return nil
}

func (r *report) saveWarnings(ctx context.Context, folder string, generalToo bool) (err error) {
	for _, w := range r.Workflows {
		for _, each := range w.Defects {
			if each.hit == nil || each.General && !generalToo {
				continue
			}
			if s, unfit := w.result.Scenario(ctx, each.hit); unfit != nil {
				each.NoScenario = unfit.Error()
			} else if each.Scenario, err = save(filepath.Join(folder, "warnings"), s); err != nil {
				return err
			}
		}
	}
	return context.Cause(ctx)
}

func save(folder string, s *scenario.Scenario) (string, error) {
	file := filepath.Join(folder, s.ID+".yaml")
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return "", err
	}
	if err := os.WriteFile(file, s.Source, 0o644); err != nil {
		return "", fmt.Errorf("saving a scenario: %w", err)
	}
	return file, nil
}
