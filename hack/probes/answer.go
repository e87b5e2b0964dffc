package main

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/utils/ptr"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
)

// shown names the inputs and outputs whose values are part of an answer.
const shown = "text"

// answer is "invalid" for a workflow that failed without a node, "hangs" for one that did not end, and otherwise its phase.
// Succeeded is followed by the values that it shows, in the order of their nodes' names.
func answer(h *history.History) (string, error) {
	if stop := h.Events[len(h.Events)-1].Stop; stop.Cause != history.Played && stop.Cause != history.Stalled {
		return "", fmt.Errorf("the play ended as %s: %s", stop.Cause, stop.Detail)
	}
	state := replay.Final(h)
	wf := state.Workflow(history.MainWorkflow)
	switch {
	case wf == nil || !wf.Phase.Final():
		return "hangs", nil
	case wf.Phase == history.Failed && len(wf.Nodes) == 0:
		return "invalid", nil
	case wf.Phase != history.Succeeded:
		return string(wf.Phase), nil
	}
	words, stored := []string{string(history.Succeeded)}, &unstructured.Unstructured{Object: state.Object(wf.UID)}
	for _, n := range slices.SortedFunc(maps.Values(wf.Nodes), func(a, b *replay.Node) int { return cmp.Compare(a.Name, b.Name) }) {
		for _, parameter := range slices.Concat(n.Inputs.Parameters, n.Outputs.Parameters) {
			if parameter.Name == shown {
				words = append(words, strconv.Quote(generalize(ptr.Deref(parameter.Value, ""), stored)))
			}
		}
	}
	return strings.Join(words, " "), nil
}

var (
	timestamp = regexp.MustCompile(`\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ`)
	hash      = regexp.MustCompile(`-\d{5,}`)
)

// generalize takes out of a value what differs from one run to the next.
func generalize(value string, wf *unstructured.Unstructured) string {
	value = strings.NewReplacer(string(wf.GetUID()), "$uid", wf.GetName(), "$wf", " "+wf.GetNamespace()+" ", " $namespace ").Replace(value)
	return hash.ReplaceAllLiteralString(timestamp.ReplaceAllLiteralString(value, "$time"), "-$hash")
}
