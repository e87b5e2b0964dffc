package library_test

import (
	"testing"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/library"
)

func TestAWorkflowsPodGCKeepsWhatItDoesNotSetItself(t *testing.T) {
	decode := func(text []byte) api.Spec {
		t.Helper()
		spec, err := api.Decode[api.Spec](text, "spec")
		if err != nil {
			t.Fatal(err)
		}
		return *spec
	}
	referenced := decode([]byte(`{"podGC": {"strategy": "OnPodCompletion", "deleteDelayDuration": "1s"}}`))
	merged, err := library.MergeSpec(referenced, decode([]byte(`{"podGC": {"deleteDelayDuration": "9s"}}`)))
	if err != nil {
		t.Fatal(err)
	}
	if got := decode(merged).PodGC; got.Strategy != "OnPodCompletion" || got.DeleteDelayDuration != "9s" {
		t.Errorf("podGC is %+v, want the template's strategy with the workflow's delay", got)
	}
}
