package schedule

import (
	"testing"

	"github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
)

// Lag stretches the silence that is tolerated, so the wait may end by its time-out instead.
func TestAnIgnoredCanaryIsNamedHoweverTheWaitEnds(t *testing.T) {
	g := gomega.NewWithT(t)
	for _, stop := range []history.Stop{{Cause: history.Stalled}, {Cause: history.Overran}} {
		recorder := replay.NewRecorder(history.Header{})
		recorder.Add(history.Event{Alias: &history.Alias{Alias: history.MainWorkflow, Workflow: "canary"}})
		workflow := map[string]any{"kind": history.KindWorkflow, "metadata": map[string]any{"name": "canary", "uid": "1"}}
		g.Expect(recorder.Observe(0, &unstructured.Unstructured{Object: workflow}, false)).To(gomega.Succeed())
		recorder.Add(history.Event{Stop: &stop})
		g.Expect(canaryFault(recorder.State)).To(gomega.MatchError(gomega.ContainSubstring("no engine took it up")))
	}
}
