package simulate

import (
	"cmp"
	"encoding/json"
	"fmt"
	"time"

	"github.com/wfconform/wfconform/engine/world"
)

// record is the last state of a Workflow.
type record struct {
	world.Revision
	revisions int
	// order ranks nodes, by name, by the revision in which they appeared.
	order map[string]int
	// encoded, object and nodes are filled by settle. Nodes are by name.
	encoded json.RawMessage
	object  workflow
	nodes   map[string]node
	// assumed is nil unless the result rests on assumptions. It has the first of each node by name, and "" for the nodes around those.
	assumed map[string]string
}

// workflow is the part of a Workflow that the report shows.
type workflow struct {
	Metadata struct{ Labels map[string]string }
	// A spec is kept as written, so its suspend may be of any type.
	Spec   struct{ Suspend json.RawMessage }
	Status struct {
		state
		Progress string
		Nodes    map[string]node
		Outputs  struct {
			Parameters []struct {
				Name  string
				Value *string
			}
		}
	}
}

// state is what a workflow's status and a node have in common.
type state struct {
	Phase, Message        string
	StartedAt, FinishedAt time.Time
}

func (s state) finished() bool {
	return s.Phase == "Succeeded" || s.Phase == "Failed" || s.Phase == "Error" || s.Phase == "Skipped" || s.Phase == "Omitted"
}

type node struct {
	state
	ID, Name, DisplayName, Type, TemplateName string
	TemplateRef                               *struct{ Name, Template string }
	// pod is empty unless the node is of that type.
	pod string
}

func (r *record) update(revision world.Revision) {
	r.Revision = revision
	r.revisions++
	order := make(map[string]int, len(r.order))
	for n := range revision.Nodes() {
		order[n.Name] = cmp.Or(r.order[n.Name], r.revisions)
	}
	r.order = order
}

// settle decodes the last revision. Doing so for each one would cost more than the simulation.
func (r *record) settle() (err error) {
	if r.encoded, err = r.JSON(); err == nil {
		err = json.Unmarshal(r.encoded, &r.object)
	}
	if err != nil {
		return fmt.Errorf("reading the final state of %s: %w", r.Name, err)
	}
	pods := map[string]string{}
	for n := range r.Nodes() {
		pods[n.Name] = n.Pod
	}
	r.nodes = map[string]node{}
	for _, n := range r.object.Status.Nodes {
		n.pod = pods[n.Name]
		r.nodes[n.Name] = n
	}
	return nil
}

// label is the name that the tree shows for a node.
func (r *record) label(name string) string { return cmp.Or(r.nodes[name].DisplayName, name, r.Name) }

// template is the name of a node's template. It needs no settle.
func (r *record) template(name string) string {
	for n := range r.Nodes() {
		if n.Name == name {
			return n.Template
		}
	}
	return ""
}
