package world

import (
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"

	"github.com/wfconform/wfconform/engine/internal/core/objects"
)

func TestObjectsAnswerAsOnACluster(t *testing.T) {
	w, err := New(t.Context(), Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer w.Close()
	owner, owned := objects.ConfigMap("a"), objects.Ref{APIVersion: "example.com/v1", Kind: "Widget", Name: "b"}
	write := func(verb objects.Verb, ref objects.Ref, body string) objects.Write {
		return objects.Write{Verb: verb, Ref: ref, Body: []byte(body)}
	}
	succeeds := func(err error) bool { return err == nil }
	const first = `{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "a", "finalizers": ["f"]}}`
	for i, step := range []struct {
		write objects.Write
		is    func(error) bool
	}{
		{write(objects.Patch, owner, `{}`), apierrors.IsNotFound},
		{write(objects.Create, owner, first), succeeds},
		{write(objects.Create, owner, first), apierrors.IsAlreadyExists},
		{write(objects.Create, owned, `{"apiVersion": "example.com/v1", "kind": "Widget",
			"metadata": {"name": "b", "ownerReferences": [{"uid": "00000000-0000-4000-9000-000000000001"}]}}`), succeeds},
		{objects.Write{Verb: objects.Patch, Ref: owned, Body: []byte(`{}`), PatchType: types.StrategicMergePatchType}, apierrors.IsBadRequest},
		{write(objects.Patch, owner, `{"metadata": {"resourceVersion": "99"}}`), apierrors.IsConflict},
		{write(objects.Patch, owner, `{"data": {"key": 1}}`), apierrors.IsBadRequest},
		{objects.Write{Verb: objects.Delete, Ref: owner, UID: "another"}, apierrors.IsConflict},
		{write(objects.Delete, owner, ""), succeeds},
		{write(objects.Patch, owned, `{"size": 1}`), succeeds}, // A finalizer still keeps its owner.
		{write(objects.Patch, owner, `{"metadata": {"finalizers": null}}`), succeeds},
		{write(objects.Delete, owner, ""), apierrors.IsNotFound},
		{write(objects.Delete, owned, ""), apierrors.IsNotFound},
	} {
		if err := w.writeObject(step.write); !step.is(err) {
			t.Fatalf("write %d, %s: %v", i, step.write.Key(), err)
		}
		for w.Step() {
			continue
		}
	}
}
