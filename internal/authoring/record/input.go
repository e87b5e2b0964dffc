package record

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/format/schema"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/scenario"
)

// Input is the manifests of a bug report, made fit for a scenario.
type Input struct {
	options   Options
	manifests []node
	// encoded is the manifests as they follow the Scenario document.
	encoded string
	// unknown holds the fields that the API lacks, where they are kept.
	unknown []string
	// outdated are the fields that only the older lines have.
	outdated format.Problems
	// reported is the first Workflow as its own status tells it, or nil.
	reported *replay.Workflow
	graph    callGraph
	// taken says, by address, whether a stub has found a container.
	taken map[string]bool
	// moved says, by name, whether a template runs its own script on busybox in place of another image.
	moved map[string]bool
	needs []need
	// Changes tell how the manifests differ from those given, a sentence each.
	Changes []string
}

// Prepare checks the documents and adapts them, with no cluster.
func Prepare(documents []format.Document, options Options) (*Input, error) {
	in := &Input{options: options, taken: map[string]bool{}, moved: map[string]bool{}}
	var problems format.Problems
	for _, document := range documents {
		in.add(document, &problems)
	}
	if err := problems.Err(); err != nil {
		return nil, err
	}
	if err := errors.Join(in.supplyWorkflow(), in.supplyTemplates()); err != nil {
		return nil, err
	}
	in.setParameters(in.workflows()[0])
	in.graph = findCalls(in.manifests)
	taken := map[string]bool{history.MainWorkflow: true}
	for _, manifest := range in.manifests {
		in.tidy(manifest)
		if isWorkflow(manifest) && manifest != in.workflows()[0] {
			giveAlias(manifest, taken)
		}
	}
	encoded, err := format.Write(in.manifests...)
	if err := errors.Join(err, in.checkData(), in.checkEffects(), in.checkStubs()); err != nil {
		return nil, err
	}
	in.encoded = "---\n" + string(encoded)
	_, err = in.parse(draft{})
	return in, err
}

func (in *Input) changed(format string, args ...any) {
	if change := fmt.Sprintf(format, args...); !slices.Contains(in.Changes, change) {
		in.Changes = append(in.Changes, change)
	}
}

func (in *Input) add(document format.Document, problems *format.Problems) {
	manifest, kind, misfits := document.Editable(), document.Kind(), schema.CheckManifest(document)
	switch {
	case kind == scenario.Kind:
		problems.At(document, "this is a scenario already: `wfconform run --fixtures` plays it, and a failure shows the tree that was seen")
		return
	case kind == "" && document.At("spec").IsMapping():
		// Bug reports often quote the spec alone.
		kind, misfits = history.KindWorkflow, schema.Manifest(schema.WorkflowAPI, history.KindWorkflow).Check(document)
		manifest.Set("apiVersion", text(schema.WorkflowAPI)).Set("kind", text(kind)).MoveToFront("apiVersion", "kind")
	case kind == "" || document.APIVersion() == "":
		problems.At(document, "a manifest needs an apiVersion and a kind")
		return
	case schema.WorkflowKinds[kind] == "" && kind != "ConfigMap" && kind != "Secret" && len(misfits) == 0 && !in.options.AsIs:
		in.changed("The %s %s is left out.", kind, document.At("metadata", "name"))
		return
	case kind == "Secret":
		in.changed("The Secret %s is copied with its values: replace them before you share this.", document.At("metadata", "name"))
	}
	in.outdated = append(in.outdated, schema.Outdated(manifest)...)
	if !in.options.AsIs {
		misfits = in.dropStrays(document, manifest, misfits)
	}
	for _, misfit := range misfits {
		if !in.options.AsIs {
			*problems = append(*problems, misfit.Problem)
		} else if !slices.Contains(in.unknown, misfit.Field) {
			in.unknown = append(in.unknown, misfit.Field)
		}
	}
	if kind == history.KindWorkflow && len(in.workflows()) == 0 {
		in.reported = reportedBy(document)
	}
	in.manifests = append(in.manifests, manifest)
}

func newManifest(kind string) node {
	return mapping().Set("apiVersion", text(schema.WorkflowAPI)).Set("kind", text(kind))
}

func isWorkflow(manifest node) bool { return manifest.Kind() == history.KindWorkflow }

func (in *Input) workflows() []node {
	return slices.DeleteFunc(slices.Clone(in.manifests), func(manifest node) bool { return !isWorkflow(manifest) })
}

// supplyWorkflow does what `argo submit --from` would, where the input has only something to submit from.
func (in *Input) supplyWorkflow() error {
	for i, manifest := range in.manifests {
		if manifest.Kind() == history.KindCronWorkflow && !manifest.At("spec", "workflowSpec").IsNull() {
			in.manifests[i] = startedBy(manifest)
			in.changed("The CronWorkflow %s is now one of the Workflows that it would make.", nameOf(manifest))
		}
	}
	if len(in.workflows()) > 0 {
		return nil
	}
	for _, manifest := range in.manifests {
		if !manifest.At("spec", "entrypoint").IsEmpty() {
			reference := mapping().Set("name", text(nameOf(manifest)))
			if manifest.Kind() == clusterTemplate {
				reference.Set("clusterScope", format.NewBool(true))
			}
			in.manifests = append(in.manifests, newManifest(history.KindWorkflow).Set("spec", mapping().Set("workflowTemplateRef", reference)))
			in.changed("A Workflow is added that runs the template %s.", nameOf(manifest))
			return nil
		}
	}
	return errors.New("the input has no Workflow, and no WorkflowTemplate with an entrypoint")
}

func nameOf(manifest node) string {
	if name := manifest.At("metadata", "name").String(); name != "" {
		return name
	}
	return strings.TrimSuffix(manifest.At("metadata", "generateName").String(), "-")
}

func (in *Input) setParameters(workflow node) {
	for _, name := range slices.Sorted(maps.Keys(in.options.Parameters)) {
		parameters := workflow.Ensure("spec", mapping()).Ensure("arguments", mapping()).Ensure("parameters", words())
		i := slices.IndexFunc(parameters.Items(), func(parameter node) bool { return parameter.At("name").String() == name })
		if i < 0 {
			i = len(parameters.Items())
			parameters.Append(mapping().Set("name", text(name)))
		}
		parameters.Item(i).Set("value", text(in.options.Parameters[name])).Remove("valueFrom")
	}
}
