package tree_test

import (
	"strings"
	"testing"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/scenario/tree"
)

// FuzzDraw holds that every node of a history which opens is drawn, and described once.
func FuzzDraw(f *testing.F) {
	f.Add(`{"version": 1} {"alias": {"alias": "wf", "workflow": "w"}} {"change": {"kind": "Workflow", "patch": {"metadata": {"name": "w"},
		"status": {"nodes": {"a": {"name": "w", "children": ["b"]}, "b": {"name": "w[0].b(1)", "children": ["a"]}}}}}} {"stop": {}}`)
	f.Fuzz(func(t *testing.T, text string) {
		h, err := history.Read(strings.NewReader(text))
		if err != nil {
			return
		}
		for _, workflow := range replay.Final(h).Workflows {
			drawn, described := tree.Of(workflow), 0
			for _, line := range drawn {
				if !line.Again {
					described++
				}
			}
			if text := drawn.String(); described != len(workflow.Nodes) {
				t.Errorf("%d nodes are drawn as\n%s", len(workflow.Nodes), text)
			}
		}
	})
}
