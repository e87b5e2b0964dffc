package deploy

import (
	"context"
	"errors"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/wfconform/wfconform/harness/internal/cleanup"
)

// errFound refuses to change a cluster that is somebody else's.
var errFound = errors.New("the cluster has it already, and what a reused cluster has is never changed: " +
	"to test the engine that is installed there use --cluster existing without --install, or else use a new cluster")

// withOwner returns an object as it is to be applied. Only one that the run creates gets its labels, by which it will be removed.
func (i *installer) withOwner(ctx context.Context, object *unstructured.Unstructured) (*unstructured.Unstructured, error) {
	labelled := object.DeepCopy()
	labelled.SetLabels(labels.Merge(object.GetLabels(), i.labels))
	// Of two runs that start together, only one can create the namespace.
	if object.GetKind() == "Namespace" {
		if err := i.GetControllerRuntimeClient().Create(ctx, labelled.DeepCopy(), fieldOwner); !apierrors.IsAlreadyExists(err) {
			return labelled, err
		}
	}
	switch exists, isOurs, err := i.lookUp(ctx, object); {
	case err != nil, !exists, isOurs:
		return labelled, err
	case !i.shared:
		return object.DeepCopy(), nil
	case object.GetNamespace() == "":
		return nil, errFound
	}
	// Kubernetes puts a service account and a ConfigMap into each namespace that we make.
	_, isOurs, err := i.lookUp(ctx, reference("v1", "Namespace", object.GetNamespace()))
	if err == nil && !isOurs {
		err = errFound
	}
	return labelled, err
}

func (i *installer) lookUp(ctx context.Context, object *unstructured.Unstructured) (exists, isOurs bool, err error) {
	stored := reference(object.GetAPIVersion(), object.GetKind(), object.GetName())
	err = i.Get(ctx, object.GetName(), object.GetNamespace(), stored)
	return err == nil, stored.GetLabels()[cleanup.RunLabel] == i.labels[cleanup.RunLabel], client.IgnoreNotFound(err)
}

// checkVacant refuses a cluster that has Workflows, whatever the target's own CRDs: two controllers would take each other's.
func (i *installer) checkVacant(ctx context.Context) error {
	const name = "workflows.argoproj.io"
	exists, _, err := i.lookUp(ctx, reference("apiextensions.k8s.io/v1", "CustomResourceDefinition", name))
	if exists {
		return fmt.Errorf("the CRD %s: %w", name, errFound)
	}
	return err
}

func reference(apiVersion, kind, name string) *unstructured.Unstructured {
	return &unstructured.Unstructured{Object: map[string]any{"apiVersion": apiVersion, "kind": kind, "metadata": map[string]any{"name": name}}}
}
