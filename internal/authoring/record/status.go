package record

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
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
	object, err := document.Object()
	if err != nil || document.At("status", "phase").String() == "" {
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
	var missing []string
	// The list grows, and what is added may refer to more.
	for i := 0; i < len(in.manifests); i++ {
		in.manifests[i].each(shapeOf(in.manifests[i]), func(reference node, s *schema.Shape) {
			kind, name := namespacedTemplate, reference.at("name").String()
			if _, isReference := s.Fields["clusterScope"]; !isReference || strings.Contains(name, "{{") {
				return
			}
			if reference.at("clusterScope").String() == "true" {
				kind = clusterTemplate
			}
			if in.has(kind, name) {
				return
			}
			if spec := in.storedSpec(kind, name); !spec.isEmpty() {
				in.manifests = append(in.manifests, newManifest(kind).set("metadata", mapping().set("name", text(name))).set("spec", spec))
				in.changed("The %s %s is rebuilt from the status.", kind, name)
			} else if !slices.Contains(missing, kind+" "+name) {
				missing = append(missing, kind+" "+name)
			}
		})
	}
	return in.lacking(missing)
}

func (in *Input) storedSpec(kind, name string) node {
	prefix := map[string]string{namespacedTemplate: "namespaced/", clusterTemplate: "cluster/"}[kind] + name + "/"
	for _, workflow := range in.workflows() {
		if whole := workflow.at("status", "storedWorkflowTemplateSpec"); !whole.isEmpty() && workflow.at("spec", "workflowTemplateRef", "name").String() == name {
			// The copy is merged with the Workflow's own spec.
			whole.remove("workflowTemplateRef", "shutdown", "suspend")
			return whole
		}
		templates, stored := list(), workflow.at("status", "storedTemplates")
		for _, key := range stored.keys() {
			if strings.HasPrefix(key, prefix) && stored.at(key).is(yaml.MappingNode) {
				templates.Content = append(templates.Content, stored.at(key).Node)
			}
		}
		if !templates.isEmpty() {
			return mapping().set("templates", templates)
		}
	}
	return node{}
}

func shapeOf(manifest node) *schema.Shape {
	return schema.Manifest(manifest.at("apiVersion").String(), manifest.at("kind").String())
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
