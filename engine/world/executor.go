package world

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/decision"
	"github.com/wfconform/wfconform/engine/internal/executor"
	"github.com/wfconform/wfconform/engine/world/internal/proc"
)

// ImageEntrypoint is a command that stands for the image's own, which the world cannot know.
const ImageEntrypoint = "wfconform.local/image-entrypoint"

// Node is the node that a stub is asked for.
type Node struct {
	Workflow, Name string
	// Template is empty for an inline one.
	Template string
	// Attempt says that the node is one try under a retryStrategy.
	Attempt bool
}

// Stub stands in for the command of one pod. A signal ends it as it would end `sleep`.
type Stub struct {
	Duration time.Duration
	ExitCode int
	// OOM ends the container as OOMKilled instead.
	OOM bool
	// Result is the standard output. Default: unknown.
	Result *string
	// Outputs are the output parameters, by name. One that is left out is unknown.
	Outputs map[string]string
}

func (s *Stub) run(p *proc.Process, _ []string) int {
	p.Sleep(s.Duration)
	if s.OOM {
		p.RunOutOfMemory()
	}
	if s.Result != nil {
		p.Printf(1, "%s\n", *s.Result)
	}
	return s.ExitCode
}

// prepareMain does what the executor does before it starts the user's command.
func (c *container) prepareMain(command *proc.Command) {
	p, plan := c.pod, c.pod.plan
	if ask := p.w.options.Stub; ask != nil {
		wf := p.workflow.object
		node, inSet := wf.Status.Nodes[api.NodeID(wf.Name, p.object.Annotations[api.AnnotationNodeName]+"."+c.spec.Name)]
		if !inSet {
			node = wf.Status.Nodes[p.object.Annotations[api.AnnotationNodeID]]
		}
		c.stub = ask(Node{Workflow: wf.Name, Name: node.Name, Template: node.Template(), Attempt: node.Flag.Retried})
	}
	if c.stub != nil {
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
			c.after(grace, func() { c.signal(proc.SIGKILL, graceOver(grace)) })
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
	c.first = c.kernel.Start(c.command)
}

// triesAgain reports whether the set's retryStrategy runs the command once more.
func (c *container) triesAgain(status int) bool {
	set := c.pod.plan.Set
	if set == nil || c.pod.plan.Members[c.spec.Name] == nil || status == 0 || c.tries == 0 || c.tries >= set.Tries || c.signalled || c.kernel.OOMKilled {
		return false
	}
	c.first = nil
	c.after(set.Pause, c.launch)
	return true
}

// collectOutputs does what the executor does once the command has ended.
func (c *container) collectOutputs(status int) *executor.Report {
	plan, report := c.pod.plan, &executor.Report{Files: map[string]string{}}
	// The real program might have written what is missing here.
	unsure := c.stub != nil || c.pod.guessed
	if plan.CaptureResult {
		output := c.stdout.String()
		report.Stdout = output[max(0, len(output)-executor.MaxOutputBytes):]
		if unsure && status == 0 && (output == "" || c.stub == nil && strings.TrimSpace(output) == "") {
			c.unknownOutput(executor.Output{}, "its result is empty")
		}
	}
	for _, output := range plan.Outputs {
		if output.Path == "" {
			continue
		}
		content, found := c.readOutput(output)
		stubbed := c.stub != nil && found
		switch {
		case len(content) > executor.MaxOutputBytes:
			report.Problem = fmt.Sprintf("output %s is larger than %d bytes", output.Name, executor.MaxOutputBytes)
		case unsure && !found && status == 0 && output.Default != nil:
			c.unknownOutput(output, fmt.Sprintf("its output parameter %s has its default, %.40q", output.Name, *output.Default))
		case unsure && !stubbed && status == 0 && strings.TrimSpace(content) == "":
			report.Files[output.Name] = ""
			c.unknownOutput(output, fmt.Sprintf("its output parameter %s is empty", output.Name))
		case found:
			report.Files[output.Name] = content
		}
	}
	return report
}

func (c *container) readOutput(output executor.Output) (string, bool) {
	if c.stub != nil {
		value, ok := c.stub.Outputs[output.Name]
		return value + "\n", ok
	}
	name := path.Clean(output.Path)
	if !path.IsAbs(name) {
		name = path.Join("/", c.spec.WorkingDir, name)
	}
	file, err := c.kernel.FS.File(name)
	if err != nil {
		return "", false
	}
	if file.Pipe {
		c.assume("the named pipe " + name + " acts as a plain file")
	}
	return string(file.Data()), true
}

// unknownOutput takes the zero Output for the result.
func (c *container) unknownOutput(output executor.Output, text string) {
	node := c.pod.object.Annotations[api.AnnotationNodeName]
	c.pod.w.tell(Note{Workflow: c.pod.workflow.object.Name, globalName: output.GlobalName, Decision: Decision{
		Node: node, Kind: NoteUnknownOutput, Text: text, Missing: &decision.Output{Node: node, Parameter: output.Name},
	}})
}
