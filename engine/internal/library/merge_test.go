package library_test

import (
	"encoding/json"
	"maps"
	"testing"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/library"
)

func decode(t *testing.T, text string) api.Spec {
	t.Helper()
	spec, err := api.Decode[api.Spec](json.RawMessage(text), "spec")
	if err != nil {
		t.Fatal(err)
	}
	return *spec
}

func merge(t *testing.T, referenced, own string) api.Spec {
	t.Helper()
	merged, err := library.MergeSpec(decode(t, referenced), decode(t, own))
	if err != nil {
		t.Fatal(err)
	}
	return decode(t, string(merged))
}

func TestAWorkflowsPodGCKeepsWhatItDoesNotSetItself(t *testing.T) {
	got := merge(t, `{"podGC": {"strategy": "OnPodCompletion", "deleteDelayDuration": "1s"}}`, `{"podGC": {"deleteDelayDuration": "9s"}}`).PodGC
	if got.Strategy != "OnPodCompletion" || got.DeleteDelayDuration != "9s" {
		t.Errorf("podGC is %+v, want the template's strategy with the workflow's delay", got)
	}
}

func TestAWorkflowsMutexKeepsTheTemplatesSemaphore(t *testing.T) {
	got := merge(t, `{"synchronization": {"semaphores": [{"configMapKeyRef": {"name": "limits", "key": "k"}}]}}`,
		`{"synchronization": {"mutexes": [{"name": "m"}]}}`).Synchronization
	if len(got.Semaphores) != 1 || len(got.Mutexes) != 1 {
		t.Errorf("synchronization is %+v, want both locks", got)
	}
}

func TestAReferencedTemplateBringsThePodMetadataOfItsHolder(t *testing.T) {
	holder := func(string, bool) json.RawMessage {
		return json.RawMessage(`{"podMetadata": {"labels": {"team": "security", "tier": "service"}},
			"templates": [{"name": "scan", "metadata": {"labels": {"tier": "batch"}}, "container": {"image": "busybox"}}]}`)
	}
	step := &api.Step{TemplateRef: &api.TemplateRef{Name: "scanners", Template: "scan"}}
	status := &api.Status{}
	template, err := library.New(&api.Spec{}, status, holder).Resolve(library.Local("w"), step)
	if err != nil {
		t.Fatal(err)
	}
	if want := map[string]string{"team": "security", "tier": "batch"}; !maps.Equal(template.Metadata.Labels, want) {
		t.Errorf("the labels are %v, want %v", template.Metadata.Labels, want)
	}
	const stored = `{"container":{"image":"busybox"},"metadata":{"labels":{"team":"security","tier":"batch"}},"name":"scan"}`
	if got := string(status.StoredTemplates["namespaced/scanners/scan"]); got != stored {
		t.Errorf("it is stored as %s, want the keys in order", got)
	}
}
