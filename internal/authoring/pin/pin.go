// Package pin gives the known failures of a target file the symptoms that saved runs show.
package pin

import (
	"fmt"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/target"
	"github.com/wfconform/wfconform/reports"
)

// Target returns a target file's text with `symptoms` in place of `breaks`, and the scenarios whose entries keep
// their `breaks` because no run shows such a failure. It never widens an entry.
func Target(file string, data []byte, runs []reports.Saved) (pinned []byte, left []string, err error) {
	documents, err := format.Parse(file, data)
	if err != nil {
		return nil, nil, err
	}
	if len(documents) != 1 || documents[0].Kind() != target.Kind {
		return nil, nil, fmt.Errorf("%s is not a target file", file)
	}
	root := documents[0].Editable()
	for _, document := range root.At("knownFailures").Items() {
		var known target.KnownFailure
		if err := document.Decode(&known).Err(); err != nil {
			return nil, nil, err
		}
		if len(known.Breaks) == 0 {
			continue
		}
		if symptoms := seen(known, runs); len(symptoms) > 0 {
			document.Replace("breaks", "symptoms", format.NewList(symptoms...))
		} else {
			left = append(left, known.Scenario)
		}
	}
	pinned, err = format.Write(root)
	return pinned, left, err
}

// seen gathers the symptoms of the failures that broke only the entry's checks, in runs of the versions that it is for.
func seen(known target.KnownFailure, runs []reports.Saved) (symptoms []string) {
	for _, run := range runs {
		engine := target.Target{Version: run.Engine.Version, BasedOn: run.Engine.BasedOn, KnownFailures: []target.KnownFailure{known}}
		for _, entry := range run.Scenarios {
			verdict := judge.Verdict{Outcome: entry.Outcome, Findings: entry.Findings}
			if engine.KnownFailure(entry.ID) != nil && verdict.OnlyBreaks(known.Breaks) {
				symptoms = append(symptoms, verdict.SymptomsBeyond(symptoms)...)
			}
		}
	}
	return symptoms
}
