package scheduler

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	corelisters "k8s.io/client-go/listers/core/v1"
)

// lackingClaim says, in kube-scheduler's words, why a pod must wait for a claim. It returns "" if it need not.
func lackingClaim(pod *corev1.Pod, claims corelisters.PersistentVolumeClaimLister) string {
	const unbound = "pod has unbound immediate PersistentVolumeClaims"
	for _, volume := range pod.Spec.Volumes {
		if volume.Ephemeral != nil { // No controller makes its claim.
			return unbound
		} else if volume.PersistentVolumeClaim == nil {
			continue
		}
		name := volume.PersistentVolumeClaim.ClaimName
		switch claim, err := claims.PersistentVolumeClaims(pod.Namespace).Get(name); {
		case err != nil:
			return fmt.Sprintf("persistentvolumeclaim %q not found", name)
		case claim.DeletionTimestamp != nil:
			return fmt.Sprintf("persistentvolumeclaim %q is being deleted", name)
		case claim.Status.Phase != corev1.ClaimBound:
			return unbound
		}
	}
	return ""
}
