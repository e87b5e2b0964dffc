package store

import (
	"encoding/json"
	"testing"

	jsonpatch "github.com/evanphx/json-patch/v5"

	"github.com/wfconform/wfconform/engine/internal/api"
)

func TestAPatchKeepsUnknownFieldsAndUnchangedNodes(t *testing.T) {
	const stored = `{"metadata":{"resourceVersion":"7"},"spec":{"future":1},"status":{"future":2,"nodes":{"a":{"future":3},"b":{},"c":{}}}}`
	for want, edit := range map[string]func(map[string]api.Node){
		`{"a":{"future":3,"phase":"Running"},"b":{},"c":{}}`: func(nodes map[string]api.Node) { nodes["a"] = api.Node{Phase: api.Running} },
		`{"a":{"future":3},"b":{}}`:                          func(nodes map[string]api.Node) { delete(nodes, "c") },
	} {
		var old api.Workflow
		if err := json.Unmarshal([]byte(stored), &old); err != nil {
			t.Fatal(err)
		}
		edited := old.Clone()
		edit(edited.Status.Nodes)
		patch, err := mergePatch(&old, edited)
		if err != nil {
			t.Fatal(err)
		}
		got, err := jsonpatch.MergePatch([]byte(stored), patch)
		want = `{"metadata":{"resourceVersion":"7"},"spec":{"future":1},"status":{"future":2,"nodes":` + want + `}}`
		if err != nil || !jsonpatch.Equal(got, []byte(want)) {
			t.Errorf("got %s, %v; want %s", got, err, want)
		}
		var sent api.Workflow
		if err := json.Unmarshal(patch, &sent); err != nil || sent.ResourceVersion != "7" {
			t.Errorf("the patch %s has no precondition", patch)
		}
	}
}
