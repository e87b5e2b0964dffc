// Package resource does the work of a resource template: it acts as kubectl would, waits for the conditions, and reads the outputs.
package resource

import (
	"errors"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/task"
)

// Object is an object of any kind.
type Object = unstructured.Unstructured

// Ref names an object. A kind that has no namespaces ignores Namespace.
type Ref struct {
	schema.GroupVersionKind
	Namespace, Name string
}

func (r Ref) String() string { return r.Kind + " " + r.Name }

// RefOf names the object.
func RefOf(object *Object) Ref {
	return Ref{object.GroupVersionKind(), object.GetNamespace(), object.GetName()}
}

// WriteOptions go with each write but a deletion.
type WriteOptions struct {
	FieldManager, FieldValidation string
	// Force takes over the fields of other managers, in a server-side apply.
	Force bool
}

// Cluster is the API server, as the step's service account reaches it. Its errors are those of apierrors.
type Cluster interface {
	// Kind resolves a word of the flags, such as cm or jobs.batch.
	Kind(word string) (schema.GroupVersionKind, error)
	Get(ref Ref) (*Object, error)
	// List ignores the name.
	List(ref Ref, selector string) ([]Object, error)
	Create(object *Object, options WriteOptions) (*Object, error)
	Replace(object *Object, options WriteOptions) (*Object, error)
	Patch(ref Ref, kind types.PatchType, patch []byte, options WriteOptions) (*Object, error)
	Delete(ref Ref, options metav1.DeleteOptions) error
	// Await blocks until the object may have changed. Its error fails the wait, unless it is [ErrAsGoodAsDone].
	Await(ref Ref) error
}

// ErrAsGoodAsDone ends a wait as a success. It is for a cluster that lacks the controller which would move the object on.
var ErrAsGoodAsDone = errors.New("the wait counts as over")

// Job is a resource template that has been read and found sound, so that no mistake in it shows only after the action.
type Job struct {
	task       *task.Task
	flags      task.Flags
	manifest   []byte
	conditions conditions
	readers    []reader
}

// Prepare reads a task, whose manifest may have come from a file.
func Prepare(t *task.Task, manifest []byte) (job *Job, err error) {
	r := t.Resource
	if r.Action == api.ActionDelete && (r.SuccessCondition+r.FailureCondition != "" || len(t.Outputs) > 0) {
		return nil, errors.New("a deletion leaves no object for successCondition, failureCondition or outputs")
	}
	job = &Job{task: t, manifest: manifest}
	if job.flags, err = task.ParseFlags(r.Action, r.Flags); err != nil {
		return nil, err
	}
	if job.conditions, err = parseConditions(r); err != nil {
		return nil, err
	}
	job.readers, err = parseReaders(t.Outputs)
	return job, err
}

// Act performs the action. It returns the object, or nil after a deletion, or if a missing one is to be ignored.
func (j *Job) Act(cluster Cluster) (*Object, error) {
	switch j.task.Resource.Action {
	case api.ActionDelete:
		return nil, j.delete(cluster)
	case api.ActionPatch:
		return j.patch(cluster)
	case api.ActionGet:
		return j.get(cluster)
	}
	object, err := j.object()
	if err != nil {
		return nil, err
	}
	options, err := j.writeOptions()
	switch action := j.task.Resource.Action; {
	case err != nil:
		return nil, err
	case action == api.ActionCreate:
		return cluster.Create(object, options)
	case object.GetName() == "":
		return nil, fmt.Errorf("the action %s needs metadata.name", action)
	case action == api.ActionReplace:
		return replace(cluster, object, options)
	case j.flags.ServerSide:
		return applyOnServer(cluster, object, options)
	}
	return apply(cluster, object, options)
}

func (j *Job) get(cluster Cluster) (*Object, error) {
	ref, err := j.target(cluster)
	if err != nil {
		return nil, err
	}
	object, err := cluster.Get(ref)
	if apierrors.IsNotFound(err) && j.flags.IgnoreNotFound && j.conditions.success == nil {
		return nil, nil
	}
	return object, err
}

func (j *Job) writeOptions() (WriteOptions, error) {
	validation, known := map[string]string{
		"strict": metav1.FieldValidationStrict, "true": metav1.FieldValidationStrict, "warn": metav1.FieldValidationWarn,
		"ignore": metav1.FieldValidationIgnore, "false": metav1.FieldValidationIgnore,
	}[j.flags.Validate]
	if !known {
		return WriteOptions{}, fmt.Errorf("--validate must be strict, warn, ignore, true or false, not '%s'", j.flags.Validate)
	}
	return WriteOptions{FieldManager: j.flags.FieldManager, FieldValidation: validation, Force: j.flags.ForceConflicts}, nil
}
