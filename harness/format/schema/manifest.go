package schema

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/wfconform/wfconform/harness/format"
)

// Value is a document's value with each scalar given the type of its field, so that quoting
// a number, or leaving text bare, changes nothing. What does not fit is left as it is.
func (s Schema) Value(document format.Document) any {
	switch {
	case s.IsList() && document.IsList():
		list := []any{}
		for _, item := range document.Items() {
			list = append(list, s.Element().Value(item))
		}
		return list
	case s.compiled != nil && document.IsMapping():
		object := map[string]any{}
		for key, entry := range document.Entries() {
			object[key.String()] = s.At(key.String()).Value(entry)
		}
		return object
	case document.IsList() || document.IsNull():
	case s.Name() == Text:
		return document.String()
	case s.Name() == Boolean:
		if truth, ok := document.Bool(); ok {
			return truth
		}
	case s.Name() == Integer:
		// A bare number keeps kubectl's reading, in which a file mode such as 0644 is octal.
		_, isBare := document.Value().(int64)
		if whole, ok := document.Int(); ok && !isBare {
			return whole
		}
	}
	return document.Value()
}

// ReadManifest returns a document's object, typed as by Value, and without what a cluster added to it.
func ReadManifest(document format.Document) (*unstructured.Unstructured, error) {
	if document.Kind() == "" || document.APIVersion() == "" {
		return nil, fmt.Errorf("%s: a manifest needs an apiVersion and a kind", document.Position())
	}
	object, _ := Manifest(document.APIVersion(), document.Kind()).Value(document).(map[string]any)
	if document.Has("metadata") {
		object["metadata"] = Named("meta.v1.ObjectMeta").Value(document.At("metadata"))
	}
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
