package world

import (
	"fmt"
	"path"
	"strings"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/decision"
	"github.com/wfconform/wfconform/engine/internal/executor"
)

// collectOutputs does what the executor does once the command has ended.
func (c *container) collectOutputs(status int) *executor.Report {
	plan, report := c.pod.plan, &executor.Report{Files: map[string]string{}}
	// The real program might have written what is missing here.
	unsure := c.stub.leavesOpen() || c.stub == nil && c.pod.guessed
	if plan.CaptureResult {
		output := c.stdout.String()
		report.Stdout = output[max(0, len(output)-executor.MaxOutputBytes):]
		if unsure && !plan.ResultUnused && status == 0 && (output == "" || c.stub == nil && strings.TrimSpace(output) == "") {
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
	wf := c.pod.workflow.object
	memoized := wf.Status.Nodes[api.NodeID(wf.Name, node)].Memoization != nil
	c.pod.w.tell(Note{Workflow: wf.Name, globalName: output.GlobalName, memoized: memoized, Decision: Decision{
		Node: node, Kind: NoteUnknownOutput, Text: text, Missing: &decision.Output{Node: node, Parameter: output.Name},
	}})
}
