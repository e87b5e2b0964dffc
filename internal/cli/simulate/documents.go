package simulate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/engine/world"
	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/format/schema"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/scenario"
)

const workflowAPIVersion = "argoproj.io/v1alpha1"

// choose leaves out the kinds that play no part. If there is no Workflow or CronWorkflow, it adds one that runs a template.
func (r *request) choose(documents []format.Document, entrypoint string) ([]format.Document, error) {
	kinds := append(world.Kinds(), scenario.Kind)
	var chosen, templates []format.Document
	for _, d := range documents {
		if err := scenario.CheckKind(d); err != nil {
			return nil, err
		}
		switch kind := d.Kind(); {
		case kind == "":
			return nil, fmt.Errorf("%s: the document has no `kind`", d.Position())
		case !slices.Contains(kinds, kind):
			r.notes = append(r.notes, fmt.Sprintf("%s: the reference engine does not implement %s, so it is left out%s", d.Position(), kind, format.Suggest(kind, kinds)))
		case strings.Contains(kind, history.KindWorkflow) && d.APIVersion() != workflowAPIVersion:
			return nil, fmt.Errorf("%s: a %s needs `apiVersion: %s`", d.At("apiVersion").Position(), kind, workflowAPIVersion)
		case kind == history.KindWorkflow || kind == scenario.Kind:
			chosen = append(chosen, d)
		default:
			d, err := named(d, len(chosen))
			if err != nil {
				return nil, err
			}
			if chosen = append(chosen, d); isTemplate(d) {
				templates = append(templates, d)
			}
		}
	}
	if slices.ContainsFunc(chosen, func(d format.Document) bool { return d.Kind() == history.KindWorkflow }) {
		return r.withoutCrons(chosen), nil
	} else if slices.ContainsFunc(chosen, isCron) {
		return chosen, nil
	}
	submitted, err := r.submitFrom(templates, entrypoint)
	return append(chosen, submitted...), err
}

func (r *request) load(documents []format.Document) error {
	for _, d := range documents {
		if d.Kind() == scenario.Kind {
			continue
		}
		object, err := schema.ReadManifest(d)
		if err != nil {
			return err
		}
		read := scenario.Manifest{Unstructured: object}
		if d.Kind() == history.KindWorkflow {
			read.Alias = history.MainWorkflow
		}
		r.manifests, r.positions = append(r.manifests, read), append(r.positions, d.Position())
	}
	if len(r.manifests) == len(documents) {
		return nil
	}
	var err error
	if r.scenario, err = scenario.FromDocuments("simulate", documents); err != nil {
		return err
	}
	r.manifests, r.stubs = r.scenario.Manifests, slices.Concat(r.scenario.Stubs, r.stubs)
	return nil
}
