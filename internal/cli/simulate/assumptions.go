package simulate

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/engine/world"
	"github.com/wfconform/wfconform/internal/simulation"
)

const restsOnAssumptions = "the result rests on what had to be assumed"

// stub notes which nodes the user has spoken for.
func (s *dryRun) stub(node world.Node) *world.Stub {
	stub := s.stubbed.For(node)
	pod := cmp.Or(node.Set, &node).Name
	if s.spokenFor[pod] == nil {
		s.spokenFor[pod] = map[string]bool{}
	}
	s.spokenFor[pod][node.Name] = stub != nil
	return stub
}

// isSettled reports whether stubs stand for the container in which something was assumed, or else for all of its pod.
func (s *dryRun) isSettled(note world.Note) bool {
	containers := s.spokenFor[note.Node]
	if note.Container != "" {
		return containers[note.Node+"."+note.Container]
	}
	return len(containers) > 0 && !slices.Contains(slices.Collect(maps.Values(containers)), false)
}

// doubts are the assumptions that the result rests on. A stub says how its whole pod ends, so it settles those of the pod.
func (s *dryRun) doubts() []world.Note {
	return slices.DeleteFunc(slices.Clone(s.timeline), func(note world.Note) bool {
		return note.Kind != world.NoteAssumption || s.isSettled(note)
	})
}

// doubted is the outcome of a run that has doubts, or nil.
func (s *dryRun) doubted() error {
	doubts := s.doubts()
	if len(doubts) == 0 {
		return nil
	}
	var settings []string
	for _, note := range doubts {
		if r := s.workflow(note.Workflow); note.Node != "" {
			settings = append(settings, cmp.Or(note.Container, world.FindNode(r.Workflow, note.Node).Template(), simulation.StepName(r.Name, note.Node))+".exit=0")
		}
	}
	advice := ""
	if settings != nil {
		advice = ". If such steps do succeed, add " + stubFlags(settings)
	}
	return noAnswer("%s, such as that %s%s", restsOnAssumptions, doubts[0].Text, advice)
}

// doubt marks a node, and those that enclose it.
func (r *workflow) doubt(note world.Note) {
	if r.assumed == nil {
		r.assumed = map[string]string{}
	}
	r.assumed[note.Node] = cmp.Or(r.assumed[note.Node], "assuming that "+note.Text)
	for i := range len(note.Node) {
		if outer := note.Node[:i]; strings.IndexByte(".[(", note.Node[i]) >= 0 && r.assumed[outer] == "" {
			r.assumed[outer] = ""
		}
	}
}

// marked is the Workflow with its doubts in a condition, and in the messages of the workflow and of the nodes.
func (r *workflow) marked() *world.Workflow {
	if r.assumed == nil {
		return r.Workflow
	}
	wf := r.Clone()
	status := &wf.Status
	status.Message = joined(status.Message, restsOnAssumptions)
	status.SetCondition("Assumed", true)
	status.Conditions[len(status.Conditions)-1].Message = restsOnAssumptions
	for id, n := range status.Nodes {
		n.Message = joined(n.Message, r.assumed[n.Name])
		status.Nodes[id] = n
	}
	return wf
}

func joined(message, doubt string) string {
	if message == "" || doubt == "" {
		return message + doubt
	}
	return message + "; " + doubt
}
