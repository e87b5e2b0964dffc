package spec

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/scenario"
)

// History is all that has happened so far, for the matchers of package matchers.
func (p *Play) History() *history.History {
	return &history.History{Header: p.record.History.Header, Events: slices.Clone(p.record.History.Events)}
}

// Workflow is a Workflow as the last step left it.
func (p *Play) Workflow(options ...Option) replay.Workflow {
	workflow := *p.workflow(aliasIn(apply(options, fields{})))
	workflow.Nodes = maps.Clone(workflow.Nodes)
	return workflow
}

// Node is the node at an address, such as `a(1)`, as the last step left it. If there is none the spec fails,
// except in the condition of [Play.Eventually], where the node may be yet to come: that gets the zero Node.
func (p *Play) Node(address string, options ...Option) replay.Node {
	node := p.record.State.Node(p.aliasOfNode(address, options), address)
	if node == nil && p.polling {
		return replay.Node{}
	} else if node == nil {
		p.fail([]history.Failure{{Message: fmt.Sprintf("node %s is missing", address)}})
		p.stop(nil)
	}
	return *node
}

// Pods lists every pod that was made for the node at an address or for a part of it, the oldest first.
func (p *Play) Pods(address string, options ...Option) (pods []replay.Pod) {
	for _, pod := range p.record.State.PodsOf(p.aliasOfNode(address, options), address) {
		pods = append(pods, *pod)
	}
	return pods
}

// Logs waits until a container of a node's last pod has exited, and returns its output. An engine may add lines of its own.
func (p *Play) Logs(address string, options ...Option) string {
	p.mustNotPoll()
	p.mustUse(scenario.UsesLogs)
	container, _ := apply(options, fields{})["container"].(string)
	text, err := p.player.ReadLog(p.aliasOfNode(address, options), address, cmp.Or(container, replay.MainContainer))
	p.must(err)
	return text
}

// Object is the last revision of one of the manifests that is not a Workflow, by its name there.
func (p *Play) Object(kind, name string) *unstructured.Unstructured {
	return p.content(p.object(kind, name))
}

// Objects lists the play's objects of a kind that exist now, whoever made them. An object
// is the play's if its name holds that of one of the manifests or Workflows, or if it has a Workflow's label.
func (p *Play) Objects(kind string) (objects []*unstructured.Unstructured) {
	p.mustObserve(kind)
	for _, object := range p.record.State.Objects {
		if object.Kind == kind && !object.Gone {
			objects = append(objects, p.content(object))
		}
	}
	return objects
}

// Revisions lists every state that an object has had, the oldest first.
func (p *Play) Revisions(object *unstructured.Unstructured) (revisions []*unstructured.Unstructured) {
	state, uid := replay.NewState(p.record.History.Header), string(object.GetUID())
	for _, event := range p.record.History.Events {
		if event.Change != nil && event.Change.UID == uid {
			state.Apply(event)
			revisions = append(revisions, (&unstructured.Unstructured{Object: state.Object(uid)}).DeepCopy())
		}
	}
	return revisions
}

func (p *Play) workflow(alias string) *replay.Workflow {
	workflow := p.record.State.Workflow(alias)
	if workflow == nil {
		p.mustBeRight(fmt.Errorf("$%s has not been submitted", alias))
	}
	return workflow
}

// aliasOfNode also makes sure, once for each address, that the manifests can have such a node.
func (p *Play) aliasOfNode(address string, options []Option) string {
	if !p.addresses[address] {
		_, err := p.spec.check(part{Steps: append(slices.Clip(p.steps), fields{"await": fields{"node": address}})})
		p.mustBeRight(err)
		p.addresses[address] = true
	}
	return p.workflow(replay.AliasIn(address, aliasIn(apply(options, fields{})))).Alias()
}

func (p *Play) observes(kind string) bool {
	return kind == history.KindWorkflow || kind == history.KindPod ||
		slices.ContainsFunc(p.spec.given.Observes, func(observed string) bool { return schema.ParseGroupKind(observed).Kind == kind })
}

func (p *Play) mustObserve(kind string) {
	if !p.observes(kind) {
		p.mustBeRight(fmt.Errorf("add %q to Given.Observes, so that the spec is skipped where that kind cannot be watched", kind))
	}
}

func (p *Play) object(kind, name string) (found *replay.Object) {
	p.mustObserve(kind)
	p.must(p.player.AwaitCluster(fmt.Sprintf("a %s of the manifests named %s", kind, name), func() bool {
		for _, object := range p.record.State.Objects {
			if object.Kind == kind && object.Name == p.player.NameOf(name) {
				found = object
			}
		}
		return found != nil
	}))
	return found
}

func (p *Play) content(object *replay.Object) *unstructured.Unstructured {
	return (&unstructured.Unstructured{Object: p.record.State.Object(object.UID)}).DeepCopy()
}
