package world

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	jsonpatch "github.com/evanphx/json-patch/v5"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/objects"
)

// This file is the API server for objects of any kind. Its errors are those of a real one.

func resourceOf(ref objects.Ref) schema.GroupResource {
	plural, _ := meta.UnsafeGuessKindToResource(schema.FromAPIVersionAndKind(ref.APIVersion, ref.Kind))
	return plural.GroupResource()
}

func refOf(object *unstructured.Unstructured) objects.Ref {
	return objects.Ref{APIVersion: object.GetAPIVersion(), Kind: object.GetKind(), Name: object.GetName()}
}

func decodeObject(manifest []byte) (*unstructured.Unstructured, error) {
	object := &unstructured.Unstructured{}
	if err := object.UnmarshalJSON(manifest); err != nil {
		return nil, apierrors.NewBadRequest(err.Error())
	}
	return object, nil
}

// getObject returns a copy.
func (w *World) getObject(ref objects.Ref) (*unstructured.Unstructured, error) {
	manifest, err := w.objects[objectKey{ref.Kind, ref.Name}], error(nil)
	if wf := w.workflows[ref.Name]; ref.Kind == "Workflow" && wf != nil {
		manifest, err = json.Marshal(wf.object)
	} else if p := w.pods[ref.Name]; ref.Kind == "Pod" && p != nil {
		manifest, err = json.Marshal(p.object)
	}
	if err != nil {
		return nil, apierrors.NewInternalError(err)
	} else if manifest == nil {
		return nil, apierrors.NewNotFound(resourceOf(ref), ref.Name)
	}
	return decodeObject(manifest)
}

func (w *World) writeObject(write objects.Write) error {
	if write.Verb == objects.Create {
		_, err := w.createObject(write.Body)
		return err
	}
	old, err := w.getObject(write.Ref)
	switch {
	case err != nil:
		return err
	case write.UID != "" && write.UID != old.GetUID():
		return conflict(old)
	case write.Verb == objects.Delete:
		return w.deleteObject(old)
	}
	return w.patchObject(old, write.PatchType, write.Body)
}

func conflict(object *unstructured.Unstructured) error {
	return apierrors.NewConflict(resourceOf(refOf(object)), object.GetName(), errors.New("the object has been modified"))
}

// createObject returns the new object's name.
func (w *World) createObject(manifest []byte) (string, error) {
	object, err := decodeObject(manifest)
	if err != nil {
		return "", err
	}
	if _, err := w.getObject(refOf(object)); err == nil {
		return "", apierrors.NewAlreadyExists(resourceOf(refOf(object)), object.GetName())
	}
	if object.GetKind() == "Workflow" {
		name, err := w.Create(manifest)
		return name, asBadRequest(err)
	}
	metadata := metav1.ObjectMeta{Name: object.GetName(), GenerateName: object.GetGenerateName()}
	if err := w.admit(&metadata); err != nil {
		return "", asBadRequest(err)
	}
	object.SetName(metadata.Name)
	return object.GetName(), w.add(object)
}

func asBadRequest(err error) error {
	if err == nil {
		return nil
	}
	return apierrors.NewBadRequest(err.Error())
}

// add stores an object that is new.
func (w *World) add(object *unstructured.Unstructured) error {
	if err := w.admitStorage(object); err != nil {
		return err
	}
	object.SetNamespace(cmp.Or(object.GetNamespace(), metav1.NamespaceDefault))
	object.SetCreationTimestamp(w.stamp())
	object.SetUID(types.UID(fmt.Sprintf("00000000-0000-4000-9000-%012x", w.objectVersion+1)))
	return w.put(object)
}

// put stores a revision. It is the last if the object is being deleted, and has no finalizer left.
func (w *World) put(object *unstructured.Unstructured) error {
	w.objectVersion++
	object.SetResourceVersion(strconv.Itoa(w.objectVersion))
	manifest, err := json.Marshal(object.Object)
	if check := decodable[object.GetKind()]; err == nil && check != nil {
		err = check(manifest)
	}
	if err != nil {
		return asBadRequest(err)
	}
	key, gone := objectKey{object.GetKind(), object.GetName()}, object.GetDeletionTimestamp() != nil && len(object.GetFinalizers()) == 0
	if w.objects[key] = manifest; gone {
		delete(w.objects, key)
		w.collectDependents(object.GetUID())
	}
	w.emit(Revision{Other: manifest, Deleted: gone})
	if key.kind == claimKind {
		w.claimChanged(key.name, gone)
	}
	w.retryPendingPods()
	w.wakeFollowers()
	if key.kind == api.KindCronWorkflow {
		w.wakeCron(key.name)
	}
	return nil
}

