package world_test

import (
	"context"
	"errors"
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/engine/world"
)

// endless is retried for ever.
const endless = `{"apiVersion": "argoproj.io/v1alpha1", "kind": "Workflow", "metadata": {"name": "w"}, "spec": {"entrypoint": "t", "templates": [
	{"name": "t", "retryStrategy": {}, "container": {"image": "busybox", "command": ["sh", "-c", "true && false"]}}]}}`

func runEndless(ctx context.Context, g gomega.Gomega, options world.Options) error {
	w, err := world.New(ctx, options)
	g.Expect(err).NotTo(gomega.HaveOccurred())
	defer w.Close()
	g.Expect(w.Create([]byte(endless))).To(gomega.Equal("w"))
	for w.Step() {
		continue
	}
	return w.Err()
}

func TestABadSettingIsNamed(t *testing.T) {
	_, err := world.New(t.Context(), world.Options{Settings: map[string]string{"podNames": "v3"}})
	gomega.NewWithT(t).Expect(err).To(gomega.MatchError(`the setting podNames: "v3" is neither v1 nor v2`))
}

func TestAWorldHaltsWhenItsContextEnds(t *testing.T) {
	g := gomega.NewWithT(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	g.Expect(runEndless(ctx, g, world.Options{OnNote: func(world.Note) { cancel() }})).To(gomega.MatchError(context.Canceled))
}

func TestRevisionsOutliveAWorldThatALimitHalts(t *testing.T) {
	g := gomega.NewWithT(t)
	var revisions []world.Revision
	err := runEndless(t.Context(), g, world.Options{Limits: world.Limits{Pods: 2}, OnRevision: func(r world.Revision) { revisions = append(revisions, r) }})
	limit, _ := errors.AsType[*world.LimitError](err)
	g.Expect(limit).To(gomega.HaveField("Limit", world.PodLimit))

	created, started, pod := revisions[0], revisions[1], revisions[2]
	g.Expect(created.JSON()).To(gomega.And(gomega.ContainSubstring("busybox"), gomega.Not(gomega.ContainSubstring("status"))))
	pods := map[string]string{}
	for _, node := range started.Workflow.Status.Nodes {
		pods[node.Name] = world.PodName(started.Workflow, node)
	}
	g.Expect(pods).To(gomega.Equal(map[string]string{"w": "", "w(0)": pod.Pod.Name}))
}
