package controller

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/rest"

	"github.com/wfconform/wfconform/engine/internal/action"
	"github.com/wfconform/wfconform/engine/internal/api"
)

// submitLarge stores a workflow of one pod and 40 Suspend nodes, each with the same input.
func (s *server) submitLarge(input string) {
	s.submit("w", "")
	s.workflows["w"].Spec = json.RawMessage(fmt.Sprintf(`{"entrypoint":"main","templates":[
		{"name":"main","steps":[[{"name":"wait","template":"wait","withSequence":{"count":"40"}},{"name":"work","template":"work"}]]},
		{"name":"wait","inputs":{"parameters":[{"name":"p","value":%q}]},"suspend":{}},
		{"name":"work","container":{"image":"i","command":["false"]}}]}`, input))
}

// noise is text that does not compress, even when it is repeated: it is longer than gzip's window.
func noise(size int) string {
	var text strings.Builder
	for text.Len() < size {
		text.WriteString(rand.Text())
	}
	return text.String()
}

func (s *server) expectCompressed(want bool) {
	s.t.Helper()
	var stored struct{ Status map[string]json.RawMessage }
	s.check(json.Unmarshal(must(json.Marshal(s.workflows["w"])), &stored))
	if plain, compressed := stored.Status["nodes"] != nil, stored.Status["compressedNodes"] != nil; plain == want || compressed != want {
		s.t.Fatalf("nodes: %t, compressedNodes: %t; want the status compressed: %t", plain, compressed, want)
	}
}

func TestALargeStatusIsCompressedAndUsersCanStillActOnIt(t *testing.T) {
	s := newServer(t)
	s.submitLarge(strings.Repeat("x", 100_000))
	s.expect(s.start(Options{}), "w", api.Running)
	s.expectCompressed(true)

	client := must(NewClient(&rest.Config{Host: s.url}, "ns"))
	s.check(client.Edit(t.Context(), "w", func(wf *api.Workflow) (*api.Workflow, error) {
		return action.Resume(wf, action.Options{}, wf.Status.StartedAt.Time)
	}))
	s.expectCompressed(true)
	for _, pod := range s.pods {
		pod.Status.Phase = corev1.PodFailed
	}
	c := s.start(Options{})
	s.expect(c, "w", api.Running) // it finds that the pod exists
	s.expect(c, "w", api.Failed)
	succeeded := 0
	for _, node := range must(c.store.Workflow(t.Context(), "ns", "w")).Status.Nodes {
		if node.Type == api.NodeSuspend && node.Phase == api.Succeeded {
			succeeded++
		}
	}
	if succeeded != 40 || s.created != 1 {
		t.Errorf("%d nodes were resumed, with %d pods", succeeded, s.created)
	}

	s.check(client.Edit(t.Context(), "w", func(wf *api.Workflow) (*api.Workflow, error) {
		shrunk := wf.Clone()
		shrunk.Status.Nodes = map[string]api.Node{"w": wf.Status.Nodes["w"]}
		return shrunk, nil
	}))
	s.expectCompressed(false)
}

func TestAStatusThatCannotBeStoredEndsItsWorkflow(t *testing.T) {
	s := newServer(t)
	s.submitLarge(noise(100_000))
	s.expect(s.start(Options{}), "w", api.Error)
	if message := s.workflows["w"].Status.Message; !strings.Contains(message, "too large") || s.created > 0 {
		t.Errorf("the message is %q, with %d pods", message, s.created)
	}
}

func TestAWorkflowWithNoRoomForItsEndShedsItsStatus(t *testing.T) {
	s := newServer(t)
	s.submit("w", "")
	wf := s.workflows["w"]
	wf.Status.Outputs = &api.Outputs{Result: new("")}
	wf.Status.Outputs.Result = new(strings.Repeat("x", maxObjectBytes-len(must(json.Marshal(wf)))))
	s.expect(s.start(Options{}), "w", api.Error)
}

func TestUnreadableCompressedNodesEndTheirWorkflow(t *testing.T) {
	s := newServer(t)
	s.submit("w", "")
	s.workflows["w"].Status.CompressedNodes = []byte("this is not gzip")
	s.expect(s.start(Options{}), "w", api.Error)
	if message := s.workflows["w"].Status.Message; !strings.Contains(message, "compressedNodes") {
		t.Errorf("the message is %q", message)
	}
}
