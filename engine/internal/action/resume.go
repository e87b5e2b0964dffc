package action

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/fields"

	"github.com/wfconform/wfconform/engine/internal/api"
)

// Resume undoes Suspend, and ends every Suspend node that is waiting. With a selector it only ends those that match.
func Resume(wf *api.Workflow, options Options, now time.Time) (*api.Workflow, error) {
	edited := wf.Clone()
	if options.NodeSelector == "" {
		if err := clearSpecField(edited, "suspend"); err != nil {
			return nil, err
		}
	}
	unused := maps.Clone(options.Outputs)
	edited, err := endSuspended(edited, options.NodeSelector, func(node *api.Node) error {
		node.Phase, node.FinishedAt = api.Succeeded, stamp(now)
		node.Outputs = supply(node.Outputs, options.Outputs, unused)
		outputs, err := node.Outputs.WithSuppliedDefaults()
		if err == nil {
			node.Outputs = outputs
		} else if options.NodeSelector == "" { // a node that is asked for by name ends without the value
			return fmt.Errorf("cannot resume %s: %w", node.Name, err)
		}
		return nil
	})
	if err == nil && len(unused) > 0 {
		return nil, fmt.Errorf("no waiting node expects the output parameter '%s'", slices.Min(slices.Collect(maps.Keys(unused))))
	}
	return edited, err
}

// supply returns the outputs with the given values, and removes those that it took from unused.
func supply(outputs *api.Outputs, values, unused map[string]string) *api.Outputs {
	if outputs == nil {
		return nil
	}
	filled := &api.Outputs{Parameters: slices.Clone(outputs.Parameters)}
	for i, p := range filled.Parameters {
		if value, ok := values[p.Name]; ok && p.ValueFrom != nil {
			filled.Parameters[i].Value, filled.Parameters[i].ValueFrom = new(api.Text(value)), nil
			delete(unused, p.Name)
		}
	}
	return filled
}

// endSuspended applies end to the waiting Suspend nodes that match. A selector that matches none is an error.
func endSuspended(wf *api.Workflow, selector string, end func(*api.Node) error) (*api.Workflow, error) {
	nodes, err := selectNodes(wf, selector)
	if err != nil {
		return nil, err
	}
	nodes = slices.DeleteFunc(nodes, func(n api.Node) bool { return n.Type != api.NodeSuspend || n.Phase != api.Running })
	if len(nodes) == 0 && selector != "" {
		return nil, fmt.Errorf("no suspend nodes matching nodeFieldSelector: %s", selector)
	}
	for _, node := range nodes {
		if err := end(&node); err != nil {
			return nil, err
		}
		wf.Status.Nodes[node.ID] = node
	}
	return wf, nil
}

// selectNodes returns the nodes that a field selector matches, by id. An empty one matches all.
func selectNodes(wf *api.Workflow, text string) ([]api.Node, error) {
	selector, err := fields.ParseSelector(text)
	if err != nil {
		return nil, fmt.Errorf("reading the node selector: %w", err)
	}
	var nodes []api.Node
	for _, id := range slices.Sorted(maps.Keys(wf.Status.Nodes)) {
		node := wf.Status.Nodes[id]
		set := fields.Set{"id": id, "name": node.Name, "displayName": node.DisplayName, "templateName": node.Template(), "phase": string(node.Phase)}
		if ref := node.TemplateRef; ref != nil {
			set["templateRef.name"], set["templateRef.template"] = ref.Name, ref.Template
		}
		if node.Inputs != nil {
			for _, p := range node.Inputs.Parameters {
				if p.Value != nil {
					set["inputs.parameters."+p.Name+".value"] = string(*p.Value)
				}
			}
		}
		if selector.Matches(set) {
			nodes = append(nodes, node)
		}
	}
	return nodes, nil
}