func (w *World) patchObject(old *unstructured.Unstructured, patchType types.PatchType, patch []byte) error {
	before, err := json.Marshal(old.Object)
	if err != nil {
		return apierrors.NewInternalError(err)
	}
	after, err := applyPatch(old.GroupVersionKind(), before, patchType, patch)
	if err != nil {
		return asBadRequest(err)
	}
	object, err := decodeObject(after)
	switch {
	case err != nil:
		return err
	case object.GetUID() != old.GetUID(), object.GetResourceVersion() != old.GetResourceVersion():
		return conflict(old)
	case refOf(object) != refOf(old):
		return apierrors.NewBadRequest("a patch cannot change the apiVersion, kind or name")
	case jsonpatch.Equal(before, after):
		return nil
	case old.GetKind() == "Workflow":
		return asBadRequest(w.edit(old.GetName(), func(*api.Workflow) (*api.Workflow, error) {
			edited := &api.Workflow{}
			return edited, json.Unmarshal(after, edited)
		}))
	case old.GetKind() == "Pod" && w.pods[old.GetName()] != nil:
		w.pods[old.GetName()].write(func(next *corev1.Pod) { next.Labels, next.Annotations = object.GetLabels(), object.GetAnnotations() })
		return nil
	case old.GetKind() == "ConfigMap":
		defer w.Wake() // it may hold the limit of a semaphore
	}
	return w.put(object)
}

func applyPatch(kind schema.GroupVersionKind, manifest []byte, patchType types.PatchType, patch []byte) ([]byte, error) {
	switch patchType {
	case types.JSONPatchType:
		operations, err := jsonpatch.DecodePatch(patch)
		if err != nil {
			return nil, err
		}
		return operations.Apply(manifest)
	case types.StrategicMergePatchType:
		typed, err := scheme.Scheme.New(kind)
		if err != nil {
			return nil, fmt.Errorf("a %s takes no strategic merge patch", kind.Kind)
		}
		return strategicpatch.StrategicMergePatch(manifest, patch, typed)
	}
	return jsonpatch.MergePatch(manifest, patch)
}

func (w *World) deleteObject(object *unstructured.Unstructured) error {
	switch name := object.GetName(); {
	case object.GetKind() == "Workflow":
		_, err := w.Act("delete", name, ActionOptions{})
		return err
	case object.GetKind() == "Pod" && w.pods[name] != nil:
		return w.DeletePod(name, "")
	case object.GetDeletionTimestamp() != nil:
		return nil
	}
	object.SetDeletionTimestamp(new(w.stamp()))
	return w.put(object)
}

// collectDependents deletes the Workflows and other objects of an owner that is gone, as the garbage collector does.
func (w *World) collectDependents(owner types.UID) {
	isOwner := func(reference metav1.OwnerReference) bool { return reference.UID == owner }
	w.clock.After(kubeletDelay, func() {
		for _, wf := range sortedValues(w.workflows) {
			if slices.ContainsFunc(wf.object.OwnerReferences, isOwner) {
				_, _ = w.Act("delete", wf.object.Name, ActionOptions{}) // It exists.
			}
		}
		for _, object := range w.listObjects("") {
			if slices.ContainsFunc(object.GetOwnerReferences(), isOwner) {
				w.Halt(w.deleteObject(object))
			}
		}
	})
}

// listObjects returns copies of the objects of one kind or, with "", of all, but for Workflows and their pods.
func (w *World) listObjects(kind string) (list []*unstructured.Unstructured) {
	for _, key := range slices.SortedFunc(maps.Keys(w.objects), objectKey.compare) {
		if kind == "" || key.kind == kind {
			object, _ := decodeObject(w.objects[key]) // What is stored was decodable.
			list = append(list, object)
		}
	}
	return list
}
