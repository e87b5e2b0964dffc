package simulation

import (
	"context"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/play"
)

// showWrite makes a revision of an object that is not a Workflow. The world tells of none, as only the harness writes them.
func (s *Stage) showWrite(of *unstructured.Unstructured, merge map[string]any) {
	if of.GetKind() == history.KindWorkflow {
		return
	}
	uid := types.UID(of.GetKind() + "-" + of.GetName())
	stored := &unstructured.Unstructured{Object: history.ApplyPatch(s.others[uid], merge)}
	stored.SetUID(uid)
	s.others[uid] = stored.Object
	s.written = append(s.written, &play.Observation{At: s.Now(), Object: stored.DeepCopy()})
}

// Log returns what a container has written.
func (s *Stage) Log(_ context.Context, pod, container string) ([]byte, error) {
	text, err := s.World.Logs(pod, container)
	return []byte(text), err
}
