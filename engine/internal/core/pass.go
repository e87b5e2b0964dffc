package core

import (
	"maps"
	"reflect"

	corev1 "k8s.io/api/core/v1"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/cache"
	"github.com/wfconform/wfconform/engine/internal/core/deadlines"
	"github.com/wfconform/wfconform/engine/internal/core/decision"
	"github.com/wfconform/wfconform/engine/internal/core/frame"
	"github.com/wfconform/wfconform/engine/internal/core/locks"
	"github.com/wfconform/wfconform/engine/internal/core/objects"
	"github.com/wfconform/wfconform/engine/internal/core/tree"
	"github.com/wfconform/wfconform/engine/internal/expression"
	"github.com/wfconform/wfconform/engine/internal/reuse"
)

// pass is the working state of one call to Reconcile, and the [frame.Engine] of its frames.
type pass struct {
	frame.State
	in     Input
	wf     *api.Workflow
	clock  *deadlines.Clock
	source *reader
	pods   *podSet
	locks  *locks.Table
	room   parallelism
	// unsupported is set once a call has come to a template that the engine cannot run.
	unsupported error
}

func newPass(in Input) *pass {
	p := &pass{
		in: in, wf: in.Workflow.Clone(), clock: &deadlines.Clock{Now: in.Now},
		source: &reader{Source: in.Source, namespace: in.Workflow.Namespace, configMaps: map[string]*corev1.ConfigMap{}},
	}
	if p.Reuse = in.Reuse; p.Reuse == nil {
		p.Reuse = reuse.Table{}
	}
	p.Engine, p.Log, p.Evaluator = p, &decision.Log{Now: in.Now}, expression.New(in.Now, in.Surroundings)
	p.Objects = objects.NewAccess(in.Source, p.wf.Namespace, in.Refusals, p.source.note)
	p.locks, p.pods = locks.NewTable(p.wf, p.source.rivals), newPodSet(p.wf, in.Pods, p.Reuse)
	p.Tree = tree.New(p.wf, p.Log, p.locks.Release)
	p.Caches = cache.New(p.wf, p.Objects, p.Tree, p.Log)
	p.Caches.HoldsLock = p.locks.Holds
	p.room = parallelism{tree: p.Tree, locks: p.locks}
	return p
}

// workflow returns the workflow with its nodes as they are now.
func (p *pass) workflow() *api.Workflow {
	if len(p.Tree.Nodes) > 0 && p.wf.Status.Nodes == nil {
		p.wf.Status.Nodes = make(map[string]api.Node, len(p.Tree.Nodes))
	}
	for id, node := range p.Tree.Nodes {
		p.wf.Status.Nodes[id] = *node
	}
	return p.wf
}

func (p *pass) result(actions ...Action) Result {
	wf := p.workflow()
	for _, write := range p.Objects.Writes {
		actions = append(actions, Action{Kind: WriteObject, Name: write.Name, Write: write})
	}
	return Result{
		Workflow: wf, Changed: !same(*wf, *p.in.Workflow), Actions: actions, WakeAt: p.clock.WakeAt, Follows: p.Objects.Follows,
		Decisions: p.Log.Decisions,
	}
}

// same is reflect.DeepEqual, which would allocate a copy of every node.
func same(a, b api.Workflow) bool {
	var left, right api.Node
	sameNodes := maps.EqualFunc(a.Status.Nodes, b.Status.Nodes, func(x, y api.Node) bool {
		left, right = x, y
		return reflect.DeepEqual(&left, &right)
	})
	a.Status.Nodes, b.Status.Nodes = nil, nil
	return sameNodes && reflect.DeepEqual(&a, &b)
}
