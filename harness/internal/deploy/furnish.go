package deploy

import (
	"context"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// Furnish puts objects of the harness's own into each namespace of workflows. Call it before any play.
func (i *Installation) Furnish(ctx context.Context, objects ...*unstructured.Unstructured) error {
	if i.Pool != nil {
		i.Pool.furniture = append(i.Pool.furniture, objects...)
	}
	return i.installer.install(ctx, copies(objects))
}

// copies are for an installer, which sets the namespace of what it is given.
func copies(objects []*unstructured.Unstructured) []*unstructured.Unstructured {
	copied := make([]*unstructured.Unstructured, len(objects))
	for n, object := range objects {
		copied[n] = object.DeepCopy()
	}
	return copied
}
