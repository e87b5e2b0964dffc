package simulate

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/wfconform/wfconform/engine/world"
	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/internal/defect"
	"github.com/wfconform/wfconform/internal/simulation"
)

// request is what to simulate.
type request struct {
	documents []format.Document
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
	// crons are the names of the CronWorkflows, each of which is to start runs workflows.
	crons []string
	runs  int
	epoch time.Time
	// release is the one whose defects draw warnings, and isNamed says that the user chose it.
	release *defect.Release
	isNamed bool
}

func (f *flags) request(documents []format.Document) (*request, error) {
	r := &request{limits: f.limits, runs: f.runs, epoch: f.start.UTC()}
	parameters, err := ParseParameters(f.parameters)
	if err != nil {
		return nil, err
	}
	if r.release, err = defect.OfArgo(f.version); err != nil {
		return nil, fmt.Errorf("--engine-version: %w", err)
	}
	r.isNamed = f.version != ""
	if r.stubs, err = ParseStubs(f.stubs); err != nil {
		return nil, err
	}
	for _, text := range f.actions {
		timed, err := parseAction(strings.TrimSpace(text))
		if err != nil {
			return nil, fmt.Errorf("--at %q: %w", text, err)
		}
		r.actions = append(r.actions, timed)
	}
	if r.documents, err = r.choose(documents, f.entrypoint); err != nil {
		return nil, err
	}
	if err := r.load(r.documents); err != nil {
		return nil, err
	}
	r.specs = simulation.SpecsOf(r.manifests)
	r.standIn()
	workflows := 0
	for i, manifest := range r.manifests {
		if manifest.Object["metadata"] == nil {
			manifest.Object["metadata"] = map[string]any{}
		}
		if manifest.IsCron() {
			err = r.prepareCron(manifest, parameters, f.entrypoint)
		} else if manifest.Alias != "" {
			workflows++
			err = prepare(manifest, workflows, parameters, f.entrypoint)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", r.positions[i], err)
		}
	}
	return r, r.checkStubs()
}

// prepare does what `argo submit` does to a Workflow. The number makes a generated name unique.
func prepare(manifest scenario.Manifest, number int, parameters map[string]string, entrypoint string) error {
	if err := world.Prepare(manifest.Unstructured, parameters); err != nil {
		return err
	}
	if manifest.GetName() == "" {
		manifest.SetName(generatedName(cmp.Or(manifest.GetGenerateName(), "workflow-"), number))
	}
	if entrypoint == "" {
		return nil
	}
	return unstructured.SetNestedField(manifest.Object, entrypoint, "spec", "entrypoint")
}

// ParseParameters reads the values of -p.
func ParseParameters(settings []string) (map[string]string, error) {
	parameters := map[string]string{}
	for _, setting := range settings {
		name, value, ok := strings.Cut(setting, "=")
		if !ok || name == "" {
			return nil, fmt.Errorf("-p %q: write a parameter as NAME=VALUE", setting)
		}
		if earlier, given := parameters[name]; given && earlier != value {
			return nil, fmt.Errorf("-p %q: the parameter is already given as %q", setting, earlier)
		}
		parameters[name] = value
	}
	return parameters, nil
}
