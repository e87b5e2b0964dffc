package deploy

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"
)

const (
	// replacesAnnotation marks a setting's ConfigMap that the controller reads in place of the installation's, and has that one's default name.
	replacesAnnotation = "wfconform/replaces"
	// documentAnnotation names a key under which the installation's may hold all its settings, as one YAML document.
	documentAnnotation = "wfconform/document-key"
)

// inherit lays a setting's ConfigMap over the one that it replaces, so that the controller differs from the installed one in that setting alone.
// own is the controller's command line, and added the setting's arguments.
func (i *installer) inherit(ctx context.Context, object *unstructured.Unstructured, own, added []string) error {
	name := replacedBy(object, own, added)
	if name == "" {
		return nil
	}
	var installed corev1.ConfigMap
	if err := i.Get(ctx, name, cmp.Or(object.GetNamespace(), i.namespace), &installed); err != nil {
		return fmt.Errorf("read the ConfigMap that it replaces: %w", err)
	}
	return layOver(object, installed.Data)
}

// replacedBy is the name of the ConfigMap that an object replaces, or "". The controller may have been given one by the flag that now names the object.
func replacedBy(object *unstructured.Unstructured, own, added []string) string {
	name := object.GetAnnotations()[replacesAnnotation]
	own, added = splitFlags(own), splitFlags(added)
	if at := slices.Index(added, object.GetName()); name != "" && at > 0 {
		for n := 1; n < len(own); n++ {
			if own[n-1] == added[at-1] {
				name = own[n]
			}
		}
	}
	return name
}

func splitFlags(args []string) (words []string) {
	for _, arg := range args {
		words = append(words, strings.SplitN(arg, "=", 2)...)
	}
	return words
}

// commandOf is a container's command line, with the variables that have a plain value filled in, as a kubelet does.
func commandOf(container corev1.Container) []string {
	words := slices.Concat(container.Command, container.Args)
	for n := range words {
		for _, variable := range container.Env {
			if variable.ValueFrom == nil {
				words[n] = strings.ReplaceAll(words[n], "$("+variable.Name+")", variable.Value)
			}
		}
	}
	return words
}

func layOver(object *unstructured.Unstructured, installed map[string]string) error {
	over, _, err := unstructured.NestedStringMap(object.Object, "data")
	if err != nil {
		return err
	}
	data, key := map[string]string{}, object.GetAnnotations()[documentAnnotation]
	maps.Copy(data, installed)
	if document, isNested := data[key]; !isNested {
		maps.Copy(data, over)
	} else if data[key], err = withValues(document, over); err != nil {
		return fmt.Errorf("the key %s of the ConfigMap that it replaces: %w", key, err)
	}
	return unstructured.SetNestedStringMap(object.Object, data, "data")
}

// withValues sets keys of a YAML mapping to values that are YAML themselves.
func withValues(document string, values map[string]string) (string, error) {
	var read map[string]json.RawMessage
	err := yaml.Unmarshal([]byte(document), &read)
	if err != nil {
		return "", err
	}
	fields := map[string]json.RawMessage{}
	maps.Copy(fields, read)
	for key, value := range values {
		if fields[key], err = yaml.YAMLToJSON([]byte(value)); err != nil {
			return "", err
		}
	}
	text, err := yaml.Marshal(fields)
	return string(text), err
}
