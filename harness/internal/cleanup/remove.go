package cleanup

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/dynamic"
)

// goneWithin bounds the wait for a namespace or a CRD to go.
const goneWithin = 2 * time.Minute

func (o object) isCRD() bool { return o.kind.Resource == "customresourcedefinitions" }

func (o object) isNamespace() bool { return o.kind.GroupResource().String() == "namespaces" }

func (f *finder) resourceOf(o object) dynamic.ResourceInterface {
	return f.dynamic.Resource(o.kind).Namespace(o.GetNamespace())
}

// remove deletes objects, and waits for the namespaces and CRDs among them, as the next run makes its own of the same names.
func (f *finder) remove(ctx context.Context, objects []object, say func(string)) error {
	all := objects
	objects, keptErr := f.withoutInUse(ctx, slices.Clone(all))
	waiting := orphansOf(all, objects)
	failures := []error{keptErr}
	var awaited []object
	for _, o := range objects {
		// The name may be another run's by now.
		options := metav1.DeleteOptions{PropagationPolicy: new(metav1.DeletePropagationBackground), Preconditions: metav1.NewUIDPreconditions(string(o.GetUID()))}
		switch err := f.resourceOf(o).Delete(ctx, o.GetName(), options); {
		case err == nil:
			say("deleted " + o.String())
		case !apierrors.IsNotFound(err) && !apierrors.IsConflict(err):
			failures = append(failures, fmt.Errorf("delete %s: %w", o, err))
			continue
		}
		if !f.isHasty && (o.isCRD() || o.isNamespace() || o.isKeeper()) {
			awaited = append(awaited, o)
		}
	}
	err := wait.PollUntilContextTimeout(ctx, 200*time.Millisecond, goneWithin, true, func(ctx context.Context) (bool, error) {
		f.free(ctx, waiting)
		awaited = slices.DeleteFunc(awaited, func(o object) bool {
			now, err := f.resourceOf(o).Get(ctx, o.GetName(), metav1.GetOptions{})
			return apierrors.IsNotFound(err) || err == nil && now.GetUID() != o.GetUID()
		})
		return len(awaited) == 0, nil
	})
	if err != nil {
		failures = append(failures, fmt.Errorf("wait for %v to go: %w", awaited, err))
	}
	return errors.Join(failures...)
}

// withoutInUse leaves out each CRD of which somebody else has made an object, and that object's namespace. Its error names them.
func (f *finder) withoutInUse(ctx context.Context, objects []object) ([]object, error) {
	var failures []error
	inUse := map[string]bool{}
	objects = slices.DeleteFunc(objects, func(crd object) bool {
		if !crd.isCRD() {
			return false
		}
		theirs, err := f.othersOf(ctx, crd)
		for _, o := range theirs {
			inUse[o.GetNamespace()] = true
		}
		if len(theirs) > 0 {
			err = fmt.Errorf("no run made %s in the namespace %q", theirs[0], theirs[0].GetNamespace())
		}
		if err != nil {
			failures = append(failures, fmt.Errorf("kept %s: %w", crd, err))
		}
		return err != nil
	})
	return slices.DeleteFunc(objects, func(o object) bool { return o.isNamespace() && inUse[o.GetName()] }), errors.Join(failures...)
}

// kindOf is what a CRD defines.
func kindOf(crd object) (kind schema.GroupVersionResource) {
	kind.Group, _, _ = unstructured.NestedString(crd.Object, "spec", "group")
	kind.Resource, _, _ = unstructured.NestedString(crd.Object, "spec", "names", "plural")
	versions, _, _ := unstructured.NestedSlice(crd.Object, "spec", "versions")
	for _, entry := range versions {
		if version, _ := entry.(map[string]any); version["served"] == true {
			kind.Version, _ = version["name"].(string)
		}
	}
	return kind
}

func (f *finder) othersOf(ctx context.Context, crd object) (theirs []object, err error) {
	kind := kindOf(crd)
	list, err := f.dynamic.Resource(kind).List(ctx, metav1.ListOptions{LabelSelector: "!" + RunLabel})
	if apierrors.IsNotFound(err) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	for _, item := range list.Items {
		if len(item.GetOwnerReferences()) == 0 && item.GetDeletionTimestamp() == nil {
			theirs = append(theirs, object{&item, kind})
		}
	}
	return theirs, nil
}
