package core

import (
	"fmt"
	"maps"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/vars"
)

// applyMetadata puts spec.workflowMetadata on the workflow.
func applyMetadata(wf *api.Workflow, written *api.WorkflowMetadata, scope *vars.Scope) error {
	if written == nil {
		return nil
	}
	meta, err := vars.SubstituteIn(scope, written.Metadata)
	if err != nil {
		return fmt.Errorf("workflowMetadata: %w", err)
	}
	labels := map[string]string{}
	maps.Copy(labels, meta.Labels)
	for key, source := range written.LabelsFrom {
		value, err := scope.Eval(source.Expression)
		if err != nil {
			return fmt.Errorf("workflowMetadata.labelsFrom.%s: %w", key, err)
		}
		text, isText := value.(string)
		if !isText {
			return fmt.Errorf("workflowMetadata.labelsFrom.%s gives %v, which is not a string", key, value)
		}
		labels[key] = text
	}
	// The API server would refuse every write of a workflow with a bad key or value, so it could never end.
	for key, value := range labels {
		if problems := append(validation.IsQualifiedName(key), validation.IsValidLabelValue(value)...); len(problems) > 0 {
			return fmt.Errorf("workflowMetadata: invalid label %s=%s: %s", key, value, strings.Join(problems, "; "))
		}
		metav1.SetMetaDataLabel(&wf.ObjectMeta, key, value)
	}
	for key, value := range meta.Annotations {
		if problems := validation.IsQualifiedName(strings.ToLower(key)); len(problems) > 0 {
			return fmt.Errorf("workflowMetadata: invalid annotation %s: %s", key, strings.Join(problems, "; "))
		}
		metav1.SetMetaDataAnnotation(&wf.ObjectMeta, key, value)
	}
	return nil
}
