package target

import (
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/wfconform/wfconform/harness/history"
)

// Overlay is what an installation needs of every fixture. A fixture's own values win.
type Overlay struct {
	// Labels and Annotations go on every object.
	Labels      map[string]string `json:"labels"`
	Annotations map[string]string `json:"annotations"`
	// Spec is merged into every Workflow's spec, and a CronWorkflow's workflowSpec.
	Spec map[string]any `json:"spec"`
	// Container is merged into every container and script of a template.
	Container map[string]any `json:"container"`
}

// Apply lays the overlay under an object.
func (o Overlay) Apply(object *unstructured.Unstructured) {
	if len(o.Labels) > 0 {
		object.SetLabels(merge(o.Labels, object.GetLabels()))
	}
	if len(o.Annotations) > 0 {
		object.SetAnnotations(merge(o.Annotations, object.GetAnnotations()))
	}
	spec, isSet := object.Object["spec"].(map[string]any)
	if !isSet {
		return
	}
	o.applyToContainers("", spec)
	if object.GetKind() == history.KindWorkflow {
		object.Object["spec"] = under(o.Spec, spec)
	} else if object.GetKind() == history.KindCronWorkflow {
		o.applyToStarted(spec)
	}
}

// applyToStarted lays the overlay under what a CronWorkflow's spec says of its Workflows.
func (o Overlay) applyToStarted(spec map[string]any) {
	if own, isSet := spec["workflowSpec"].(map[string]any); isSet {
		spec["workflowSpec"] = under(o.Spec, own)
	}
	if len(o.Labels)+len(o.Annotations) > 0 {
		started := &unstructured.Unstructured{Object: map[string]any{}}
		if own, isSet := spec["workflowMetadata"].(map[string]any); isSet {
			started.Object["metadata"] = own
		}
		o.Apply(started)
		spec["workflowMetadata"] = started.Object["metadata"]
	}
}

// containerKeys are the keys under which a template has containers.
var containerKeys = []string{"container", "script", "initContainers", "sidecars", "containers"}

// applyToContainers searches at any depth, as templates can be inline. A loop's items are the user's data.
func (o Overlay) applyToContainers(key string, value any) {
	switch value := value.(type) {
	case []any:
		for _, element := range value {
			o.applyToContainers(key, element)
		}
	case map[string]any:
		if slices.Contains(containerKeys, key) {
			history.ApplyPatch(value, under(o.Container, value))
			return
		}
		for name, inner := range value {
			if name != "withItems" {
				o.applyToContainers(name, inner)
			}
		}
	}
}

func under(defaults, own map[string]any) map[string]any {
	return history.ApplyPatch(history.ApplyPatch(nil, defaults), own)
}
