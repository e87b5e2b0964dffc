// Package podinput works out what a pod's containers are given: their
// environment, their command line and the files in their volumes.
package podinput

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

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

// data is the content of a ConfigMap or a Secret.
type data map[string][]byte

func (s Source) configMap(ctx context.Context, name string, optional *bool) (data, error) {
	object, err := s.Client.CoreV1().ConfigMaps(s.Pod.Namespace).Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return nil, unlessOptional(err, "configmap", name, optional)
	}
	content := data{}
	maps.Copy(content, object.BinaryData)
	for key, value := range object.Data {
		content[key] = []byte(value)
	}
	return content, nil
}

func (s Source) secret(ctx context.Context, name string, optional *bool) (data, error) {
	object, err := s.Client.CoreV1().Secrets(s.Pod.Namespace).Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return nil, unlessOptional(err, "secret", name, optional)
	}
	return object.Data, nil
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

// field evaluates a field path of the downward API.
func (s Source) field(path string) (string, error) {
	pod := s.Pod
	for prefix, values := range map[string]map[string]string{"metadata.labels": pod.Labels, "metadata.annotations": pod.Annotations} {
		if path == prefix {
			return formatMap(values), nil
		}
		if key, ok := strings.CutPrefix(path, prefix+"['"); ok {
			return values[strings.TrimSuffix(key, "']")], nil
		}
	}
	value, ok := map[string]string{
		"metadata.name":           pod.Name,
		"metadata.namespace":      pod.Namespace,
		"metadata.uid":            string(pod.UID),
		"spec.nodeName":           pod.Spec.NodeName,
		"spec.serviceAccountName": pod.Spec.ServiceAccountName,
		"status.hostIP":           s.HostIP,
		"status.hostIPs":          s.HostIP,
		"status.podIP":            s.PodIP,
		"status.podIPs":           s.PodIP,
	}[path]
	if !ok {
		return "", fmt.Errorf("unsupported fieldPath: %s", path)
	}
	return value, nil
}

func formatMap(values map[string]string) string {
	var lines []string
	for _, key := range slices.Sorted(maps.Keys(values)) {
		lines = append(lines, fmt.Sprintf("%s=%q", key, values[key]))
	}
	return strings.Join(lines, "\n")
}

// resource evaluates a request or limit, of the named container unless the selector names another.
func (s Source) resource(selector *corev1.ResourceFieldSelector, container string) (string, error) {
	if selector.ContainerName != "" {
		container = selector.ContainerName
	}
	containers := slices.Concat(s.Pod.Spec.InitContainers, s.Pod.Spec.Containers)
	index := slices.IndexFunc(containers, func(c corev1.Container) bool { return c.Name == container })
	if index < 0 {
		return "", fmt.Errorf("container %s not found", container)
	}
	kind, suffix, _ := strings.Cut(selector.Resource, ".")
	name, resources := corev1.ResourceName(suffix), containers[index].Resources
	amount := resources.Requests[name]
	if kind == "limits" {
		if amount = resources.Limits[name]; amount.IsZero() {
			amount = s.Allocatable[name]
		}
	}
	divisor := 1.0
	if !selector.Divisor.IsZero() {
		divisor = float64(selector.Divisor.Value())
	}
	value := float64(amount.Value())
	if name == corev1.ResourceCPU && !selector.Divisor.IsZero() {
		value, divisor = float64(amount.MilliValue()), float64(selector.Divisor.MilliValue())
	}
	return strconv.FormatInt(int64(math.Ceil(value/divisor)), 10), nil
}
