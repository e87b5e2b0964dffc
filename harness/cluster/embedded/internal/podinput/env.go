package podinput

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/kubernetes/pkg/api/v1/resource"
	"k8s.io/kubernetes/pkg/fieldpath"
	"k8s.io/kubernetes/third_party/forked/golang/expansion"
	"k8s.io/utils/ptr"
)

// Env is the variables that a container's spec defines.
type Env map[string]string

// Expand replaces $(NAME): an unknown name stays as written, and $$ is $.
func (e Env) Expand(text string) string { return expansion.Expand(text, expansion.MappingFuncFor(e)) }

// CommandLine combines a container's command and arguments with its image's.
func (e Env) CommandLine(container *corev1.Container, entrypoint, cmd []string) []string {
	var line []string
	if len(container.Command) == 0 {
		line = slices.Clone(entrypoint)
		if len(container.Args) == 0 {
			return append(line, cmd...)
		}
	}
	for _, word := range slices.Concat(container.Command, container.Args) {
		line = append(line, e.Expand(word))
	}
	return line
}

// Over lists the variables as NAME=value, with the defaults that they do not replace.
func (e Env) Over(defaults Env) []string {
	all := maps.Clone(defaults)
	maps.Copy(all, e)
	var list []string
	for _, name := range slices.Sorted(maps.Keys(all)) {
		list = append(list, name+"="+all[name])
	}
	return list
}

// Env resolves a container's variables, on top of those that the node provides.
func (s Source) Env(ctx context.Context, container *corev1.Container, provided Env) (Env, error) {
	env := maps.Clone(provided)
	for _, from := range container.EnvFrom {
		content, err := s.variables(ctx, from)
		if err != nil {
			return nil, err
		}
		for key, value := range content {
			env[from.Prefix+key] = value
		}
	}
	for _, variable := range container.Env {
		if variable.ValueFrom == nil {
			env[variable.Name] = env.Expand(variable.Value)
			continue
		}
		value, err := s.valueFrom(ctx, variable.ValueFrom, container.Name)
		if err == nil {
			env[variable.Name] = value
		} else if !errors.Is(err, errUnset) {
			return nil, err
		}
	}
	return env, nil
}

// variables reads a ConfigMap or a Secret.
func (s Source) variables(ctx context.Context, from corev1.EnvFromSource) (Env, error) {
	if ref := from.ConfigMapRef; ref != nil {
		configMap, err := s.configMap(ctx, ref.Name, ref.Optional)
		return configMap.Data, err
	}
	secret, err := s.secret(ctx, from.SecretRef.Name, from.SecretRef.Optional)
	content := Env{}
	for key, value := range secret.Data {
		content[key] = string(value)
	}
	return content, err
}

var errUnset = errors.New("the optional key is absent")

func (s Source) valueFrom(ctx context.Context, from *corev1.EnvVarSource, container string) (string, error) {
	switch {
	case from.FieldRef != nil:
		return s.field(from.FieldRef.FieldPath)
	case from.ResourceFieldRef != nil:
		container = cmp.Or(from.ResourceFieldRef.ContainerName, container)
		return resource.ExtractResourceValueByContainerNameAndNodeAllocatable(from.ResourceFieldRef, s.Pod, container, s.Allocatable)
	case from.ConfigMapKeyRef != nil:
		ref := from.ConfigMapKeyRef
		configMap, err := s.configMap(ctx, ref.Name, ref.Optional)
		value, missing := valueOf(configMap.Data, ref.Key, ref.Optional, "ConfigMap "+s.Pod.Namespace+"/"+ref.Name)
		return value, cmp.Or(err, missing)
	case from.SecretKeyRef != nil:
		ref := from.SecretKeyRef
		secret, err := s.secret(ctx, ref.Name, ref.Optional)
		value, missing := valueOf(secret.Data, ref.Key, ref.Optional, "Secret "+s.Pod.Namespace+"/"+ref.Name)
		return value, cmp.Or(err, missing)
	}
	return "", errors.New("the embedded node does not support this kind of valueFrom")
}

func valueOf[Text string | []byte](data map[string]Text, key string, optional *bool, owner string) (string, error) {
	if value, ok := data[key]; ok {
		return string(value), nil
	}
	if ptr.Deref(optional, false) {
		return "", errUnset
	}
	return "", fmt.Errorf("couldn't find key %s in %s", key, owner)
}

// field evaluates a field path of the downward API.
func (s Source) field(path string) (string, error) {
	switch path {
	case "spec.nodeName":
		return s.Pod.Spec.NodeName, nil
	case "spec.serviceAccountName":
		return s.Pod.Spec.ServiceAccountName, nil
	case "status.hostIP", "status.hostIPs":
		return s.HostIP, nil
	case "status.podIP", "status.podIPs":
		return s.PodIP, nil
	}
	return fieldpath.ExtractFieldPathAsString(s.Pod, path)
}
