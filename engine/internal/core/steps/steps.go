// Package steps runs a steps template: its groups in order, and the steps of each side by side.
package steps

import (
	"fmt"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/frame"
	"github.com/wfconform/wfconform/engine/internal/core/tree"
	"github.com/wfconform/wfconform/engine/internal/reuse"
)

// Run takes the frame's template, which has at least one group, as far as it can go.
func Run(f *frame.Frame) {
	exposeSteps(f)
	var group *api.Node
	// Each visit goes on from the last group that has succeeded.
	last := tree.Bookmark[int](f.Tree, f.Boundary)
	for i := *last; i < len(f.Template.Steps); i++ {
		steps := f.Template.Steps[i]
		previous, name := group, groupName(f, i)
		if group = f.Tree.Named(name); group == nil && f.Admits() {
			c := frame.Call{Frame: f, Name: name, Step: &api.Step{}, Parents: frame.Under(after(f, previous)...)}
			group = c.Add(api.NodeStepGroup, api.Running)
		}
		if group != nil && !group.Finished() {
			runGroup(f, group, steps, i == len(f.Template.Steps)-1)
		}
		if !group.Finished() {
			return
		}
		if group.Phase.Unsuccessful() {
			break
		}
		*last = i
	}
	if f.Closed { // failFast ends the template, once nothing in it runs
		return
	}
	f.Boundary.OutboundNodes = tree.IDs(after(f, group))
	if group.Phase.Unsuccessful() {
		failAt(f, group)
	} else {
		f.Succeed()
	}
}

func groupName(f *frame.Frame, i int) string { return fmt.Sprintf("%s[%d]", f.Boundary.Name, i) }

// failAt ends a template at an unsuccessful group. Later ones have begun only if a daemon of that group has died.
func failAt(f *frame.Frame, group *api.Node) {
	f.Tree.Finish(f.Boundary, api.Failed, group.Message)
	for i := range f.Template.Steps {
		if later := f.Tree.Named(groupName(f, i)); later != nil && !later.Finished() {
			f.Tree.Abandon(later, api.Failed, group.Message)
		}
	}
}

// after returns the nodes under which the successor of a group hangs or, without a group, the first one.
func after(f *frame.Frame, group *api.Node) []*api.Node {
	if group == nil {
		return []*api.Node{f.Boundary}
	}
	if steps := f.Tree.Members(group); len(steps) > 0 {
		return f.Tree.Outbound(steps...)
	}
	return []*api.Node{group}
}

func exposeSteps(f *frame.Frame) {
	type position struct {
		step  *api.Step
		group int
	}
	positions, _ := reuse.Of(f.Reuse, f.Template, func() (map[string]position, error) {
		positions := map[string]position{}
		for i, steps := range f.Template.Steps {
			for j := range steps {
				positions[steps[j].Name] = position{&steps[j], i}
			}
		}
		return positions, nil
	})
	f.ExposeSiblings(func(name string) (*api.Step, string) {
		return positions[name].step, groupName(f, positions[name].group) + "." + name
	})
}
