// Package pin gives the known failures of a target file the symptoms that saved runs show.
package pin

import (
	"bytes"
	"fmt"
	"slices"

	"go.yaml.in/yaml/v3"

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
	for i, document := range documents[0].At("knownFailures").Items() {
		var known target.KnownFailure
		if err := document.Decode(&known).Err(); err != nil {
			return nil, nil, err
		}
		if len(known.Breaks) == 0 {
			continue
		}
		if symptoms := seen(known, runs); len(symptoms) > 0 {
			replaceBreaks(valueOf(root, "knownFailures").Content[i], symptoms)
		} else {
			left = append(left, known.Scenario)
		}
	}
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	if err := encoder.Encode(root); err != nil {
		return nil, nil, err
	}
	err = encoder.Close()
	return text.Bytes(), left, err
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

func valueOf(mapping *yaml.Node, key string) *yaml.Node {
	return mapping.Content[indexOf(mapping, key)+1]
}

func indexOf(mapping *yaml.Node, key string) int {
	for i := 0; i < len(mapping.Content); i += 2 {
		if mapping.Content[i].Value == key {
			return i
		}
	}
	return -1
}

func replaceBreaks(entry *yaml.Node, symptoms []string) {
	list := &yaml.Node{Kind: yaml.SequenceNode}
	for _, symptom := range symptoms {
		list.Content = append(list.Content, &yaml.Node{Kind: yaml.ScalarNode, Style: yaml.SingleQuotedStyle, Value: symptom})
	}
	at := indexOf(entry, "breaks")
	key := *entry.Content[at]
	key.Value, key.LineComment = "symptoms", entry.Content[at+1].LineComment
	entry.Style, entry.Content = 0, slices.Replace(slices.Clone(entry.Content), at, at+2, &key, list)
}
