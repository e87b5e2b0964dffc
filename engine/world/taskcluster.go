package world

import (
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/objects"
	"github.com/wfconform/wfconform/engine/internal/task/resource"
)

// taskCluster is the world's API server, as a task's service account reaches it.
type taskCluster struct{ *taskHost }

var shortNames = map[string]string{
	"cm": "configmap", "po": "pod", "svc": "service", "deploy": "deployment", "sts": "statefulset", "ds": "daemonset", "cj": "cronjob",
	"ns": "namespace", "pvc": "persistentvolumeclaim", "sa": "serviceaccount", "wf": "workflow", "cwf": "cronworkflow", "wftmpl": "workflowtemplate",
}

func storedRef(ref resource.Ref) objects.Ref {
	return objects.Ref{APIVersion: ref.GroupVersion().String(), Kind: ref.Kind, Name: ref.Name}
}

// Kind knows the kinds that the world holds. Any other word stands for a kind that has no objects.
func (c taskCluster) Kind(word string) (schema.GroupVersionKind, error) {
	name, _, _ := strings.Cut(strings.ToLower(word), ".")
	name = cmp.Or(shortNames[name], name)
	kinds := append(Kinds(), "Pod")
	for _, object := range c.pod.w.listObjects("") {
		kinds = append(kinds, object.GetKind())
	}
	for _, kind := range kinds {
		if name == strings.ToLower(kind) || name == resourceOf(objects.Ref{Kind: kind}).Resource {
			return schema.GroupVersionKind{Kind: kind}, nil
		}
	}
	return schema.GroupVersionKind{Kind: word}, nil
}

// authorize gives every right to an account of the installation's. One that was created in a strict world has none, as the world holds no roles.
func (c taskCluster) authorize(verb string, ref resource.Ref) error {
	w, account := c.pod.w, c.pod.object.Spec.ServiceAccountName
	if w.options.Lenient || w.objects[objectKey{"ServiceAccount", account}] == nil {
		return nil
	}
	return apierrors.NewForbidden(resourceOf(storedRef(ref)), ref.Name, fmt.Errorf("the service account %s may not %s it", account, verb))
}

func (c taskCluster) Get(ref resource.Ref) (*resource.Object, error) {
	if err := c.authorize("get", ref); err != nil {
		return nil, err
	}
	object, err := c.pod.w.getObject(storedRef(ref))
	if c.foreign = !c.isMovedOn(ref); err != nil {
		c.absent = ref
		return nil, err
	}
	if ref.Kind == "Secret" { // The world keeps a Secret as it was written.
		texts, _, _ := unstructured.NestedStringMap(object.Object, "stringData")
		for key, text := range texts {
			err = errors.Join(err, unstructured.SetNestedField(object.Object, base64.StdEncoding.EncodeToString([]byte(text)), "data", key))
		}
	}
	return object, err
}

// isMovedOn reports whether all that happens to an object on a cluster happens to it here too.
func (c taskCluster) isMovedOn(ref resource.Ref) bool {
	return slices.Contains(Kinds(), ref.Kind) || ref.Kind == "Pod" && c.pod.w.pods[ref.Name] != nil
}

func (c taskCluster) List(ref resource.Ref, selector string) (found []resource.Object, _ error) {
	wanted, err := labels.Parse(selector)
	if err = cmp.Or(err, c.authorize("list", ref)); err != nil {
		return nil, err
	}
	w := c.pod.w
	all := w.listObjects(ref.Kind)
	for _, name := range map[string][]string{"Workflow": slices.Sorted(maps.Keys(w.workflows)), "Pod": slices.Sorted(maps.Keys(w.pods))}[ref.Kind] {
		object, _ := w.getObject(objects.Ref{Kind: ref.Kind, Name: name}) // It exists.
		all = append(all, object)
	}
	for _, object := range all {
		if wanted.Matches(labels.Set(object.GetLabels())) {
			found = append(found, *object)
		}
	}
	return found, nil
}

func (c taskCluster) Create(object *resource.Object, _ resource.WriteOptions) (*resource.Object, error) {
	ref := resource.RefOf(object)
	manifest, err := object.MarshalJSON()
	if err = cmp.Or(err, c.authorize("create", ref)); err != nil {
		return nil, err
	}
	if ref.Name, err = c.pod.w.createObject(manifest); err != nil {
		return nil, err
	}
	note := Note{Workflow: c.pod.workflow.object.Name, Decision: Decision{
		Node: c.pod.object.Annotations[api.AnnotationNodeName], Kind: noteEvent, Text: "the " + ref.String() + " is created",
	}}
	if ref.Kind == "Workflow" {
		note.Child = ref.Name
	}
	c.pod.w.tell(note)
	return c.Get(ref)
}

func (c taskCluster) Replace(object *resource.Object, options resource.WriteOptions) (*resource.Object, error) {
	current, err := c.Get(resource.RefOf(object))
	if err != nil {
		return nil, err
	}
	object = object.DeepCopy()
	object.SetUID(current.GetUID())
	object.SetCreationTimestamp(current.GetCreationTimestamp())
	manifest, err := object.MarshalJSON()
	if err != nil {
		return nil, err
	}
	return c.Patch(resource.RefOf(object), types.JSONPatchType, fmt.Appendf(nil, `[{"op":"replace","path":"","value":%s}]`, manifest), options)
}

// Patch takes a server-side apply for a creation or a merge, as the world knows no field managers.
func (c taskCluster) Patch(ref resource.Ref, kind types.PatchType, patch []byte, options resource.WriteOptions) (*resource.Object, error) {
	current, err := c.Get(ref)
	if apierrors.IsNotFound(err) && kind == types.ApplyPatchType {
		if current, err = decodeObject(patch); err == nil {
			return c.Create(current, options)
		}
	} else if err == nil {
		err = c.pod.w.patchObject(current, kind, patch)
	}
	if err != nil {
		return nil, err
	}
	object, err := c.Get(ref)
	if apierrors.IsNotFound(err) { // The patch took its last finalizer.
		return current, nil
	}
	return object, err
}

func (c taskCluster) Delete(ref resource.Ref, _ metav1.DeleteOptions) error {
	object, err := c.Get(ref)
	if err != nil {
		return err
	}
	return c.pod.w.deleteObject(object)
}

func (c taskCluster) Await(ref resource.Ref) error {
	w := c.pod.w
	if c.stub != nil {
		return resource.ErrAsGoodAsDone
	} else if !c.isMovedOn(ref) {
		c.assume(fmt.Sprintf("the %s at once becomes what the step waits for", ref))
		return resource.ErrAsGoodAsDone
	}
	key := objectKey{}
	if ref.Kind == "Workflow" || ref.Kind == "Pod" {
		key = objectKey{ref.Kind, ref.Name}
	}
	if c.awaited = "the " + ref.String(); w.watchers == nil {
		w.watchers = map[objectKey][]func(){}
	}
	c.process.Await(func(done func()) func() {
		w.watchers[key] = append(w.watchers[key], done)
		return func() {}
	})
	return nil
}

// wakeWatchers keeps those of all other kinds under one key, as a revision does not name its object.
func (w *World) wakeWatchers(revision Revision) {
	var key objectKey
	if revision.Workflow != nil {
		key = objectKey{"Workflow", revision.Workflow.Name}
	} else if revision.Pod != nil {
		key = objectKey{"Pod", revision.Pod.Name}
	}
	for _, wake := range w.watchers[key] {
		wake()
	}
	delete(w.watchers, key)
}
