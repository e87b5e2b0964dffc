package pods

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/wfconform/wfconform/engine/internal/api"
)

// withClaims adds the workflow's claims to its volumes. A volume hides a claim of the same name.
func withClaims(settings api.PodSettings, claims []corev1.Volume) api.PodSettings {
	for _, claim := range claims {
		if !slices.ContainsFunc(settings.Volumes, func(v corev1.Volume) bool { return v.Name == claim.Name }) {
			settings.Volumes = append(slices.Clip(settings.Volumes), claim)
		}
	}
	return settings
}
