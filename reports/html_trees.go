package reports

import (
	"fmt"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/scenario/tree"
)

// mostTreeRows is where a large tree starts to leave out rows that show no difference. Twice as many end it.
const mostTreeRows = 60

// treePair is an expected tree beside the actual one.
type treePair struct {
	Alias string
	// Mark names the moment, unless it is the end.
	Mark string
	// Stated reports that the scenario expects a tree at all.
	Stated bool
	Rows   []treeRow
	// Differing counts the rows with a difference, and LeftOut those that are not shown.
	Differing, LeftOut int
}

type treeRow struct {
	Expected, Actual treeCell
	Differences      []tree.Difference
}

// treeCell is one side of a row. Its Line may be nil.
type treeCell struct {
	*tree.Line
	differences []tree.Difference
}

func (c treeCell) Has(difference tree.Difference) bool {
	return slices.Contains(c.differences, difference)
}

// treePairs has each tree at a mark that was not as expected, then each Workflow's last.
func treePairs(s *scenario.Scenario, h *history.History, findings []judge.Finding) []treePair {
	var pairs []treePair
	state := replay.NewState(h.Header)
	for _, event := range h.Events {
		state.Apply(event)
		if event.Mark == nil {
			continue
		}
		check := fmt.Sprintf("at/%s/tree", event.Mark.Name)
		if snapshot := s.Expect.At[event.Mark.Name]; slices.ContainsFunc(findings, func(f judge.Finding) bool { return f.Check == check }) {
			pairs = append(pairs, newTreePair(state, snapshot.Alias(), event.Mark.Name, snapshot.Tree))
		}
	}
	for _, alias := range s.Aliases() {
		pairs = append(pairs, newTreePair(state, alias, "", s.Expect.Of(alias).Tree))
	}
	return slices.DeleteFunc(pairs, func(pair treePair) bool { return len(pair.Rows) == 0 })
}

func newTreePair(state *replay.State, alias, mark string, expected *scenario.Tree) treePair {
	pair := treePair{Alias: alias, Mark: mark, Stated: expected != nil}
	workflow := state.Workflow(alias)
	if workflow == nil {
		workflow = &replay.Workflow{}
	}
	var rows []tree.Row
	if pair.Stated {
		rows = expected.Align(workflow)
	} else {
		for _, line := range tree.Of(workflow) {
			rows = append(rows, tree.Row{Actual: line})
		}
	}
	for _, row := range rows {
		room := mostTreeRows
		if len(row.Differences) > 0 {
			pair.Differing, room = pair.Differing+1, 2*room
		}
		if len(pair.Rows) >= room {
			pair.LeftOut++
			continue
		}
		pair.Rows = append(pair.Rows, treeRow{treeCell{row.Expected, row.Differences}, treeCell{row.Actual, row.Differences}, row.Differences})
	}
	return pair
}

// Note names the row's differences.
func (r treeRow) Note() string {
	words := make([]string, len(r.Differences))
	for i, difference := range r.Differences {
		words[i] = string(difference)
	}
	return strings.Join(words, ", ")
}
