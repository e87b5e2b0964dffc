package world

import (
	"fmt"
	"slices"
	"time"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/decision"
	"github.com/wfconform/wfconform/engine/internal/executor"
	"github.com/wfconform/wfconform/engine/world/internal/proc"
)

// ImageEntrypoint is a command that stands for the image's own, which the world cannot know.
const ImageEntrypoint = "wfconform.local/image-entrypoint"

// prepareMain does what the executor does before it starts the user's command.
func (c *container) prepareMain(command *proc.Command) {
	p, plan := c.pod, c.pod.plan
	if ask := p.w.options.Stub; ask != nil {
		wf := p.workflow.object
		node, inSet := wf.Status.Nodes[api.NodeID(wf.Name, p.object.Annotations[api.AnnotationNodeName]+"."+c.spec.Name)]
		if !inSet {
			node = wf.Status.Nodes[p.object.Annotations[api.AnnotationNodeID]]
		}
		asked := Node{Workflow: wf.Name, Name: node.Name, Template: node.Template(), Attempt: node.Flag.Retried}
		if inSet {
			set := wf.Status.Nodes[p.object.Annotations[api.AnnotationNodeID]]
			asked.Set = &Node{Workflow: wf.Name, Name: set.Name, Template: set.Template(), Attempt: set.Flag.Retried}
		}
		c.stub = ask(asked)
	}
	if plan.Task != nil {
		command.Program = c.runTask
	} else if c.stub != nil {
		command.Program = c.stub.run
	}
	if c.supervised = len(plan.Members[c.spec.Name]) > 0; !c.supervised {
		return
	}
	if command.Args = slices.Clone(plan.Members[c.spec.Name]); command.Args[0] == ImageEntrypoint {
		command.Args = nil
	}
	if plan.CaptureResult {
		command.Stderr = &c.stderr
	}
	if err := c.kernel.FS.WriteFile(executor.ScriptPath, []byte(plan.Script)); err != nil {
		p.w.Halt(fmt.Errorf("writing the script of pod %s: %w", p.object.Name, err))
	}
	if !plan.Deadline.IsZero() {
		grace := time.Duration(plan.GraceSeconds) * time.Second
		c.after(plan.Deadline.Sub(p.w.Now()), func() {
			c.after(grace, func() {
				if plan.DeadlineCause == executor.MaxDuration {
					p.note(Decision{Kind: noteGraceOver, Facts: []decision.Fact{decision.MaxDuration}})
				}
				c.signal(proc.SIGKILL, graceOver(grace))
			})
			c.signal(proc.SIGTERM, fmt.Sprintf("%s has run out", plan.DeadlineCause))
		})
	}
}

// takeTurn starts the command, unless the executor would still wait for other containers of the set.
func (c *container) takeTurn() {
	if c.kernel == nil || c.tries > 0 {
		return
	}
	if set := c.pod.plan.Set; set != nil {
		for _, name := range set.Dependencies[c.spec.Name] {
			dependency := c.pod.container(name)
			if dependency.state.Terminated == nil {
				return
			} else if !dependency.succeeded() {
				c.exited(executor.FailureCode)
				return
			}
		}
	}
	c.launch()
}

func (c *container) launch() {
	c.tries++
	c.noteTry()
	c.stdout = proc.Log{} // The result is that of the last try.
	c.first = c.kernel.Start(c.command)
}

// triesAgain reports whether the set's retryStrategy runs the command once more.
func (c *container) triesAgain(status int) bool {
	set := c.pod.plan.Set
	if set != nil && c.signalled && status != 0 && c.tries > 0 && c.tries+1 < set.Tries {
		c.pod.note(Decision{Kind: noteTriesCut})
	}
	if set == nil || c.pod.plan.Members[c.spec.Name] == nil || status == 0 || c.tries == 0 || c.tries >= set.Tries || c.signalled || c.kernel.OOMKilled {
		return false
	}
	c.first = nil
	c.after(set.Pause, c.launch)
	return true
}
