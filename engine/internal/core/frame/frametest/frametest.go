// Package frametest lets a concern be tested without the rest of the core.
package frametest

import (
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/deadlines"
	"github.com/wfconform/wfconform/engine/internal/core/decision"
	"github.com/wfconform/wfconform/engine/internal/core/frame"
	"github.com/wfconform/wfconform/engine/internal/core/tree"
	"github.com/wfconform/wfconform/engine/internal/expression"
	"github.com/wfconform/wfconform/engine/internal/library"
	"github.com/wfconform/wfconform/engine/internal/vars"
)

// New returns the frame of a template, given as YAML, whose node is named w. Each call gets a Pod node,
// in the phase that it names as its template: `template: Failed` fails.
func New(t *testing.T, template string, shutdown api.Shutdown) *frame.Frame {
	wf, spec, log := &api.Workflow{}, &api.Spec{Shutdown: shutdown}, &decision.Log{}
	f := &frame.Frame{Library: library.Local(""), Scope: vars.New(nil, expression.New(log.Now, expression.Surroundings{})), State: &frame.State{
		Engine: engine{}, Spec: spec, Templates: library.New(spec, &wf.Status, nil), Log: log,
		Tree: tree.New(wf, nil, log, func(string) {}), Deadlines: deadlines.Workflow{Clock: &deadlines.Clock{}, Spec: spec},
	}}
	if err := yaml.UnmarshalStrict([]byte(template), &f.Template); err != nil {
		t.Fatal(err)
	}
	f.Boundary = f.Tree.Add(&api.Node{Name: "w", Type: f.Template.NodeType(), Phase: api.Running}, nil, nil)
	return f
}

// Phases lists the nodes as NAME=PHASE, in the order of that text.
func Phases(f *frame.Frame) string {
	var phases []string
	for _, node := range f.Tree.All() {
		phases = append(phases, node.Name+"="+string(node.Phase))
	}
	return strings.Join(slices.Sorted(slices.Values(phases)), " ")
}

type engine struct{}

func (engine) Admits(*frame.Frame) bool { return true }
func (engine) PodRuns(*api.Node) bool   { return false }

func (engine) Run(c *frame.Call) *api.Node {
	if node := c.Tree.Named(c.Name); node != nil {
		return node
	}
	return c.Add(api.NodePod, api.Phase(c.Step.Template))
}
