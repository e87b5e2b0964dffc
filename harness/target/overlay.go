package target

import (
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/internal/mergepatch"
)

// Overlay is what an installation needs of every fixture. A fixture's own values win.
type Overlay struct {
	// Labels and Annotations go on every object.
	Labels      map[string]string `json:"labels"`
	Annotations map[string]string `json:"annotations"`
	// Spec is merged into every Workflow's spec.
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
	o.applyToContainers(spec["templates"])
	if object.GetKind() == history.KindWorkflow {
		object.Object["spec"] = under(o.Spec, spec)
	}
}

// applyToContainers takes whatever has an image for a container, at any depth, as templates can be inline.
func (o Overlay) applyToContainers(value any) {
	switch value := value.(type) {
	case []any:
		for _, element := range value {
			o.applyToContainers(element)
		}
	case map[string]any:
		if _, isContainer := value["image"].(string); isContainer {
			mergepatch.Apply(value, under(o.Container, value))
			return
		}
		for _, inner := range value {
			o.applyToContainers(inner)
		}
	}
}

func under(defaults, own map[string]any) map[string]any {
	return mergepatch.Apply(mergepatch.Apply(nil, defaults), own)
}
