package pods

import (
	"errors"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/wfconform/wfconform/engine/internal/artifact"
)

// EnginePath is the engine's program in [Request.TaskImage].
const EnginePath = "/bin/wfconform-engine"

// ErrNoTaskImage ends a step whose pod would need that program.
var ErrNoTaskImage = errors.New("this step needs the engine's program in its pod, but the controller was started without --task-image")

// Credentials gives a container the secrets of some locations, for [artifact.SecretsFromEnvironment].
// Each is optional to the kubelet, so that a missing one ends the node with a message and does not leave it Pending.
func Credentials(locations ...artifact.Location) (env []corev1.EnvVar) {
	for _, location := range locations {
		for _, key := range location.Secrets() {
			if slices.ContainsFunc(env, func(v corev1.EnvVar) bool { return v.Name == key.Variable() }) {
				continue
			}
			env = append(env, corev1.EnvVar{Name: key.Variable(), ValueFrom: &corev1.EnvVarSource{
				SecretKeyRef: &corev1.SecretKeySelector{LocalObjectReference: corev1.LocalObjectReference{Name: key.Name}, Key: key.Key, Optional: new(true)},
			}})
		}
	}
	return env
}
