package replay_test

import (
	"strings"
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
)

// FuzzRead holds that a history which opens can be replayed, and tells the same when it is saved again.
func FuzzRead(f *testing.F) {
	f.Add(failedPlay(f).saved())
	f.Add(`[{"version": "1"}, {"at": "1", "change": {"kind": "Pod", "patch": {"spec": {"priority": "1"}}}}, {"stop": {}}]`)
	f.Add(`{"version": 1} {"alias": {"alias": "wf", "workflow": "w"}} {"change": {"kind": "Workflow", "patch": {"metadata": {"name": "w"},
		"status": {"nodes": {"a": {"name": "w", "children": ["b"]}, "b": {"name": "w[0].b(1)", "children": ["a"]}}}}}} {"stop": {}}`)
	f.Fuzz(func(t *testing.T, text string) {
		h, err := history.Read(strings.NewReader(text))
		if err != nil {
			return
		}
		g, saved := gomega.NewWithT(t), &strings.Builder{}
		if h.Write(saved) != nil {
			t.Skip("Go reads some time zones that it does not write")
		}
		again, err := history.Read(strings.NewReader(saved.String()))
		g.Expect(err).NotTo(gomega.HaveOccurred())
		g.Expect(replay.Timeline(again)).To(gomega.Equal(replay.Timeline(h)))
	})
}
