package core

import (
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
	// nodesChanged is set by workflow.
	nodesChanged bool
}

func newPass(in Input) *pass {
	p := &pass{
		in: in, wf: in.Workflow.CloneSharingNodes(), clock: &deadlines.Clock{Now: in.Now},
		source: &reader{Source: in.Source, namespace: in.Workflow.Namespace, configMaps: map[string]*corev1.ConfigMap{}},
	}
	if p.Reuse = in.Reuse; p.Reuse == nil {
		p.Reuse = reuse.Table{}
	}
	p.Engine, p.Log, p.Evaluator = p, &decision.Log{Now: in.Now}, expression.New(in.Now, in.Surroundings)
	p.Objects = objects.NewAccess(in.Source, p.wf.Namespace, in.Refusals, p.source.note)
	p.locks = locks.NewTable(p.wf, p.source.rivals)
	before := takeCarried(in)
	if p.Tree = tree.New(p.wf, before.nodes, p.Log, p.locks.Release); !p.Tree.Indexed() {
		before.resting = nil
	}
	p.pods = newPodSet(p.wf, in.Pods, before.resting, p.Reuse)
	p.Caches = cache.New(p.wf, p.Objects, p.Tree, p.Log)
	p.Caches.HoldsLock = p.locks.Holds
	p.room = parallelism{tree: p.Tree, locks: p.locks}
	return p
}

// workflow returns the workflow with its nodes as they are now.
func (p *pass) workflow() *api.Workflow {
	p.wf.Status.Nodes, p.nodesChanged = p.Tree.Stored()
	return p.wf
}

func (p *pass) result(actions ...Action) Result {
	wf := p.workflow()
	p.carryOver()
	for _, write := range p.Objects.Writes {
		actions = append(actions, Action{Kind: WriteObject, Name: write.Name, Write: write})
	}
	return Result{
		Workflow: wf, Changed: p.nodesChanged || !sameButForNodes(*wf, *p.in.Workflow), Actions: actions, WakeAt: p.clock.WakeAt, Follows: p.Objects.Follows,
		Decisions: p.Log.Decisions,
	}
}

func sameButForNodes(a, b api.Workflow) bool {
	a.Status.Nodes, b.Status.Nodes = nil, nil
	return reflect.DeepEqual(&a, &b)
}
