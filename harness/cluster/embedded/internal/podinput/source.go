// Package podinput works out what a pod's containers are given: their
// environment, their command line and the files in their volumes.
package podinput

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/utils/ptr"
)

// Source reads the values that one pod refers to.
type Source struct {
	Client        kubernetes.Interface
	Pod           *corev1.Pod
	PodIP, HostIP string
	// Allocatable stands in for a limit that a container does not set.
	Allocatable corev1.ResourceList
}

// configMap, like secret, returns an empty object for one that it could not read.
func (s Source) configMap(ctx context.Context, name string, optional *bool) (*corev1.ConfigMap, error) {
	object, err := s.Client.CoreV1().ConfigMaps(s.Pod.Namespace).Get(ctx, name, metav1.GetOptions{})
	return object, unlessOptional(err, "configmap", name, optional)
}

func (s Source) secret(ctx context.Context, name string, optional *bool) (*corev1.Secret, error) {
	object, err := s.Client.CoreV1().Secrets(s.Pod.Namespace).Get(ctx, name, metav1.GetOptions{})
	return object, unlessOptional(err, "secret", name, optional)
}

func unlessOptional(err error, kind, name string, optional *bool) error {
	switch {
	case !apierrors.IsNotFound(err):
		return err
	case ptr.Deref(optional, false):
		return nil
	}
	return fmt.Errorf("%s %q not found", kind, name)
}
