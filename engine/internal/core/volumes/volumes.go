// Package volumes makes a workflow's claims and its disruption budget before its first step, and removes them after its last.
//
// status.persistentVolumeClaims lists the claims that have been seen to exist, so a running workflow reads none of them again.
package volumes

import (
	"cmp"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/objects"
	"github.com/wfconform/wfconform/engine/internal/vars"
)

// Keeper looks after one workflow's claims and budget, for one pass.
type Keeper struct {
	// Workflow's status is changed.
	Workflow *api.Workflow
	Objects  *objects.Access
	Pods     []*corev1.Pod

	onlyLooks bool
}

// Wait says why a workflow cannot run its steps yet.
type Wait struct {
	// Obstacle is empty if what is missing has just been asked for.
	Obstacle string
}

// Provide asks for whatever is missing. It returns nil once all is there. An error will last.
func (k Keeper) Provide(wanted api.Provisions, scope *vars.Scope) (*Wait, error) {
	// A claim that was made in the pass that ends the workflow would never be listed, and so never collected.
	if wait, err := k.Survey(wanted, scope); wait == nil || err != nil {
		return nil, err
	}
	return k.provide(wanted, scope)
}

// Survey is [Keeper.Provide], but creates nothing.
func (k Keeper) Survey(wanted api.Provisions, scope *vars.Scope) (*Wait, error) {
	k.onlyLooks = true
	return k.provide(wanted, scope)
}

func (k Keeper) provide(wanted api.Provisions, scope *vars.Scope) (*Wait, error) {
	budgetWait, err := k.provideBudget(wanted.PodDisruptionBudget, scope)
	if err != nil {
		return nil, fmt.Errorf("podDisruptionBudget: %w", err)
	}
	claimWait, err := k.provideClaims(wanted, scope)
	return graver(claimWait, budgetWait), err
}

// graver prefers a wait that has an obstacle.
func graver(a, b *Wait) *Wait {
	if a == nil || b != nil && a.Obstacle == "" {
		return b
	}
	return a
}

// Release removes what a finished workflow no longer needs.
func (k Keeper) Release(wanted api.Provisions) {
	if wanted.PodDisruptionBudget != nil {
		k.releaseBudget()
	}
	if k.Workflow.Status.Phase == api.Succeeded || wanted.VolumeClaimGC.Strategy == api.OnWorkflowCompletion {
		k.releaseClaims()
	}
}

// metadata is that of an object which goes when the workflow does.
func (k Keeper) metadata(name string, written metav1.ObjectMeta) metav1.ObjectMeta {
	wf := k.Workflow
	return metav1.ObjectMeta{
		Name: name, Namespace: wf.Namespace, Annotations: written.Annotations, Finalizers: written.Finalizers,
		Labels: labels.Merge(written.Labels, labels.Set{api.LabelWorkflow: wf.Name}),
		OwnerReferences: []metav1.OwnerReference{
			{APIVersion: api.APIVersion, Kind: "Workflow", Name: wf.Name, UID: wf.UID, Controller: new(true), BlockOwnerDeletion: new(true)},
		},
	}
}

// ensure returns nil once the object exists and is the workflow's own. It reads before it creates, as a full quota refuses even a duplicate.
func (k Keeper) ensure(ref objects.Ref, wanted any) (*Wait, error) {
	existing, err := k.Objects.Get(ref)
	switch {
	case err != nil:
		return nil, err
	case existing == nil && k.onlyLooks:
		return &Wait{}, nil
	case existing == nil:
		refusal := k.Objects.Ask(objects.Creation(ref, wanted))
		if refusal == nil {
			return &Wait{}, nil
		} else if refusal.Permanent {
			return nil, refusal
		}
		return &Wait{fmt.Sprintf("Waiting for the %s to be created: %s", ref, refusal.Message)}, nil
	case existing.GetDeletionTimestamp() != nil, k.isNamesakes(existing):
		k.unprotect(ref, existing)
		k.Objects.Follow()
		return &Wait{fmt.Sprintf("Waiting for an earlier %s to be deleted", ref)}, nil
	case !k.owns(existing):
		return nil, fmt.Errorf("the %s already exists, and does not belong to this workflow", ref)
	}
	return nil, nil
}

func (k Keeper) owns(object *unstructured.Unstructured) bool {
	return slices.ContainsFunc(object.GetOwnerReferences(), func(owner metav1.OwnerReference) bool { return owner.UID == k.Workflow.UID })
}

// isNamesakes reports an object of a deleted workflow of the same name. The garbage collector is about to take it.
func (k Keeper) isNamesakes(object *unstructured.Unstructured) bool {
	owner := cmp.Or(metav1.GetControllerOf(object), &metav1.OwnerReference{})
	return owner.Kind == "Workflow" && owner.Name == k.Workflow.Name && owner.UID != k.Workflow.UID
}

// remove reports whether nothing is left to do about an object. One that may not be read or deleted goes with the workflow.
func (k Keeper) remove(ref objects.Ref) bool {
	existing, _ := k.Objects.Get(ref)
	if existing == nil || !k.owns(existing) {
		return true
	} else if existing.GetDeletionTimestamp() != nil {
		return k.unprotect(ref, existing)
	}
	_ = k.Objects.Ask(objects.Write{Verb: objects.Delete, Ref: ref, UID: existing.GetUID()})
	return false
}
