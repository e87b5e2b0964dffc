package world

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// This file has what a cluster does about claims and budgets: admission, binding, scheduling and protection.

const (
	claimKind       = "PersistentVolumeClaim"
	claimProtection = "kubernetes.io/pvc-protection"
)

func typed[T any](object *unstructured.Unstructured) (value T, err error) {
	return value, asBadRequest(runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, &value))
}

// admitStorage makes those checks of a new claim or budget that an author is likely to meet. A claim is bound at once.
func (w *World) admitStorage(object *unstructured.Unstructured) error {
	invalid := func(problem *field.Error) error {
		return apierrors.NewInvalid(object.GroupVersionKind().GroupKind(), object.GetName(), field.ErrorList{problem})
	}
	switch spec := field.NewPath("spec"); object.GetKind() {
	case "PodDisruptionBudget":
		budget, err := typed[policyv1.PodDisruptionBudget](object)
		if budget.Spec.MinAvailable != nil && budget.Spec.MaxUnavailable != nil {
			return invalid(field.Forbidden(spec, "minAvailable and maxUnavailable cannot be both set"))
		}
		return err
	case claimKind:
		claim, err := typed[corev1.PersistentVolumeClaim](object)
		switch {
		case err != nil:
			return err
		case len(claim.Spec.AccessModes) == 0:
			return invalid(field.Required(spec.Child("accessModes"), "at least 1 access mode is required"))
		case claim.Spec.Resources.Requests.Storage().Sign() <= 0:
			return invalid(field.Required(spec.Child("resources").Key("storage"), "must be greater than zero"))
		}
		if err := w.checkQuotas(claim); err != nil {
			return apierrors.NewForbidden(resourceOf(refOf(object)), claim.Name, err)
		}
		object.SetFinalizers(append(object.GetFinalizers(), claimProtection))
		object.Object["status"] = map[string]any{"phase": string(corev1.ClaimBound)}
	}
	return nil
}

// QuotaLimits names what a ResourceQuota can limit here.
func QuotaLimits() []string {
	return []string{"count/persistentvolumeclaims", "persistentvolumeclaims", "requests.storage"}
}

func (w *World) checkQuotas(claim corev1.PersistentVolumeClaim) error {
	claims := []corev1.PersistentVolumeClaim{claim}
	for _, object := range w.listObjects(claimKind) {
		other, _ := typed[corev1.PersistentVolumeClaim](object) // What is stored was decodable.
		claims = append(claims, other)
	}
	count, size := *resource.NewQuantity(int64(len(claims)), resource.DecimalSI), resource.Quantity{}
	for _, claim := range claims {
		size.Add(*claim.Spec.Resources.Requests.Storage())
	}
	for _, object := range w.listObjects("ResourceQuota") {
		quota, _ := typed[corev1.ResourceQuota](object)
		for _, name := range QuotaLimits() {
			needed := count
			if name == string(corev1.ResourceRequestsStorage) {
				needed = size
			}
			if limit, isLimited := quota.Spec.Hard[corev1.ResourceName(name)]; isLimited && limit.Cmp(needed) < 0 {
				return fmt.Errorf("exceeded quota: %s, limited: %s=%s", quota.Name, name, limit.String())
			}
		}
	}
	return nil
}

func claimsOf(object *corev1.Pod) (names []string) {
	for _, volume := range object.Spec.Volumes {
		if source := volume.PersistentVolumeClaim; source != nil {
			names = append(names, source.ClaimName)
		}
	}
	return names
}

// lackingClaim says, in a scheduler's words, why a pod must wait for a claim, or returns "".
func (w *World) lackingClaim(object *corev1.Pod) string {
	for _, name := range claimsOf(object) {
		claim := stored[corev1.PersistentVolumeClaim](w, claimKind, name)
		if claim == nil && !w.options.Lenient {
			return fmt.Sprintf("persistentvolumeclaim %q not found", name)
		} else if claim != nil && claim.DeletionTimestamp != nil {
			return fmt.Sprintf("persistentvolumeclaim %q is being deleted", name)
		}
	}
	return ""
}

// claimChanged follows each revision of a claim.
func (w *World) claimChanged(name string, gone bool) {
	if gone {
		delete(w.claims, "claim "+name)
	}
	w.releaseLater(name)
	for _, p := range sortedValues(w.pods) {
		if p.awaitsClaim && w.lackingClaim(p.object) == "" {
			p.awaitsClaim = false
			w.clock.After(kubeletDelay, p.schedule)
		}
	}
}

// releaseLater lets deleted claims go once no pod on the node names them, whether or not that pod has ended.
func (w *World) releaseLater(names ...string) {
	for _, name := range names {
		w.clock.After(kubeletDelay, func() {
			claim, _ := decodeObject(w.objects[objectKey{claimKind, name}])
			isUser := func(p *pod) bool { return !p.started.IsZero() && slices.Contains(claimsOf(p.object), name) }
			if claim == nil || claim.GetDeletionTimestamp() == nil || slices.ContainsFunc(sortedValues(w.pods), isUser) {
				return
			}
			if i := slices.Index(claim.GetFinalizers(), claimProtection); i >= 0 {
				claim.SetFinalizers(slices.Delete(claim.GetFinalizers(), i, i+1))
				w.Halt(w.put(claim))
			}
		})
	}
}
