package check

import (
	"strings"

	"github.com/wfconform/wfconform/engine/world"
)

// callees has the template of each node that a play has called, by the steps that lead to it.
// Names alone would not do: two templates may well name their steps alike.
type callees map[string]callee

// callee is a template, with the object that holds it unless that is the workflow.
type callee struct{ holder, name string }

// origin is a step as it is written, however often its template is called.
type origin struct {
	template callee
	step     string
}

func (c callees) at(steps []string) callee { return c[strings.Join(steps, ".")] }

func (c callees) learn(node string, status *world.NodeStatus) {
	from := c.originOf(node)
	called := callee{from.template.holder, status.Template()}
	if status.TemplateRef != nil {
		called.holder = status.TemplateRef.Name
	} else if called.name == "" {
		called.name = from.template.name + "." + from.step
	}
	c[strings.Join(stepsOf(node), ".")] = called
}

func (c callees) originOf(node string) origin {
	steps := stepsOf(node)
	if len(steps) == 0 {
		return origin{}
	}
	return origin{c.at(steps[:len(steps)-1]), steps[len(steps)-1]}
}

// depthOf counts how often a recursion has come round on the way to a node.
func (c callees) depthOf(node string) (depth int) {
	steps, seen := stepsOf(node), map[callee]int{}
	for i := range steps {
		// A hook's name follows that of its subject, but the subject does not call it.
		if caller := c.at(steps[:i]); caller.name != "" && steps[i] != "hooks" && steps[i] != "onExit" {
			depth = max(depth, seen[caller])
			seen[caller]++
		}
	}
	return depth
}
