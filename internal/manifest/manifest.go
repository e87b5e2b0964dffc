// Package manifest turns a document that someone typed, or saved from a cluster, into an object that can be created.
package manifest

import (
	"reflect"
	"strings"
	"sync"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/wfconform/wfconform/internal/yamldoc"
)

var commonKinds = sync.OnceValue(func() map[schema.GroupVersionKind]reflect.Type {
	scheme, builder := runtime.NewScheme(), runtime.NewSchemeBuilder(corev1.AddToScheme, appsv1.AddToScheme, batchv1.AddToScheme, rbacv1.AddToScheme)
	_ = builder.AddToScheme(scheme) // These only register types.
	return scheme.AllKnownTypes()
})

// Shape is the type whose fields say how a document's scalars are read. Of an unknown kind it has only the metadata.
func Shape(document yamldoc.Document) reflect.Type {
	kind := schema.FromAPIVersionAndKind(document.APIVersion(), document.Kind())
	if known := commonKinds()[kind]; known != nil {
		return known
	}
	if kind.Group == "argoproj.io" && (kind.Kind == "Workflow" || strings.HasSuffix(kind.Kind, "WorkflowTemplate")) {
		return reflect.TypeFor[workflow]()
	}
	return reflect.TypeFor[metav1.PartialObjectMetadata]()
}

// Read returns a document's object, without what a cluster added to it.
func Read(document yamldoc.Document) (*unstructured.Unstructured, error) {
	return ReadAs(document, Shape(document))
}

// ReadAs is Read for a caller that knows the kind better than Shape does.
func ReadAs(document yamldoc.Document, shape reflect.Type) (*unstructured.Unstructured, error) {
	object, err := document.ObjectAs(shape)
	if err != nil {
		return nil, err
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
