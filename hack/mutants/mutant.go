package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/scenario/rules"
)

// mutant is one plausible fault of the reference engine.
type mutant struct {
	Fault string `json:"fault"`
	// Rule is the id of the rule that the fault breaks.
	Rule string `json:"rule"`
	// Scenarios are the ids of those that must each catch it. With none, any one will do.
	Scenarios []string `json:"scenarios"`
	// Embedded marks a fault that the simulated cluster cannot show.
	Embedded bool   `json:"embedded"`
	Edits    []edit `json:"edits"`

	// id is <area>/<name>.
	id string
	// strict is set if the rule is advisory, as only strict judging could then fail a scenario.
	strict bool
}

// loadMutants reads <area>/<name>.yaml in a folder, and reports all problems at once.
func loadMutants(folder string, list rules.List, scenarios []*scenario.Scenario) ([]mutant, error) {
	files, err := filepath.Glob(filepath.Join(folder, "*", "*.yaml"))
	if err != nil {
		return nil, err
	}
	ids := make([]string, len(scenarios))
	for i, s := range scenarios {
		ids[i] = s.ID
	}
	mutants, failures := make([]mutant, len(files)), make([]error, len(files))
	for i, file := range files {
		mutants[i], failures[i] = loadMutant(file, list, ids)
	}
	return mutants, errors.Join(failures...)
}

func loadMutant(file string, list rules.List, scenarioIDs []string) (mutant, error) {
	m := mutant{id: filepath.Base(filepath.Dir(file)) + "/" + strings.TrimSuffix(filepath.Base(file), ".yaml")}
	documents, err := format.ReadFile(file)
	if err != nil {
		return m, err
	}
	if len(documents) != 1 {
		return m, fmt.Errorf("%s: expected one document", file)
	}
	document := documents[0]
	problems := document.Decode(&m)
	if m.Fault == "" || len(m.Edits) == 0 {
		problems.At(document, "a mutant needs a fault and edits")
	}
	rule, known := list.Find(m.Rule)
	if m.strict = rule.Level == rules.Advisory; !known {
		problems.At(document.At("rule"), "there is no rule %q%s", m.Rule, format.Suggest(m.Rule, list.IDs()))
	}
	for i, id := range m.Scenarios {
		if !slices.Contains(scenarioIDs, id) {
			problems.At(document.At("scenarios", strconv.Itoa(i)), "there is no scenario %q%s", id, format.Suggest(id, scenarioIDs))
		}
	}
	for i, e := range m.Edits {
		if !strings.HasPrefix(e.In, "engine/") || strings.TrimSpace(e.Replace) == "" || e.Replace == e.With {
			problems.At(document.At("edits", strconv.Itoa(i)), "an edit needs `in`, a package below engine/, and a `replace` that differs from `with`")
		}
	}
	return m, problems.Err()
}
