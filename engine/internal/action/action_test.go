package action_test

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/wfconform/wfconform/engine/internal/action"
	"github.com/wfconform/wfconform/engine/internal/api"
)

// failed returns a workflow whose DAG has task a Succeeded, b Failed after it, and c Omitted after that.
func failed() *api.Workflow {
	wf := &api.Workflow{
		ObjectMeta: metav1.ObjectMeta{Name: "wf", Labels: map[string]string{api.LabelCompleted: "true", api.LabelPhase: "Failed", "team": "x"}},
		Spec:       json.RawMessage(`{"arguments":{"parameters":[{"name":"p","value":"1","future":1}]},"future":2,"shutdown":"Stop"}`),
		Status:     api.Status{Phase: api.Failed, Nodes: map[string]api.Node{}},
	}
	var next []string
	for _, node := range []api.Node{
		{Name: "wf.c", Type: api.NodeSkipped, Phase: api.Omitted, BoundaryID: "wf"},
		{Name: "wf.b", Type: api.NodePod, Phase: api.Failed, BoundaryID: "wf", TemplateName: "work"},
		{Name: "wf.a", Type: api.NodePod, Phase: api.Succeeded, BoundaryID: "wf", TemplateName: "work"},
		{Name: "wf", Type: api.NodeDAG, Phase: api.Failed},
	} {
		node.ID, node.Children = api.NodeID("wf", node.Name), next
		wf.Status.Nodes[node.ID], next = node, []string{node.ID}
	}
	return wf
}

var newParameters = action.Options{Parameters: map[string]string{"p": "2", "q": "3"}}

const reopenedSpec = `{"arguments":{"parameters":[{"future":1,"name":"p","value":"2"},{"name":"q","value":"3"}]},"future":2}`

func TestRetryRemovesWhatFailedAndKeepsUnknownFields(t *testing.T) {
	wf := failed()
	edited, pods, err := action.Retry(wf, newParameters, time.Now())
	if err != nil {
		t.Fatal(err)
	}
	a, b := api.NodeID("wf", "wf.a"), wf.Status.Nodes[api.NodeID("wf", "wf.b")]
	if ids := slices.Sorted(maps.Keys(edited.Status.Nodes)); !slices.Equal(ids, []string{"wf", a}) || len(edited.Status.Nodes[a].Children) > 0 {
		t.Errorf("nodes: %+v", edited.Status.Nodes)
	}
	if !slices.Equal(pods, []string{api.PodName(wf, &b)}) {
		t.Errorf("pods: %q", pods)
	}
	if string(edited.Spec) != reopenedSpec || edited.Status.Phase != "" || edited.Labels[api.LabelCompleted] != "" {
		t.Errorf("spec %s, phase %q, labels %v", edited.Spec, edited.Status.Phase, edited.Labels)
	}
	if len(wf.Status.Nodes) != 4 || len(wf.Status.Nodes[a].Children) != 1 || wf.Labels[api.LabelCompleted] != "true" {
		t.Errorf("the original changed: %+v", wf)
	}
}

func TestResubmitCopiesTheSpecAlone(t *testing.T) {
	fresh, err := action.Resubmit(failed(), newParameters, "abcde", time.Now())
	if err != nil {
		t.Fatal(err)
	}
	labels := map[string]string{"team": "x", api.LabelResubmittedFrom: "wf"}
	if string(fresh.Spec) != reopenedSpec || fresh.Name != "" || fresh.GenerateName != "wf-" || !maps.Equal(fresh.Labels, labels) || fresh.Status.Nodes != nil {
		t.Errorf("got %+v with spec %s", fresh, fresh.Spec)
	}
}

func TestActionsRefuseTheWrongPhase(t *testing.T) {
	stop := func(wf *api.Workflow) (*api.Workflow, error) { return action.Stop(wf, action.Options{}, time.Now()) }
	for _, edit := range []func(*api.Workflow) (*api.Workflow, error){stop, action.Terminate, action.Suspend} {
		if _, err := edit(failed()); !errors.Is(err, action.ErrFinished) {
			t.Errorf("got %v", err)
		}
	}
	for phase, want := range map[api.Phase]string{api.Running: "in phase Running", api.Succeeded: "restartSuccessful"} {
		wf := &api.Workflow{Status: api.Status{Phase: phase}}
		if _, _, err := action.Retry(wf, action.Options{}, time.Now()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v", err)
		}
	}
}

func TestResumeNeedsAValueForEachSuppliedOutput(t *testing.T) {
	outputs := &api.Outputs{Parameters: api.Parameters{{Name: "answer", ValueFrom: &api.ValueFrom{Supplied: &struct{}{}}}}}
	wf := &api.Workflow{Status: api.Status{Nodes: map[string]api.Node{"wf": {Type: api.NodeSuspend, Phase: api.Running, Outputs: outputs}}}}
	if _, err := action.Resume(wf, action.Options{}, time.Now()); err == nil || !strings.Contains(err.Error(), "answer") {
		t.Errorf("got %v", err)
	}
}
