package simulate

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/wfconform/wfconform/engine/world"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/internal/manifest"
	"github.com/wfconform/wfconform/internal/yamldoc"
)

const workflowAPIVersion = "argoproj.io/v1alpha1"

// request is what to simulate.
type request struct {
	// manifests are ready to create. Workflows have an alias, and a name.
	manifests []scenario.Manifest
	// positions says where each manifest was written.
	positions []yamldoc.Position
	// source is the JSON of all manifests, in which to look for references.
	source string
	// scenario is nil unless there is a Scenario document.
	scenario *scenario.Scenario
	stubs    []scenario.Stub
	actions  []timedAction
	limits   world.Limits
	notes    []string
}

func (f *flags) request(documents []yamldoc.Document) (*request, error) {
	r := &request{limits: f.limits}
	parameters, err := parseParameters(f.parameters)
	if err != nil {
		return nil, err
	}
	if r.stubs, err = parseStubs(f.stubs); err != nil {
		return nil, err
	}
	for _, text := range f.actions {
		timed, err := parseAction(text)
		if err != nil {
			return nil, err
		}
		r.actions = append(r.actions, timed)
	}
	if documents, err = r.choose(documents); err != nil {
		return nil, err
	}
	if err := r.load(documents); err != nil {
		return nil, err
	}
	for i, manifest := range r.manifests {
		if err := r.prepare(manifest, parameters, f.entrypoint); err != nil {
			return nil, fmt.Errorf("%s: %w", r.positions[i], err)
		}
	}
	return r, r.checkStubs()
}

func isTemplate(d yamldoc.Document) bool { return strings.HasSuffix(d.Kind(), "WorkflowTemplate") }

// choose leaves out the kinds that play no part. A lone template is run as `argo submit --from` runs it.
func (r *request) choose(documents []yamldoc.Document) ([]yamldoc.Document, error) {
	kinds := append(world.Kinds(), scenario.Kind)
	var chosen, templates []yamldoc.Document
	for _, d := range documents {
		switch kind := d.Kind(); {
		case kind == "":
			return nil, fmt.Errorf("%s: the document has no `kind`", d.Position())
		case !slices.Contains(kinds, kind):
			r.notes = append(r.notes, fmt.Sprintf("%s: the reference engine does not implement %s, so it is left out%s", d.Position(), kind, yamldoc.Suggest(kind, kinds)))
		case strings.Contains(kind, history.KindWorkflow) && d.APIVersion() != workflowAPIVersion:
			return nil, fmt.Errorf("%s: a %s needs `apiVersion: %s`", d.At("apiVersion").Position(), kind, workflowAPIVersion)
		case isTemplate(d):
			templates = append(templates, d)
			fallthrough
		default:
			chosen = append(chosen, d)
		}
	}
	if slices.ContainsFunc(chosen, func(d yamldoc.Document) bool { return d.Kind() == history.KindWorkflow }) {
		return chosen, nil
	}
	if len(templates) != 1 {
		return nil, errors.New(strings.Join(append([]string{"there is no Workflow to simulate, nor exactly one WorkflowTemplate"}, r.notes...), "\n"))
	}
	name, cluster := templates[0].At("metadata", "name").String(), templates[0].Kind() != "WorkflowTemplate"
	submitted, err := yamldoc.Parse(templates[0].Position().File, fmt.Appendf(nil,
		"{apiVersion: %s, kind: Workflow, metadata: {generateName: %q}, spec: {workflowTemplateRef: {name: %q, clusterScope: %t}}}", workflowAPIVersion, name+"-", name, cluster))
	return append(chosen, submitted...), err
}

func (r *request) load(documents []yamldoc.Document) error {
	for _, d := range documents {
		if d.Kind() == scenario.Kind {
			continue
		}
		object, err := manifest.Read(d)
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

// prepare does what `argo submit` does to a Workflow.
func (r *request) prepare(manifest scenario.Manifest, parameters map[string]string, entrypoint string) error {
	if manifest.Object["metadata"] == nil {
		manifest.Object["metadata"] = map[string]any{}
	}
	spec, err := json.Marshal(manifest.Object["spec"])
	if r.source += string(spec); err != nil || manifest.Alias == "" {
		return err
	}
	if err := world.Prepare(manifest.Unstructured, parameters); err != nil {
		return err
	}
	if manifest.GetName() == "" {
		prefix := cmp.Or(manifest.GetGenerateName(), "workflow-")
		manifest.SetName(fmt.Sprintf("%.58ssim%02d", prefix, r.workflowsBefore(manifest)+1))
	}
	if entrypoint == "" {
		return nil
	}
	return unstructured.SetNestedField(manifest.Object, entrypoint, "spec", "entrypoint")
}

func (r *request) workflowsBefore(manifest scenario.Manifest) int {
	count := 0
	for _, other := range r.manifests[:slices.Index(r.manifests, manifest)] {
		if other.Alias != "" {
			count++
		}
	}
	return count
}

// checkStubs catches a misspelt name, which would otherwise let the real step run unnoticed.
func (r *request) checkStubs() error {
	for _, stub := range r.stubs {
		name, _, _ := strings.Cut(stub.Node[strings.LastIndexByte(withoutItems(stub.Node), '.')+1:], "(")
		if name != "$"+history.MainWorkflow && name != "onExit" && !strings.Contains(r.source, `"`+name+`"`) {
			return fmt.Errorf("the stub for %s matches nothing: no step, task, hook or template is named %q", stub.Node, name)
		}
	}
	return nil
}

// withoutItems blanks what is in parentheses, where a loop's item may have dots.
func withoutItems(address string) string {
	return parenthesised.ReplaceAllStringFunc(address, func(item string) string { return strings.Repeat(" ", len(item)) })
}

var parenthesised = regexp.MustCompile(`\([^()]*\)`)
