package perturb

import (
	"maps"
	"slices"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/scenario"
)

// typo makes an address, a name or a text into one that nothing has.
const typo = ".typo"

// expectations perturbs those of one Workflow. A test holds it to every field, so that none goes untested.
func (p part) expectations(e *scenario.Expected) {
	// Of a Workflow that the API server refused, only the reason is expected.
	if p.state.Rejected[p.alias] {
		text(p, "mayBeRejected", &e.MayBeRejected)
		return
	}
	if e.Phase != "" {
		try(p, "phase", &e.Phase, history.Phase(otherPhase(string(e.Phase))))
	}
	text(p.asAdvisory(), "message", &e.Message)
	p.tree(&e.Tree)
	p.parameters("outputs", &e.Outputs)
	p.nodes(&e.Nodes)
	p.count("pods", e.Pods, -1, +1)
	p.count("maxLivePods", e.MaxLivePods, -1)
	p.claims(e.Holds)
	p.asAdvisory().claims(e.Advisory)
	p.either(&e.Either)
	p.orders(e.Order)
	p.bounds(e.Timing)
	p.lifetime(e, "keptUntil", e.KeptUntil)
	p.lifetime(e, "deletedBy", e.DeletedBy)
}

// otherPhase is the nearest phase that is none of those given.
func otherPhase(phases ...string) string {
	near := map[string][]string{
		"Pending": {"Running"}, "Running": {"Pending"}, "Failed": {"Error"}, "Error": {"Failed"}, "Skipped": {"Omitted"}, "Omitted": {"Skipped"},
	}
	candidates := slices.Concat(near[phases[0]], []string{"Failed", "Succeeded", "Running", "Error"})
	return candidates[slices.IndexFunc(candidates, func(phase string) bool { return !slices.Contains(phases, phase) })]
}

func text[T ~string](p part, kind string, place *T) {
	if *place != "" {
		try(p, kind, place, *place+typo)
	}
}

func (p part) count(kind string, number *int, steps ...int) {
	for _, step := range steps {
		if number != nil && *number+step >= 0 {
			try(p, kind, number, *number+step)
		}
	}
}

// misnamed is a copy of a map with a slip in one key.
func misnamed[V any](entries map[string]V, key string) map[string]V {
	entries = maps.Clone(entries)
	entries[key+typo] = entries[key]
	delete(entries, key)
	return entries
}

func (p part) parameters(name string, all *map[string]string) {
	each(p, name, *all, func(entry part, key string, value *string) {
		try(entry, "parameter: value", value, *value+typo)
		try(p, "parameter: name", all, misnamed(*all, key))
	})
}

func (p part) nodes(all *map[string]scenario.ExpectedNode) {
	each(p, "nodes", *all, func(entry part, address string, node *scenario.ExpectedNode) {
		// Its only expectation may be a message.
		try(p.asAdvisory(), "nodes: address", all, misnamed(*all, address))
		entry.parameters("inputs", &node.Inputs)
		entry.parameters("outputs", &node.Outputs)
		if node.Result != nil {
			try(entry, "result", node.Result, *node.Result+typo)
		}
		entry.count("pods", node.Pods, -1, +1)
		text(entry.asAdvisory(), "message", &node.Message)
	})
}
