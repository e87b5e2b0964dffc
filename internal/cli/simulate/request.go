package simulate

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/wfconform/wfconform/engine/world"
	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/internal/simulation"
)

// request is what to simulate.
type request struct {
	// manifests are ready to create. Workflows have an alias, and a name.
	manifests []scenario.Manifest
	// positions says where each manifest was written.
	positions []format.Position
	specs     simulation.Specs
	// scenario is nil unless there is a Scenario document.
	scenario *scenario.Scenario
	stubs    []scenario.Stub
	actions  []timedAction
	limits   world.Limits
	notes    []string
}

func (f *flags) request(documents []format.Document) (*request, error) {
	r := &request{limits: f.limits}
	parameters, err := ParseParameters(f.parameters)
	if err != nil {
		return nil, err
	}
	if r.stubs, err = ParseStubs(f.stubs); err != nil {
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
	r.specs = simulation.SpecsOf(r.manifests)
	r.standIn()
	for i, manifest := range r.manifests {
		if err := r.prepare(manifest, parameters, f.entrypoint); err != nil {
			return nil, fmt.Errorf("%s: %w", r.positions[i], err)
		}
	}
	return r, r.checkStubs()
}

// prepare does what `argo submit` does to a Workflow.
func (r *request) prepare(manifest scenario.Manifest, parameters map[string]string, entrypoint string) error {
	if manifest.Object["metadata"] == nil {
		manifest.Object["metadata"] = map[string]any{}
	}
	if manifest.Alias == "" {
		return nil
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
		if name != "$"+history.MainWorkflow && name != "onExit" && !strings.Contains(string(r.specs), `"`+name+`"`) {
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
