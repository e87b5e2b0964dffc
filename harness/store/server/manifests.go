package server

import (
	"fmt"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/store"
)

// The variables from which the store's keys are read, in its pod and for a real S3 server.
const (
	AccessKeyVariable = "WFCONFORM_S3_ACCESS_KEY"
	SecretKeyVariable = "WFCONFORM_S3_SECRET_KEY"
)

// The store as a pod: its name, its port, where its image has wfconform, and the command that serves.
const (
	PodName    = "wfconform-store"
	PodPort    = 9000
	PodProgram = "/bin/wfconform"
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

// Pod runs the store in a cluster, from an image that holds PodProgram.
func Pod(image string) *unstructured.Unstructured {
	fromSecret := func(variable, key string) object {
		return object{"name": variable, "valueFrom": object{"secretKeyRef": object{"name": scenario.StoreSecret, "key": key}}}
	}
	return manifest("Pod", object{"name": PodName}, object{"spec": object{
		"restartPolicy": "Never", "automountServiceAccountToken": false, "terminationGracePeriodSeconds": int64(1),
		"securityContext": object{"runAsNonRoot": true, "runAsUser": int64(65532)},
		"volumes":         []any{object{"name": "objects", "emptyDir": object{}}},
		"containers": []any{object{
			"name": "store", "image": image, "imagePullPolicy": "Never", "command": []any{PodProgram, PodCommand, fmt.Sprintf(":%d", PodPort)},
			"env":            []any{fromSecret(AccessKeyVariable, "accessKey"), fromSecret(SecretKeyVariable, "secretKey")},
			"volumeMounts":   []any{object{"name": "objects", "mountPath": "/tmp"}},
			"readinessProbe": object{"tcpSocket": object{"port": int64(PodPort)}, "periodSeconds": int64(1)},
		}},
	}})
}
