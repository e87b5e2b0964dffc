package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/wfconform/wfconform/harness/history"
)

// shown names the inputs and outputs whose values are part of an answer.
const shown = "text"

type workflow struct {
	Metadata struct{ Name, Namespace, UID string }
	Status   struct {
		Phase history.Phase
		Nodes map[string]node
	}
}

type node struct {
	Name            string
	Inputs, Outputs struct {
		Parameters []struct{ Name, Value string }
	}
}

// answer is "invalid" for a workflow that failed without a node, "hangs" for one that did not end, and otherwise its phase.
// Succeeded is followed by the values that it shows, in the order of their nodes' names.
func answer(h *history.History) (string, error) {
	if stop := h.Events[len(h.Events)-1].Stop; stop.Cause != history.Played && stop.Cause != history.Stalled {
		return "", fmt.Errorf("the play ended as %s: %s", stop.Cause, stop.Detail)
	}
	wf, err := lastState(h)
	switch phase := wf.Status.Phase; {
	case err != nil:
		return "", err
	case !phase.Final():
		return "hangs", nil
	case phase == history.Failed && len(wf.Status.Nodes) == 0:
		return "invalid", nil
	case phase != history.Succeeded:
		return string(phase), nil
	}
	words := []string{string(history.Succeeded)}
	for _, n := range slices.SortedFunc(maps.Values(wf.Status.Nodes), func(a, b node) int { return cmp.Compare(a.Name, b.Name) }) {
		for _, parameter := range slices.Concat(n.Inputs.Parameters, n.Outputs.Parameters) {
			if parameter.Name == shown {
				words = append(words, strconv.Quote(wf.generalize(parameter.Value)))
			}
		}
	}
	return strings.Join(words, " "), nil
}

func lastState(h *history.History) (wf workflow, err error) {
	var state object
	for _, event := range h.Events {
		if change := event.Change; change != nil && change.Kind == history.KindWorkflow {
			state = history.ApplyPatch(state, change.Patch)
		}
	}
	text, err := json.Marshal(state)
	if err == nil {
		err = json.Unmarshal(text, &wf)
	}
	return wf, err
}

var (
	timestamp = regexp.MustCompile(`\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ`)
	hash      = regexp.MustCompile(`-\d{5,}`)
)

// generalize takes out of a value what differs from one run to the next.
func (wf workflow) generalize(value string) string {
	meta := wf.Metadata
	value = strings.NewReplacer(meta.UID, "$uid", meta.Name, "$wf", " "+meta.Namespace+" ", " $namespace ").Replace(value)
	return hash.ReplaceAllLiteralString(timestamp.ReplaceAllLiteralString(value, "$time"), "-$hash")
}
