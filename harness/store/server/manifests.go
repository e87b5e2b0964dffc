package server

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/store"
)

// The variables from which the store's keys are read, in its pod and for a real S3 server.
const (
	AccessKeyVariable = "WFCONFORM_S3_ACCESS_KEY"
	SecretKeyVariable = "WFCONFORM_S3_SECRET_KEY"
)

// The store as a pod: its name, its port, and the command that serves.
const (
	PodName    = "wfconform-store"
	PodPort    = 9000
	PodCommand = "serve-store"
)

type object = map[string]any

func manifest(kind string, metadata, fields object) *unstructured.Unstructured {
	fields["apiVersion"], fields["kind"], fields["metadata"] = "v1", kind, metadata
	return &unstructured.Unstructured{Object: fields}
}

// Manifest is the Secret from which pods take the keys.
func (k Keys) Manifest() *unstructured.Unstructured {
	return manifest("Secret", object{"name": scenario.StoreSecret}, object{"stringData": object{"accessKey": k.Access, "secretKey": k.Secret}})
}

// Repository is the ConfigMap that makes the store the default artifact repository of a namespace.
func Repository(place store.Place) *unstructured.Unstructured {
	const layout = `s3:
  endpoint: %q
  bucket: %q
  region: %s
  insecure: true
  accessKeySecret: {name: %[4]s, key: accessKey}
  secretKeySecret: {name: %[4]s, key: secretKey}
`
	return manifest("ConfigMap", object{"name": store.RepositoriesName, "annotations": object{store.DefaultAnnotation: "default"}},
		object{"data": object{"default": fmt.Sprintf(layout, place.Endpoint, place.Bucket, Region, scenario.StoreSecret)}})
}

// Container is the part of the store's pod that is particular to it: its keys, its arguments to wfconform, and when it is ready.
func Container() corev1.Container {
	fromSecret := func(variable, key string) corev1.EnvVar {
		secret := corev1.LocalObjectReference{Name: scenario.StoreSecret}
		return corev1.EnvVar{Name: variable, ValueFrom: &corev1.EnvVarSource{SecretKeyRef: &corev1.SecretKeySelector{LocalObjectReference: secret, Key: key}}}
	}
	return corev1.Container{
		Args:           []string{PodCommand, fmt.Sprintf("[$(POD_IP)]:%d", PodPort)},
		Env:            []corev1.EnvVar{fromSecret(AccessKeyVariable, "accessKey"), fromSecret(SecretKeyVariable, "secretKey")},
		ReadinessProbe: &corev1.Probe{ProbeHandler: corev1.ProbeHandler{TCPSocket: &corev1.TCPSocketAction{Port: intstr.FromInt32(PodPort)}}, PeriodSeconds: 1},
	}
}
