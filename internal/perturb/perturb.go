// Package perturb tests the judge as mutants test the engine. It makes each expectation of a
// scenario false in turn, and judges a history that the scenario passed again.
package perturb

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/scenario"
)

// Fate is what became of a perturbation.
type Fate string

// The fates. All but the last keep a run from exiting with 0.
const (
	Failed       Fate = "failed"
	Inconclusive Fate = "inconclusive"
	Refused      Fate = "refused"
	Survived     Fate = "survived"
)

// Trial is one perturbation and its fate.
type Trial struct {
	// Kind is the sort of change, such as "order: swapped", and Change says which was made where.
	Kind, Change string
	Fate         Fate
}

// Try makes every perturbation of a scenario whose first document is the Scenario. The history must pass it.
func Try(s *scenario.Scenario, h *history.History) ([]Trial, error) {
	documents, err := format.Parse(s.ID, s.Source)
	if err != nil {
		return nil, err
	}
	_, manifests, _ := bytes.Cut(s.Source, []byte("\n---\n"))
	b := &bench{id: s.ID, history: h, state: replay.Final(h), head: plain(documents[0]).(mapping), manifests: manifests}
	unchanged, err := scenario.ParseStrictly(s.ID, s.ID, b.source())
	if err != nil {
		return nil, err
	}
	if b.unchanged = judge.Judge(unchanged, h, judge.Options{}); b.unchanged.Outcome != judge.Passed {
		return nil, fmt.Errorf("%s is %s as it stands: %s%v", s.ID, b.unchanged.Outcome, b.unchanged.Reason, b.unchanged.Findings)
	}
	b.premise()
	b.expectations(place{mapping: b.head, key: "expect", path: "expect"}, history.MainWorkflow)
	return b.trials, b.err
}

// bench holds a scenario's first document as data, to be changed in one place at a time.
type bench struct {
	id        string
	history   *history.History
	state     *replay.State
	head      mapping
	manifests []byte
	unchanged judge.Verdict

	trials []Trial
	err    error
}

func (b *bench) source() []byte {
	head, _ := json.Marshal(b.head) // It holds only text, lists and mappings.
	return slices.Concat([]byte("---\n"), head, []byte("\n---\n"), b.manifests)
}

// try puts a value in a place, judges, and puts the old one back.
func (b *bench) try(kind string, at place, value any) {
	old := at.value()
	at.set(value)
	defer at.set(old)
	b.trials = append(b.trials, Trial{Kind: kind, Change: fmt.Sprintf("%s: %v", at.path, value), Fate: b.fate(at)})
}

func (b *bench) fate(at place) Fate {
	source := b.source()
	s, err := scenario.Parse(b.id, b.id, source)
	if err != nil {
		// The perturbation would test the reader, not the judge.
		b.err = err
		return Refused
	}
	verdict := judge.Judge(s, b.history, judge.Options{})
	switch {
	case verdict.Outcome == judge.Failed, at.advisory && len(verdict.Findings) > len(b.unchanged.Findings):
		return Failed
	case verdict.Outcome != judge.Passed:
		return Inconclusive
	}
	if _, err := scenario.ParseStrictly(b.id, b.id, source); err != nil {
		return Refused
	}
	return Survived
}
