package spec

import (
	"errors"
	"reflect"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
)

// Submit creates a Workflow of the manifests.
func (p *Play) Submit(options ...Option) { p.take("submit", fields{}, options) }

// Delete deletes a Workflow.
func (p *Play) Delete(options ...Option) { p.take("delete", fields{}, options) }

// AwaitPhase waits until the Workflow is in a phase.
func (p *Play) AwaitPhase(phase history.Phase, options ...Option) {
	p.take("await", fields{"phase": phase}, options)
}

// AwaitNode waits until the node at an address, such as `a(1)`, is in a phase.
func (p *Play) AwaitNode(node string, phase history.Phase, options ...Option) {
	p.take("await", fields{"node": node, "phase": phase}, options)
}

// AwaitEvent waits for a moment such as `started(a)`, `fired(held)` or `deleted`.
func (p *Play) AwaitEvent(event string, options ...Option) {
	p.take("await", fields{"event": event}, options)
}

// AwaitEnd waits until every submitted Workflow has finished or is deleted, and then for as long as an engine that goes on would take to show it.
func (p *Play) AwaitEnd() {
	if len(p.record.State.Workflows) == 0 {
		p.mustBeRight(errors.New("no Workflow has been submitted"))
	}
	for _, workflow := range p.record.State.Workflows {
		p.Eventually(workflow.Path(workflow.Name)+" to finish", workflow.Over)
	}
	p.must(p.player.Settle())
}

// Eventually waits until a condition holds, which it asks after each event. The condition may read, but neither take a step nor assert.
// what follows "waited for" in the failure.
func (p *Play) Eventually(what string, holds func() bool) {
	p.mustNotPoll()
	p.polling = true
	p.must(p.player.AwaitEngine(what, holds))
	p.polling = false
}

// Wait lets time pass until a time such as `failed + 10s + reaction`.
func (p *Play) Wait(until string, options ...Option) { p.take("wait", fields{"until": until}, options) }

// Finish ends a held step with an exit code, once it runs. A step is held by a command that waits for the file /tmp/finish.
func (p *Play) Finish(node string, exitCode int, options ...Option) {
	p.take("finish", fields{"node": node, "exit": exitCode}, options)
}

// DeletePod deletes a node's pod, once it exists.
func (p *Play) DeletePod(node string, options ...Option) {
	p.take("deletePod", fields{"node": node}, options)
}

// EvictPod evicts a node's pod, once it exists.
func (p *Play) EvictPod(node string, options ...Option) {
	p.take("evictPod", fields{"node": node}, options)
}

// Patch applies a JSON merge patch to one of the manifests that is not a Workflow.
func (p *Play) Patch(kind, name string, merge map[string]any, options ...Option) {
	var object *replay.Object
	var before int
	if p.observes(kind) {
		object = p.object(kind, name)
		before = object.Revisions
	}
	taken := p.take("patch", fields{"kind": kind, "name": name, "merge": merge}, options)
	if object == nil {
		return
	}
	// What is read next must not be from before the patch. One that changes nothing makes no revision.
	p.must(p.player.AwaitCluster("the patched "+kind, func() bool {
		return object.Revisions > before || reflect.DeepEqual(history.ApplyPatch(p.content(object).Object, taken.Patch.Merge), p.content(object).Object)
	}))
}

// Retry has the engine's client retry a Workflow that has failed.
func (p *Play) Retry(options ...Option) { p.take(history.VerbRetry, fields{}, options) }

// Resubmit has the engine's client make a copy of a Workflow, whose alias is `copy`.
func (p *Play) Resubmit(options ...Option) { p.take("resubmit", fields{}, options) }

// Stop has the engine's client stop a Workflow, which lets its exit handlers run.
func (p *Play) Stop(options ...Option) { p.take("stop", fields{}, options) }

// Terminate has the engine's client end a Workflow at once.
func (p *Play) Terminate(options ...Option) { p.take("terminate", fields{}, options) }

// Suspend has the engine's client suspend a Workflow.
func (p *Play) Suspend(options ...Option) { p.take("suspend", fields{}, options) }

// Resume has the engine's client resume a Workflow.
func (p *Play) Resume(options ...Option) { p.take("resume", fields{}, options) }
