package loops

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/tree"
	"github.com/wfconform/wfconform/engine/internal/vars"
)

// InstancesOf returns the instances of a looped step in its group, in the order of their items.
func InstancesOf(t *tree.Tree, step *api.Step, group *api.Node) []*api.Node {
	prefix := group.Name + "("
	if group.Type == api.NodeStepGroup {
		prefix = group.Name + "." + step.Name + "("
	}
	index := func(node *api.Node) int {
		digits, _, _ := strings.Cut(strings.TrimPrefix(node.Name, prefix), ":")
		i, _ := strconv.Atoi(digits) // the engine wrote these digits
		return i
	}
	instances := slices.DeleteFunc(t.Members(group), func(n *api.Node) bool { return !strings.HasPrefix(n.Name, prefix) })
	slices.SortFunc(instances, func(a, b *api.Node) int { return index(a) - index(b) })
	return instances
}

// Phase is that of the last instance that was unsuccessful, or else Succeeded.
func Phase(instances []*api.Node) api.Phase {
	for _, node := range slices.Backward(instances) {
		if node.Phase.Unsuccessful() {
			return node.Phase
		}
	}
	return api.Succeeded
}

// Aggregate gives a loop's outputs as JSON lists over the instances that succeeded.
func Aggregate(values vars.Values, prefix string, instances []*api.Node, declared api.Parameters) {
	results, all, byName := []json.RawMessage{}, []map[string]string{}, map[string][]string{}
	for _, output := range declared {
		byName[output.Name] = []string{}
	}
	for _, node := range instances {
		if node.Outcome() != api.Succeeded || node.Outputs == nil {
			continue
		}
		if result := node.Outputs.Result; result != nil && json.Valid([]byte(*result)) {
			results = append(results, json.RawMessage(*result))
		} else if result != nil {
			results = append(results, json.RawMessage(vars.EscapedJSON(*result)))
		}
		own := map[string]string{}
		for _, output := range node.Outputs.Parameters {
			if output.Value != nil {
				own[output.Name] = string(*output.Value)
				byName[output.Name] = append(byName[output.Name], own[output.Name])
			}
		}
		if len(own) > 0 {
			all = append(all, own)
		}
	}
	values[prefix+".outputs.result"], values[prefix+".outputs.parameters"] = vars.EscapedJSON(results), vars.EscapedJSON(all)
	for name, list := range byName {
		values[prefix+".outputs.parameters."+name] = jsonList(list)
	}
}

// jsonList nests the values if all are JSON objects or arrays, and otherwise lists them as strings.
func jsonList(values []string) string {
	nested := []json.RawMessage{}
	for _, value := range values {
		if strings.IndexAny(strings.TrimSpace(value), "[{") != 0 || !json.Valid([]byte(value)) {
			return vars.EscapedJSON(values)
		}
		nested = append(nested, json.RawMessage(value))
	}
	return vars.EscapedJSON(nested)
}
