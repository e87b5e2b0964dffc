package podinput

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
)

// Env is the variables that a container's spec defines.
type Env map[string]string

var reference = regexp.MustCompile(`\$\$|\$\([^)]*\)`)

// Expand replaces $(NAME) as Kubernetes does: an unknown name stays as written, and $$ is $.
func (e Env) Expand(text string) string {
	return reference.ReplaceAllStringFunc(text, func(match string) string {
		if match == "$$" {
			return "$"
		}
		if value, ok := e[match[2:len(match)-1]]; ok {
			return value
		}
		return match
	})
}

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
	env := Env{}
	maps.Copy(env, provided)
	for _, from := range container.EnvFrom {
		content, err := s.envFrom(ctx, from)
		if err != nil {
			return nil, err
		}
		for key, value := range content {
			env[from.Prefix+key] = string(value)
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

func (s Source) envFrom(ctx context.Context, from corev1.EnvFromSource) (data, error) {
	if ref := from.ConfigMapRef; ref != nil {
		return s.configMap(ctx, ref.Name, ref.Optional)
	}
	return s.secret(ctx, from.SecretRef.Name, from.SecretRef.Optional)
}

var errUnset = errors.New("the optional key is absent")

func (s Source) valueFrom(ctx context.Context, from *corev1.EnvVarSource, container string) (string, error) {
	switch {
	case from.FieldRef != nil:
		return s.field(from.FieldRef.FieldPath)
	case from.ResourceFieldRef != nil:
		return s.resource(from.ResourceFieldRef, container)
	case from.ConfigMapKeyRef != nil:
		ref := from.ConfigMapKeyRef
		content, err := s.configMap(ctx, ref.Name, ref.Optional)
		if err != nil {
			return "", err
		}
		return content.value(ref.Key, ref.Optional, "ConfigMap "+s.Pod.Namespace+"/"+ref.Name)
	case from.SecretKeyRef != nil:
		ref := from.SecretKeyRef
		content, err := s.secret(ctx, ref.Name, ref.Optional)
		if err != nil {
			return "", err
		}
		return content.value(ref.Key, ref.Optional, "Secret "+s.Pod.Namespace+"/"+ref.Name)
	}
	return "", errors.New("the embedded node does not support this kind of valueFrom")
}

func (d data) value(key string, optional *bool, owner string) (string, error) {
	if value, ok := d[key]; ok {
		return string(value), nil
	}
	if ptr.Deref(optional, false) {
		return "", errUnset
	}
	return "", fmt.Errorf("couldn't find key %s in %s", key, owner)
}
