package perturb

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/wfconform/wfconform/harness/history"
)

// typo makes an address, a name or a text into one that nothing has.
const typo = ".typo"

// expectations perturbs those of one Workflow. A key that it does not know is an error, so that none goes untested.
func (b *bench) expectations(all place, alias string) {
	if b.state.Rejected[alias] {
		b.rejection(all)
		return
	}
	for _, at := range all.parts() {
		switch at.key {
		case "phase":
			b.try("phase", at, otherPhase(at.text()))
		case "message":
			b.message(at)
		case "tree":
			b.tree(at)
		case "outputs":
			b.parameters(at)
		case "nodes":
			b.nodes(at)
		case "pods":
			b.count(at, -1, +1)
		case "maxLivePods":
			b.count(at, -1)
		case "holds", "advisory":
			at.advisory = at.key == "advisory"
			b.claims(at)
		case "either":
			b.either(at)
		case "order":
			b.orders(at)
		case "timing":
			b.bounds(at, alias)
		case "keptUntil", "deletedBy":
			b.lifetime(all, at, alias)
		case "at":
			for _, snapshot := range at.parts() {
				named, _ := snapshot.value().(mapping)["workflow"].(string)
				b.expectations(snapshot, cmp.Or(strings.TrimPrefix(named, "$"), history.MainWorkflow))
			}
		case "workflows":
			for _, other := range at.parts() {
				b.expectations(other, other.key)
			}
		case "workflow", "mayBeRejected":
			// The first expects nothing, and the second nothing of a Workflow that was accepted.
		default:
			b.err = fmt.Errorf("%s: nothing perturbs %s", b.id, at.path)
		}
	}
}

// rejection is for a Workflow that the API server refused, of which only the reason is expected.
func (b *bench) rejection(all place) {
	for _, at := range all.parts() {
		switch at.key {
		case "mayBeRejected":
			b.try("mayBeRejected", at, at.text()+typo)
		case "workflows":
			for _, other := range at.parts() {
				b.expectations(other, other.key)
			}
		}
	}
}

// otherPhase is the nearest phase that is none of those given.
func otherPhase(phases ...string) string {
	near := map[string][]string{
		"Pending": {"Running"}, "Running": {"Pending"}, "Failed": {"Error"}, "Error": {"Failed"}, "Skipped": {"Omitted"}, "Omitted": {"Skipped"},
	}
	candidates := slices.Concat(near[phases[0]], []string{"Failed", "Succeeded", "Running", "Error"})
	return candidates[slices.IndexFunc(candidates, func(phase string) bool { return !slices.Contains(phases, phase) })]
}

func (b *bench) message(at place) {
	at.advisory = true
	b.try("message", at, at.text()+typo)
}

func (b *bench) count(at place, steps ...int) {
	number, _ := strconv.Atoi(at.text())
	for _, step := range steps {
		if number+step >= 0 {
			b.try(at.key, at, number+step)
		}
	}
}

func (b *bench) parameters(all place) {
	for _, at := range all.parts() {
		b.try("parameter: value", at, at.text()+typo)
		b.try("parameter: name", all, all.renamed(at.key, at.key+typo))
	}
}

func (b *bench) nodes(all place) {
	for _, node := range all.parts() {
		renaming := all
		renaming.advisory = true // Its only expectation may be a message.
		b.try("nodes: address", renaming, all.renamed(node.key, node.key+typo))
		for _, at := range node.parts() {
			switch at.key {
			case "inputs", "outputs":
				b.parameters(at)
			case "result":
				b.try("result", at, at.text()+typo)
			case "pods":
				b.count(at, -1, +1)
			case "message":
				b.message(at)
			default:
				b.err = fmt.Errorf("%s: nothing perturbs %s", b.id, at.path)
			}
		}
	}
}
