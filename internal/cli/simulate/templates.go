package simulate

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/format/schema"
)

const clusterTemplate = "ClusterWorkflowTemplate"

func isTemplate(d format.Document) bool { return strings.HasSuffix(d.Kind(), "WorkflowTemplate") }

func nameOf(d format.Document) string { return d.At("metadata", "name").String() }

// generatedName stands for the name that a cluster would make up. The number keeps it unique.
func generatedName(prefix string, number int) string {
	return fmt.Sprintf("%.58ssim%02d", prefix, number)
}

// named gives a name to a template, ConfigMap or Secret that has only a generateName.
func named(d format.Document, number int) (format.Document, error) {
	prefix := d.At("metadata", "generateName").String()
	if nameOf(d) != "" {
		return d, nil
	} else if prefix == "" {
		return d, fmt.Errorf("%s: a %s needs `metadata.name` or `metadata.generateName`", d.Position(), d.Kind())
	}
	d = d.Editable()
	d.At("metadata").Set("name", format.NewText(generatedName(prefix, number)))
	return d, nil
}

// submitFrom makes the Workflow that `argo submit --from` would. Of several templates it takes the one that no other refers to.
func (r *request) submitFrom(templates []format.Document, entrypoint string) ([]format.Document, error) {
	if len(templates) == 0 {
		return nil, errors.New(strings.Join(append([]string{"there is no Workflow or WorkflowTemplate to simulate"}, r.notes...), "\n"))
	}
	candidates := outermost(slices.DeleteFunc(slices.Clone(templates), func(d format.Document) bool { return !canStart(d, entrypoint) }))
	if len(templates) == 1 && entrypoint != "" {
		candidates = templates // The engine says that the entrypoint is undefined.
	}
	if len(candidates) != 1 {
		return nil, errors.New(strings.Join(append([]string{noChoice(candidates, entrypoint)}, r.notes...), "\n"))
	}
	from := candidates[0]
	if len(templates) > 1 {
		r.notes = append(r.notes, fmt.Sprintf("there is no Workflow, so the %s %s is submitted", from.Kind(), nameOf(from)))
	}
	return format.Parse(from.Position().File, fmt.Appendf(nil,
		"{apiVersion: %s, kind: Workflow, metadata: {generateName: %q}, spec: {workflowTemplateRef: {name: %q, clusterScope: %t}}}",
		workflowAPIVersion, nameOf(from)+"-", nameOf(from), from.Kind() == clusterTemplate))
}

func noChoice(candidates []format.Document, entrypoint string) string {
	const none = "there is no Workflow, and "
	var names []string
	for _, d := range candidates {
		names = append(names, nameOf(d))
	}
	switch {
	case names != nil:
		return none + "several templates could be submitted: add a Workflow whose `spec.workflowTemplateRef` names one of " + strings.Join(names, ", ")
	case entrypoint != "":
		return none + "no WorkflowTemplate has a template named " + entrypoint
	}
	return none + "no WorkflowTemplate has an entrypoint: add --entrypoint TEMPLATE"
}

func canStart(holder format.Document, entrypoint string) bool {
	if entrypoint == "" {
		return !holder.At("spec", "entrypoint").IsEmpty()
	}
	return slices.ContainsFunc(holder.At("spec", "templates").Items(), func(t format.Document) bool { return t.At("name").String() == entrypoint })
}

// outermost keeps the templates that none of the others refers to, or all if they form a circle.
func outermost(templates []format.Document) []format.Document {
	outer := slices.DeleteFunc(slices.Clone(templates), func(d format.Document) bool {
		return slices.ContainsFunc(templates, func(other format.Document) bool { return other != d && refersTo(other, d) })
	})
	if len(outer) == 0 {
		return templates
	}
	return outer
}

func refersTo(caller, callee format.Document) (refers bool) {
	schema.Manifest(caller.APIVersion(), caller.Kind()).Walk(caller, nil, func(reference format.Document, s schema.Schema) {
		inCluster, _ := reference.At("clusterScope").Bool()
		refers = refers || s.Has("clusterScope") && reference.At("name").String() == nameOf(callee) && inCluster == (callee.Kind() == clusterTemplate)
	})
	return refers
}
