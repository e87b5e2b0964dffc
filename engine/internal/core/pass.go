package core

import (
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/expression"
	"github.com/wfconform/wfconform/engine/internal/library"
	"github.com/wfconform/wfconform/engine/internal/vars"
)

// pass is the working state of one call to Reconcile.
type pass struct {
	in Input
	wf *api.Workflow
	// now is in.Now in whole seconds, which is all that the API stores.
	now time.Time
	// nodes are private copies, by id. They go back into wf at the end.
	nodes map[string]*api.Node
	// pods are those of this run, and leftovers those of an earlier one, both by node id.
	pods, leftovers map[string]*corev1.Pod

	spec      *api.Spec
	templates *library.Library
	globals   vars.Values
	evaluator *expression.Evaluator
	// resultUsers remembers, per template, the steps whose standard output it uses.
	resultUsers map[*api.Template]map[string]bool
	wellFormed  map[*api.Template]bool
	configMaps  map[string]*corev1.ConfigMap
	locks       lockState
	// active is nil until it is needed, and again whenever a node starts or ends.
	active *activity
	// daemons are the nodes that are ready daemons, or were during this pass.
	daemons []*api.Node

	// moved says that a node was added or changed phase, so the walk must look again.
	moved bool
	// newPods are to be created, by node id, in podOrder.
	newPods   map[string]*corev1.Pod
	podOrder  []string
	actions   []Action
	decisions []Decision
	wakeAt    time.Time
	sourceErr error
}

func newPass(in Input) *pass {
	p := &pass{
		in: in, wf: in.Workflow.Clone(), now: in.Now.UTC().Truncate(time.Second),
		evaluator:   expression.New(in.Now, in.Surroundings),
		nodes:       make(map[string]*api.Node, len(in.Workflow.Status.Nodes)),
		resultUsers: map[*api.Template]map[string]bool{}, wellFormed: map[*api.Template]bool{},
		configMaps: map[string]*corev1.ConfigMap{}, newPods: map[string]*corev1.Pod{},
	}
	for id, node := range in.Workflow.Status.Nodes {
		node.Children = slices.Clip(node.Children) // so that appending never writes to the input
		p.nodes[id] = &node
	}
	p.daemons = p.sortedNodes(func(n *api.Node) bool { return n.Daemoned })
	p.locks = lockState{held: holdings(p.wf.Status.Synchronization), wanted: map[string][]string{}}
	p.sortPods()
	return p
}

func (p *pass) result() Result {
	if len(p.nodes) > 0 && p.wf.Status.Nodes == nil {
		p.wf.Status.Nodes = make(map[string]api.Node, len(p.nodes))
	}
	for id, node := range p.nodes {
		p.wf.Status.Nodes[id] = *node
	}
	return Result{
		Workflow: p.wf, Changed: !reflect.DeepEqual(p.wf, p.in.Workflow),
		Actions: p.actions, WakeAt: p.wakeAt, Decisions: p.decisions,
	}
}

// reached reports whether t has come. If not, it asks for a wake-up then.
func (p *pass) reached(t time.Time) bool {
	if !p.in.Now.Before(t) {
		return true
	}
	if p.wakeAt.IsZero() || t.Before(p.wakeAt) {
		p.wakeAt = t
	}
	return false
}

func (p *pass) stamp() metav1.Time { return metav1.NewTime(p.now) }

// decide records a decision. The pointer is for filling in details, and is valid until the next call.
func (p *pass) decide(kind DecisionKind, node, format string, args ...any) *Decision {
	p.decisions = append(p.decisions, Decision{Time: p.in.Now, Node: node, Kind: kind, Text: fmt.Sprintf(format, args...)})
	return &p.decisions[len(p.decisions)-1]
}

// noteSourceError keeps the first failure to read from the Source. The pass runs on, and its result is dropped.
func (p *pass) noteSourceError(err error) { p.sourceErr = cmp.Or(p.sourceErr, err) }

func (p *pass) fetchSpec(name string, clusterScope bool) json.RawMessage {
	namespace := p.wf.Namespace
	if clusterScope {
		namespace = ""
	}
	template, err := p.in.Source.WorkflowTemplate(namespace, name)
	if p.noteSourceError(err); template == nil {
		return nil
	}
	return template.Spec
}

// configMap reads each ConfigMap once in a pass. It returns nil if there is none.
func (p *pass) configMap(namespace, name string) *corev1.ConfigMap {
	configMap, asked := p.configMaps[namespace+"/"+name]
	if !asked {
		var err error
		configMap, err = p.in.Source.ConfigMap(namespace, name)
		p.noteSourceError(err)
		p.configMaps[namespace+"/"+name] = configMap
	}
	return configMap
}
