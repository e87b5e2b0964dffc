package simulate

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	utiljson "k8s.io/apimachinery/pkg/util/json"

	"github.com/wfconform/wfconform/engine/world"
	"github.com/wfconform/wfconform/internal/simulation"
)

const restsOnAssumptions = "the result rests on what had to be assumed"

// stub notes which nodes the user has spoken for.
func (s *dryRun) stub(node world.Node) *world.Stub {
	stub := s.stubbed.For(node)
	s.spokenFor[node.Name] = stub != nil
	return stub
}

// doubts are the assumptions that the result rests on. A stub says how its whole pod ends, so it settles those of the pod.
func (s *dryRun) doubts() []world.Note {
	return slices.DeleteFunc(slices.Clone(s.timeline), func(note world.Note) bool {
		return note.Kind != world.NoteAssumption || s.spokenFor[note.Node]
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
		if r := s.record(note.Workflow); note.Node != "" {
			settings = append(settings, cmp.Or(note.Container, r.template(note.Node), simulation.StepName(r.Name, note.Node))+".exit=0")
		}
	}
	text := "no answer: " + restsOnAssumptions + ", such as that " + doubts[0].Text
	if settings != nil {
		text += ". If such steps do succeed, add " + stubFlags(settings)
	}
	return errors.New(printable(text))
}

// doubt marks a node, and those that enclose it.
func (r *record) doubt(note world.Note) {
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

// markedJSON is the Workflow with its doubts in a condition, and in the messages of the workflow and of the nodes.
func (r *record) markedJSON() (json.RawMessage, error) {
	if r.assumed == nil {
		return r.encoded, nil
	}
	var object map[string]any
	if err := utiljson.Unmarshal(r.encoded, &object); err != nil {
		return nil, err
	}
	status, _ := object["status"].(map[string]any)
	conditions, _ := status["conditions"].([]any)
	errs := []error{
		unstructured.SetNestedField(object, joined(r.object.Status.Message, restsOnAssumptions), "status", "message"),
		unstructured.SetNestedSlice(object, append(conditions, map[string]any{"type": "Assumed", "status": "True", "message": restsOnAssumptions}), "status", "conditions"),
	}
	for _, name := range slices.Sorted(maps.Keys(r.assumed)) {
		if n, ok := r.nodes[name]; ok && r.assumed[name] != "" {
			errs = append(errs, unstructured.SetNestedField(object, joined(n.Message, r.assumed[name]), "status", "nodes", n.ID, "message"))
		}
	}
	var encoded strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	errs = append(errs, encoder.Encode(object))
	return json.RawMessage(encoded.String()), errors.Join(errs...)
}

func joined(message, doubt string) string {
	if message == "" || doubt == "" {
		return message + doubt
	}
	return message + "; " + doubt
}
