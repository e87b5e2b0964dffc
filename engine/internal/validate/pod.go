package validate

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/depends"
)

func (v *visible) containers(t *api.Template) error {
	switch merged := v.template; { // a default may give the image
	case t.NodeType() != api.NodePod && len(t.ResourceClaims) > 0:
		return errors.New("resourceClaims is only valid for templates that create a pod")
	case t.HTTP != nil && t.PodResources != nil:
		return errors.New("podResources is not valid for an http template")
	case t.Container != nil && v.known.Expand(merged.Container.Image) == "":
		return errors.New("container.image may not be empty")
	case t.Script != nil && v.known.Expand(merged.Script.Image) == "":
		return errors.New("script.image may not be empty")
	case slices.ContainsFunc(t.InitContainers, func(c api.UserContainer) bool { return c.Name == "" }):
		return errors.New("initContainers each need a name")
	}
	for _, sidecar := range t.Sidecars {
		if isReserved(sidecar.Name) {
			return fmt.Errorf("sidecars: the name '%s' is reserved", sidecar.Name)
		}
	}
	if t.Container != nil {
		if err := mounts(t.Container.VolumeMounts); err != nil {
			return fmt.Errorf("container.%w", err)
		}
	}
	return podResources(t.PodResources)
}

// isReserved picks the names that Argo and this engine give to containers of their own.
func isReserved(name string) bool {
	return name == "wait" || name == "supervisor" || name == "wfconform-load" || name == "wfconform-save" || strings.HasPrefix(name, "artifact-plugin-")
}

func mounts(list []corev1.VolumeMount) error {
	taken := map[string]bool{}
	for _, mount := range list {
		if taken[mount.MountPath] {
			return fmt.Errorf("volumeMounts: two volumes are mounted at '%s'", mount.MountPath)
		}
		taken[mount.MountPath] = true
	}
	return nil
}

func podResources(r *corev1.ResourceRequirements) error {
	if r == nil {
		return nil
	}
	if len(r.Claims) > 0 {
		return errors.New("podResources cannot have claims")
	}
	for _, name := range slices.Concat(slices.Sorted(maps.Keys(r.Limits)), slices.Sorted(maps.Keys(r.Requests))) {
		if name != corev1.ResourceCPU && name != corev1.ResourceMemory && !strings.HasPrefix(string(name), corev1.ResourceHugePagesPrefix) {
			return fmt.Errorf("podResources can set cpu, memory and huge pages, but not %s", name)
		}
	}
	return nil
}

func containerSet(t *api.Template) error {
	set := t.ContainerSet
	switch {
	case set == nil:
		return nil
	case len(set.Containers) == 0:
		return errors.New("containerSet.containers must have at least one container")
	case len(t.Outputs.Parameters) > 0 && !hasMain(t):
		return errors.New(`containerSet.containers must have a container named "main" for input or output`)
	}
	if err := names("containerSet.containers", set.Containers, func(c api.SetContainer) string { return c.Name }, fieldName); err != nil {
		return err
	}
	var graph api.DAG
	for _, c := range set.Containers {
		if isReserved(c.Name) {
			return fmt.Errorf("containerSet.containers: the name '%s' is reserved", c.Name)
		}
		graph.Tasks = append(graph.Tasks, api.Task{Step: api.Step{Name: c.Name}, Dependencies: c.Dependencies})
	}
	if _, err := depends.Build(&graph); err != nil {
		return fmt.Errorf("containerSet: %w", err)
	}
	if err := mounts(set.VolumeMounts); err != nil {
		return fmt.Errorf("containerSet.%w", err)
	}
	return nil
}

// hasMain reports whether the template has the container that gives a result and an exit code.
func hasMain(t *api.Template) bool {
	if set := t.ContainerSet; set != nil {
		return slices.ContainsFunc(set.Containers, func(c api.SetContainer) bool { return c.Name == api.MainContainer })
	}
	return t.NodeType().HasPod() && t.Resource == nil
}
