package world

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

var reference = regexp.MustCompile(`\$\$|\$\([^)]*\)`)

// expandReferences replaces $(NAME) as the kubelet does: $$ is a dollar, and an unknown name stays.
func expandReferences(text string, env map[string]string) string {
	return reference.ReplaceAllStringFunc(text, func(match string) string {
		if match == "$$" {
			return "$"
		}
		if value, known := env[match[2:len(match)-1]]; known {
			return value
		}
		return match
	})
}

// entries returns the content of a ConfigMap or a Secret.
func (c *container) entries(kind, name string, optional *bool) (map[string]string, error) {
	w, entries := c.pod.w, map[string]string{}
	var binary map[string][]byte
	var text map[string]string
	switch configMap, secret := stored[corev1.ConfigMap](w, "ConfigMap", name), stored[corev1.Secret](w, "Secret", name); {
	case kind == "configmap" && configMap != nil:
		binary, text = configMap.BinaryData, configMap.Data
	case kind == "secret" && secret != nil:
		binary, text = secret.Data, secret.StringData
	case optional != nil && *optional:
		return nil, nil
	case w.options.Lenient:
		c.pod.guessed = true
		c.pod.assume(fmt.Sprintf("the %s %s exists, and its values are empty", kind, name))
		return nil, nil
	default:
		return nil, fmt.Errorf("%s %q not found", kind, name)
	}
	for key, value := range binary {
		entries[key] = string(value)
	}
	maps.Copy(entries, text)
	return entries, nil
}

func (c *container) entry(kind, name, key string, optional *bool) (string, error) {
	entries, err := c.entries(kind, name, optional)
	value, found := entries[key]
	if entries != nil && !found && (optional == nil || !*optional) {
		return "", fmt.Errorf("couldn't find key %s in %s %s", key, kind, name)
	}
	return value, err
}

func (c *container) environment() (map[string]string, error) {
	env := map[string]string{}
	for _, from := range c.spec.EnvFrom {
		var entries map[string]string
		var err error
		if ref := from.ConfigMapRef; ref != nil {
			entries, err = c.entries("configmap", ref.Name, ref.Optional)
		} else if ref := from.SecretRef; ref != nil {
			entries, err = c.entries("secret", ref.Name, ref.Optional)
		}
		if err != nil {
			return nil, err
		}
		for key, value := range entries {
			env[from.Prefix+key] = value
		}
	}
	for _, variable := range c.spec.Env {
		value, err := c.variable(variable, env)
		if err != nil {
			return nil, err
		}
		env[variable.Name] = value
	}
	for name, value := range map[string]string{"HOME": "/root", "HOSTNAME": c.pod.object.Name, "PATH": "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"} {
		env[name] = cmp.Or(env[name], value)
	}
	return env, nil
}

func (c *container) variable(variable corev1.EnvVar, env map[string]string) (string, error) {
	switch from := variable.ValueFrom; {
	case from == nil:
		return expandReferences(variable.Value, env), nil
	case from.ConfigMapKeyRef != nil:
		return c.entry("configmap", from.ConfigMapKeyRef.Name, from.ConfigMapKeyRef.Key, from.ConfigMapKeyRef.Optional)
	case from.SecretKeyRef != nil:
		return c.entry("secret", from.SecretKeyRef.Name, from.SecretKeyRef.Key, from.SecretKeyRef.Optional)
	case from.FieldRef != nil:
		return c.pod.field(from.FieldRef.FieldPath), nil
	case from.ResourceFieldRef != nil && from.ResourceFieldRef.Resource == "limits.memory" && from.ResourceFieldRef.Divisor.IsZero():
		return strconv.FormatInt(c.memoryLimit(), 10), nil
	}
	c.assume("the variable " + variable.Name + " is empty")
	return "", nil
}

// memoryLimit is the container's own, else the pod's, else 0.
func (c *container) memoryLimit() int64 {
	own := c.spec.Resources.Limits.Memory().Value()
	if shared := c.pod.object.Spec.Resources; own == 0 && shared != nil {
		return shared.Limits.Memory().Value()
	}
	return own
}

func (p *pod) field(fieldPath string) string {
	object := p.object
	name, key, _ := strings.Cut(strings.TrimSuffix(fieldPath, "']"), "['")
	return map[string]string{
		"metadata.name": object.Name, "metadata.namespace": object.Namespace, "metadata.uid": string(object.UID),
		"metadata.labels": object.Labels[key], "metadata.annotations": object.Annotations[key],
		"spec.nodeName": nodeName, "spec.serviceAccountName": cmp.Or(object.Spec.ServiceAccountName, "default"),
		"status.hostIP": hostIP, "status.podIP": podIP,
	}[name]
}
