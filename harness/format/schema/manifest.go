package schema

import (
	"cmp"
	"fmt"
	"reflect"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/wfconform/wfconform/harness/format"
)

// Value is a document's value with each scalar given the type of its field, so that quoting
// a number, or leaving text bare, changes nothing. What does not fit is left as it is.
func Value(document format.Document, as *Shape) any {
	switch {
	case as == nil:
	case as.Type != nil:
		return document.ValueAs(as.Type)
	case as.Form == List && document.IsList():
		list := []any{}
		for _, item := range document.Items() {
			list = append(list, Value(item, as.Element))
		}
		return list
	case (as.Form == Map || as.Form == Object) && document.IsMapping():
		object := map[string]any{}
		for key, entry := range document.Entries() {
			object[key.String()] = Value(entry, cmp.Or(as.Element, as.Fields[key.String()].Shape))
		}
		return object
	}
	return document.Value()
}

// ReadManifest returns a document's object, typed as by Value, and without what a cluster added to it.
func ReadManifest(document format.Document) (*unstructured.Unstructured, error) {
	if document.Kind() == "" || document.APIVersion() == "" {
		return nil, fmt.Errorf("%s: a manifest needs an apiVersion and a kind", document.Position())
	}
	as := Manifest(document.APIVersion(), document.Kind())
	if as.Form == Any {
		as = &Shape{Type: reflect.TypeFor[metav1.PartialObjectMetadata]()}
	}
	object, _ := Value(document, as).(map[string]any)
	if metadata, ok := object["metadata"].(map[string]any); ok {
		dropClusterMetadata(metadata)
	}
	delete(object, "status")
	return &unstructured.Unstructured{Object: object}, nil
}

const workflowPrefix = "workflows.argoproj.io/"

func dropClusterMetadata(metadata map[string]any) {
	// A finalizer is the author's own, unless the object has been in a cluster.
	if metadata["uid"] != nil {
		delete(metadata, "finalizers")
	}
	for _, field := range []string{
		"uid", "resourceVersion", "generation", "selfLink", "creationTimestamp", "deletionTimestamp", "deletionGracePeriodSeconds",
		"managedFields", "ownerReferences",
	} {
		delete(metadata, field)
	}
	for field, keys := range map[string][]string{
		"labels":      {workflowPrefix + "completed", workflowPrefix + "phase", workflowPrefix + "workflow-archiving-status"},
		"annotations": {corev1.LastAppliedConfigAnnotation, workflowPrefix + "pod-name-format"},
	} {
		if entries, ok := metadata[field].(map[string]any); ok {
			for _, key := range keys {
				delete(entries, key)
			}
			if len(entries) == 0 {
				delete(metadata, field)
			}
		}
	}
}
