package play_test

import (
	"context"
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/play"
)

// losingStage can lose a node, and has no other faults.
type losingStage struct {
	*stage
	play.Faults
}

func (s losingStage) LoseNode(_ context.Context, pod *replay.Pod) error {
	return s.call("lose", pod.Name)
}

func TestWhatCanBefallAPodThatIsShuttingDown(t *testing.T) {
	const pod = `{"kind": "Pod", "status": {"phase": "Running"}, "metadata": {"name": "p", "uid": "u", "deletionTimestamp": "2020-01-01T00:00:00Z",
		"labels": {"workflows.argoproj.io/workflow": "s-t"}, "annotations": {"workflows.argoproj.io/node-name": "s-t.a"}}}`
	for step, want := range map[string][]string{
		"loseNode: {node: a}":               {"lose p"},
		"deletePod: {node: a, force: true}": {"force-delete p u"},
		"deletePod: {node: a}":              nil,
	} {
		s := newStage(t)
		s.show(1, pod)
		play.Play(t.Context(), losingStage{stage: s}, s.script("features: [f]\nsteps: [{"+step+"}]"))
		s.Expect(s.calls).To(gomega.ConsistOf(want), step)
	}
}
