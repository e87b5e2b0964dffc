package resource

import (
	"cmp"
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/jsonmergepatch"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	"k8s.io/client-go/kubernetes/scheme"
)

// maxRaces is how often a write starts again because somebody else wrote between its read and itself.
const maxRaces = 5

func (j *Job) patch(cluster Cluster) (*Object, error) {
	strategy := cmp.Or(j.task.Resource.MergeStrategy, "strategic")
	kind, known := map[string]types.PatchType{"strategic": types.StrategicMergePatchType, "merge": types.MergePatchType, "json": types.JSONPatchType}[strategy]
	if !known {
		return nil, fmt.Errorf("mergeStrategy must be strategic, merge or json, not '%s'", strategy)
	}
	written, err := documents(j.manifest)
	if err != nil {
		return nil, err
	} else if len(written) != 1 {
		return nil, fmt.Errorf("the manifest must hold one patch, not %d", len(written))
	} else if kind == types.JSONPatchType && len(j.flags.Words) == 0 {
		return nil, errors.New("a JSON patch names no object, so the flags must give a kind and a name")
	}
	ref, err := j.target(cluster)
	if err != nil {
		return nil, err
	}
	patch := written[0]
	if j.task.Owner != nil {
		if patch, err = j.patchWithOwner(); err != nil {
			return nil, fmt.Errorf("setOwnerReference: %w", err)
		}
	}
	return cluster.Patch(ref, kind, patch, WriteOptions{FieldManager: j.flags.FieldManager})
}

func (j *Job) patchWithOwner() ([]byte, error) {
	objects, err := j.objects()
	if err != nil {
		return nil, err
	}
	return objects[0].MarshalJSON()
}

// replace overwrites whatever revision there is, unless the manifest names one.
func replace(cluster Cluster, object *Object, options WriteOptions) (*Object, error) {
	if object.GetResourceVersion() != "" {
		return cluster.Replace(object, options)
	}
	return despiteRaces(func() (*Object, error) {
		current, err := cluster.Get(RefOf(object))
		if err != nil {
			return nil, err
		}
		object.SetResourceVersion(current.GetResourceVersion())
		return cluster.Replace(object, options)
	})
}

func despiteRaces(write func() (*Object, error)) (object *Object, err error) {
	for range maxRaces {
		if object, err = write(); !apierrors.IsConflict(err) && !apierrors.IsAlreadyExists(err) {
			break
		}
	}
	return object, err
}

func applyOnServer(cluster Cluster, object *Object, options WriteOptions) (*Object, error) {
	wanted, err := object.MarshalJSON()
	if err != nil {
		return nil, err
	}
	return cluster.Patch(RefOf(object), types.ApplyPatchType, wanted, options)
}

// apply keeps the manifest in kubectl's annotation. So it removes what an earlier apply set and this one does not, and leaves what others set.
func apply(cluster Cluster, object *Object, options WriteOptions) (*Object, error) {
	annotation := []string{"metadata", "annotations", corev1.LastAppliedConfigAnnotation}
	unstructured.RemoveNestedField(object.Object, annotation...)
	record, err := object.MarshalJSON()
	if err == nil {
		err = unstructured.SetNestedField(object.Object, string(record), annotation...)
	}
	if err != nil {
		return nil, fmt.Errorf("recording the manifest in its annotations: %w", err)
	}
	return despiteRaces(func() (*Object, error) {
		current, err := cluster.Get(RefOf(object))
		if apierrors.IsNotFound(err) {
			return cluster.Create(object, options)
		} else if err != nil {
			return nil, err
		}
		kind, patch, err := threeWayPatch(object, current)
		if err != nil {
			return nil, fmt.Errorf("comparing %s with its manifest: %w", RefOf(object), err)
		} else if string(patch) == "{}" {
			return current, nil
		}
		return cluster.Patch(RefOf(object), kind, patch, options)
	})
}

// threeWayPatch merges lists by their keys for Kubernetes' own kinds, which alone take a strategic patch.
func threeWayPatch(object, current *Object) (types.PatchType, []byte, error) {
	last := []byte(current.GetAnnotations()[corev1.LastAppliedConfigAnnotation])
	wanted, wantedErr := object.MarshalJSON()
	live, liveErr := current.MarshalJSON()
	if err := errors.Join(wantedErr, liveErr); err != nil {
		return "", nil, err
	}
	typed, err := scheme.Scheme.New(object.GroupVersionKind())
	if err != nil {
		patch, err := jsonmergepatch.CreateThreeWayJSONMergePatch(last, wanted, live)
		return types.MergePatchType, patch, err
	}
	keys, err := strategicpatch.NewPatchMetaFromStruct(typed)
	if err != nil {
		return "", nil, err
	}
	patch, err := strategicpatch.CreateThreeWayMergePatch(last, wanted, live, keys, true)
	return types.StrategicMergePatchType, patch, err
}
