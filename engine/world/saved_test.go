package world_test

import (
	"encoding/json"
	"os"
	"testing"
	"time"

	jsonpatch "github.com/evanphx/json-patch/v5"
	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/world"
)

// Clusters hold such Workflows across an upgrade, so never edit the sample to make this pass: mend the engine.
// It waits out a backoff of one hour, and a later step needs a result from before it. It was made by
// `wfconform simulate internal/formats/testdata/v1/workflow.yaml --max-time 30m -o json`.
func TestSampleWorkflowInFlightGoesOn(t *testing.T) {
	g := gomega.NewWithT(t)
	sample, err := os.ReadFile("testdata/v1/workflow-in-flight.json")
	g.Expect(err).NotTo(gomega.HaveOccurred())
	var saved api.Workflow
	g.Expect(json.Unmarshal(sample, &saved)).To(gomega.Succeed())
	g.Expect(saved.Status.Phase).To(gomega.Equal(api.Running))
	written, err := json.Marshal(saved)
	g.Expect(err).NotTo(gomega.HaveOccurred())
	g.Expect(jsonpatch.MergePatch(written, sample)).To(gomega.MatchJSON(written), "decoding loses part of the sample")

	started, ran := saved.Status.StartedAt.Time, map[string]bool{}
	w, err := world.New(t.Context(), world.Options{Start: started.Add(time.Minute), OnRevision: func(revision world.Revision) {
		if revision.Pod != nil {
			ran[revision.Pod.Annotations[api.AnnotationNodeName]] = true
		}
	}})
	g.Expect(err).NotTo(gomega.HaveOccurred())
	defer w.Close()
	g.Expect(w.Create(sample)).To(gomega.Equal("sample"))
	for w.Step() {
		continue
	}
	status := w.Workflow("sample").Status
	g.Expect(status.Phase).To(gomega.Equal(api.Succeeded), status.Message)
	g.Expect(ran).To(gomega.Equal(map[string]bool{"sample[1].flaky(1)": true, "sample[2].last": true, "sample.onExit": true}))
	g.Expect(status.FinishedAt.Sub(started)).To(gomega.BeNumerically("~", time.Hour, 30*time.Second))
}
