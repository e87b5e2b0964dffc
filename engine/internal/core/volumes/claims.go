package volumes

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/objects"
	"github.com/wfconform/wfconform/engine/internal/vars"
)

// protection keeps a deleted claim for as long as any pod names it, even one that has ended.
const protection = "kubernetes.io/pvc-protection"

func claimRef(name string) objects.Ref {
	return objects.Ref{APIVersion: "v1", Kind: "PersistentVolumeClaim", Name: name}
}

func (k Keeper) provideClaims(wanted api.Provisions, scope *vars.Scope) (wait *Wait, err error) {
	status := &k.Workflow.Status
	if len(status.Claims) >= len(wanted.VolumeClaimTemplates) {
		return nil, nil
	}
	templates, err := resolveClaims(wanted, scope)
	if err != nil {
		return nil, err
	}
	var made []corev1.Volume
	for i, template := range templates {
		ref := claimRef(k.Workflow.Name + "-" + template.Name)
		missing, problem := k.ensure(ref, corev1.PersistentVolumeClaim{
			TypeMeta:   metav1.TypeMeta{APIVersion: ref.APIVersion, Kind: ref.Kind},
			ObjectMeta: k.metadata(ref.Name, template.ObjectMeta), Spec: template.Spec,
		})
		if problem != nil && err == nil {
			err = fmt.Errorf("volumeClaimTemplates[%d]: %w", i, problem)
		}
		if wait = graver(wait, missing); missing == nil && problem == nil {
			source := &corev1.PersistentVolumeClaimVolumeSource{ClaimName: ref.Name}
			made = append(made, corev1.Volume{Name: template.Name, VolumeSource: corev1.VolumeSource{PersistentVolumeClaim: source}})
		}
	}
	status.Claims = made
	return wait, err
}

// resolveClaims checks the templates, and replaces their variables.
func resolveClaims(wanted api.Provisions, scope *vars.Scope) ([]corev1.PersistentVolumeClaim, error) {
	if strategy := wanted.VolumeClaimGC.Strategy; strategy != "" && strategy != api.OnWorkflowSuccess && strategy != api.OnWorkflowCompletion {
		return nil, fmt.Errorf("volumeClaimGC.strategy '%s' is neither %s nor %s", strategy, api.OnWorkflowSuccess, api.OnWorkflowCompletion)
	}
	templates, err := vars.SubstituteIn(scope, wanted.VolumeClaimTemplates)
	if err != nil {
		return nil, fmt.Errorf("volumeClaimTemplates: %w", err)
	}
	for i, template := range templates {
		switch name := template.Name; {
		case name == "":
			return nil, fmt.Errorf("volumeClaimTemplates[%d].metadata.name is required", i)
		case strings.Contains(wanted.VolumeClaimTemplates[i].Name, "{{="): // a random one would make a claim in every pass
			return nil, fmt.Errorf("volumeClaimTemplates[%d].metadata.name cannot hold an expression", i)
		case slices.ContainsFunc(templates[:i], func(earlier corev1.PersistentVolumeClaim) bool { return earlier.Name == name }):
			return nil, fmt.Errorf("volumeClaimTemplates[%d].metadata.name '%s' is not unique", i, name)
		}
	}
	return templates, nil
}

func (k Keeper) releaseClaims() {
	var left []corev1.Volume
	for _, volume := range k.Workflow.Status.Claims {
		if source := volume.PersistentVolumeClaim; source != nil && !k.remove(claimRef(source.ClaimName)) {
			left = append(left, volume)
		}
	}
	k.Workflow.Status.Claims = left
}

// unprotect lets a deleted claim go although the pods that used it are kept. It waits until they have ended, and reports whether it is done.
func (k Keeper) unprotect(ref objects.Ref, claim *unstructured.Unstructured) bool {
	if !k.owns(claim) || !slices.Contains(claim.GetFinalizers(), protection) {
		return true
	}
	if !slices.ContainsFunc(k.Pods, func(pod *corev1.Pod) bool { return mayUse(pod, ref.Name) }) {
		// If this is refused, the claim goes once its pods have.
		_ = k.Objects.Ask(objects.MergePatch(ref, map[string]map[string]any{"metadata": {
			"resourceVersion": claim.GetResourceVersion(),
			"finalizers":      slices.DeleteFunc(claim.GetFinalizers(), func(finalizer string) bool { return finalizer == protection }),
		}}))
	}
	return false
}

func mayUse(pod *corev1.Pod, claim string) bool {
	isLive := pod.Spec.NodeName != "" && pod.Status.Phase != corev1.PodSucceeded && pod.Status.Phase != corev1.PodFailed
	return isLive && slices.ContainsFunc(pod.Spec.Volumes, func(volume corev1.Volume) bool {
		return volume.PersistentVolumeClaim != nil && volume.PersistentVolumeClaim.ClaimName == claim
	})
}
