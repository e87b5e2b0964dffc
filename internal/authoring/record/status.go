package record

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/format/schema"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
)

const (
	namespacedTemplate = "WorkflowTemplate"
	clusterTemplate    = "ClusterWorkflowTemplate"
)

// reportedBy reads the status of a Workflow that was saved from a cluster, or returns nil.
func reportedBy(document format.Document) *replay.Workflow {
	object, isMapping := document.Value().(map[string]any)
	if !isMapping || document.At("status", "phase").String() == "" {
		return nil
	}
	workflow, recorder := &unstructured.Unstructured{Object: object}, replay.NewRecorder(history.Header{})
	workflow.SetKind(history.KindWorkflow)
	recorder.Add(history.Event{Alias: &history.Alias{Alias: history.MainWorkflow, Workflow: workflow.GetName()}})
	if recorder.Observe(0, workflow, false) != nil {
		return nil
	}
	return recorder.State.Workflow(history.MainWorkflow)
}

// supplyTemplates finds each template that is referred to, if need be in the copy that a status keeps.
func (in *Input) supplyTemplates() error {
	for {
		var missing []string
		given := len(in.manifests)
		findCalls(in.manifests).withAllOwn().eachReached(func(reference node, s schema.Schema) {
			kind, name := namespacedTemplate, reference.At("name").String()
			if !s.Has("clusterScope") || strings.Contains(name, "{{") {
				return
			}
			if isTrue(reference.At("clusterScope")) {
				kind = clusterTemplate
			}
			if in.has(kind, name) {
				return
			}
			if spec := in.storedSpec(kind, name); !spec.IsEmpty() {
				in.manifests = append(in.manifests, newManifest(kind).Set("metadata", mapping().Set("name", text(name))).Set("spec", spec))
				in.changed("The %s %s is rebuilt from the status.", kind, name)
			} else if !slices.Contains(missing, kind+" "+name) {
				missing = append(missing, kind+" "+name)
			}
		})
		// What was added may refer to more.
		if len(in.manifests) == given {
			return in.lacking(missing)
		}
	}
}

func (in *Input) storedSpec(kind, name string) node {
	prefix := map[string]string{namespacedTemplate: "namespaced/", clusterTemplate: "cluster/"}[kind] + name + "/"
	for _, workflow := range in.workflows() {
		if whole := workflow.At("status", "storedWorkflowTemplateSpec"); !whole.IsEmpty() && workflow.At("spec", "workflowTemplateRef", "name").String() == name {
			// The copy is merged with the Workflow's own spec.
			whole.Remove("workflowTemplateRef", "shutdown", "suspend")
			return whole
		}
		templates, stored := words(), workflow.At("status", "storedTemplates")
		for _, key := range stored.Keys() {
			if strings.HasPrefix(key, prefix) && stored.At(key).IsMapping() {
				templates.Append(stored.At(key))
			}
		}
		if !templates.IsEmpty() {
			return mapping().Set("templates", templates)
		}
	}
	return mapping()
}

// reportedOutputs are those of the first pod that ran a template, as far as the input's status tells.
func (in *Input) reportedOutputs(template string) replay.Values {
	var first replay.NodeStatus
	if in.reported != nil {
		for _, n := range in.reported.Nodes {
			if n.Type == replay.TypePod && n.TemplateName == template && (first.Name == "" || n.Name < first.Name) {
				first = n.NodeStatus
			}
		}
	}
	return first.Outputs
}
