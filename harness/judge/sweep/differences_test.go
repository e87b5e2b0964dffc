package sweep

import (
	"slices"
	"testing"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
)

type object = map[string]any

func workflow(name string, phase, nodePhase history.Phase) history.Event {
	nodes := object{name: object{"id": name, "name": name, "type": replay.TypePod, "phase": string(nodePhase)}}
	patch := object{"metadata": object{"name": name}, "status": object{"phase": string(phase), "nodes": nodes}}
	return history.Event{Change: &history.Change{Kind: history.KindWorkflow, UID: name, Patch: patch}}
}

func pod(uid, state string) history.Event {
	metadata := object{"labels": object{replay.Prefix + "workflow": "w"}, "annotations": object{replay.Prefix + "node-name": "w"}}
	status := object{"containerStatuses": []any{object{"name": replay.MainContainer, "state": object{state: object{}}}}}
	return history.Event{Change: &history.Change{Kind: history.KindPod, UID: uid, Patch: object{"metadata": metadata, "status": status}}}
}

func played(events ...history.Event) *history.History {
	return &history.History{Events: append(events, history.Event{Alias: &history.Alias{Alias: history.MainWorkflow, Workflow: "w"}})}
}

func TestDifferences(t *testing.T) {
	succeeded, ran := workflow("w", history.Succeeded, history.Succeeded), pod("1", "running")
	for name, c := range map[string]struct {
		disturbed *history.History
		want      []string
	}{
		"a pod that never ran": {played(succeeded, pod("0", "waiting"), ran), nil},
		"phase":                {played(workflow("w", history.Error, history.Succeeded), ran), []string{"the workflow is Error, not Succeeded"}},
		"tree":                 {played(workflow("w", history.Succeeded, history.Failed), ran), []string{"$wf is Failed, not Succeeded"}},
		"run twice":            {played(succeeded, ran, pod("2", "running")), []string{"the number of runs of $wf is 2, not 1"}},
		"never run":            {played(succeeded), []string{"the number of runs of $wf is 0, not 1"}},
		"another workflow":     {played(succeeded, ran, workflow("copy", history.Running, history.Running)), []string{"there were 2 workflows, not 1"}},
	} {
		if got := Differences(replay.Final(played(succeeded, ran)), replay.Final(c.disturbed)); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
