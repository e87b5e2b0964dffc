package deploy

import (
	"context"
	"fmt"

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

// RunPod starts a pod in the plan's namespace, and returns its address once it is ready.
func (i *Installation) RunPod(ctx context.Context, pod *unstructured.Unstructured) (ip string, err error) {
	if err := i.installer.apply(ctx, pod); err != nil {
		return "", fmt.Errorf("apply the pod %s: %w", pod.GetName(), err)
	}
	err = await(ctx, "the pod "+pod.GetName()+" to be ready", func(ctx context.Context) (bool, error) {
		stored := reference("v1", "Pod", pod.GetName())
		if err := i.installer.Get(ctx, pod.GetName(), pod.GetNamespace(), stored); err != nil {
			return false, err
		}
		if phase, _, _ := unstructured.NestedString(stored.Object, "status", "phase"); phase == "Failed" {
			return false, fmt.Errorf("it is %s", phase)
		}
		ip, _, _ = unstructured.NestedString(stored.Object, "status", "podIP")
		return ip != "" && hasCondition(stored, "Ready"), nil
	})
	return ip, err
}
