package action

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/wfconform/wfconform/engine/internal/api"
)

// variableLoops names the steps and tasks whose items come from a parameter.
func variableLoops(wf *api.Workflow) map[string]bool {
	var templates []api.Template
	for _, raw := range []json.RawMessage{wf.Spec, wf.Status.StoredSpec} {
		if spec, _ := api.Decode[api.Spec](raw, "spec"); spec != nil { // the engine reports a bad spec
			templates = append(templates, spec.Templates...)
		}
	}
	for key, raw := range wf.Status.StoredTemplates {
		if template, _ := api.Decode[api.Template](raw, key); template != nil {
			templates = append(templates, *template)
		}
	}
	names := map[string]bool{}
	for ; len(templates) > 0; templates = templates[1:] {
		for _, step := range templates[0].Calls() {
			source := fmt.Sprintf("%s %s %v", step.WithItems, step.WithParam, step.WithSequence)
			if strings.Contains(source, "workflow.parameters") || strings.Contains(source, "inputs.parameters") {
				names[step.Name] = true
			}
			if step.Inline != nil {
				templates = append(templates, *step.Inline)
			}
		}
	}
	return names
}
