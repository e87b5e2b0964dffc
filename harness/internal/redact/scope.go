package redact

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/scenario"
)

// Scope hides values in the evidence of one scenario, and knows which are the scenario's own.
type Scope struct {
	*Secrets
	source []byte
	// open is the scenario's file without its Secrets, and what identifies its objects. No piece of it is hidden anywhere.
	open corpus
	// names are those of its nodes and pods, and of the machines that ran them. An installation's value may be a part of one.
	names map[string]bool
	// written holds the values of its manifests, and its steps' inputs and outputs. An engine makes other texts of their words.
	written      map[string]bool
	writtenWords map[string]bool
	// containers are the common names among those of its pods' containers.
	containers map[string]bool
	// tokens end the names of its Workflows.
	tokens map[string]bool
	pods   []pod
	// read holds the documents whose values have been learnt.
	read map[string]bool
	// replaced holds each text that it has searched. outdated is set once one of them has come out in two ways.
	replaced map[string]replacement
	outdated bool
}

// outside is the scope of what belongs to no scenario.
func (s *Secrets) outside() *Scope {
	scope := &Scope{
		Secrets: s, names: map[string]bool{}, written: map[string]bool{}, writtenWords: map[string]bool{},
		read: map[string]bool{}, replaced: map[string]replacement{},
	}
	scope.open.add(terms)
	return scope
}

// In is the scope of some plays of a scenario.
func (s *Secrets) In(of *scenario.Scenario, plays ...*history.History) *Scope {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	scope := s.outside()
	scope.tokens, scope.containers = map[string]bool{}, map[string]bool{}
	scope.source = scope.withoutSecrets(of, plays)
	scope.open.add(of.ID, string(scope.source))
	scope.write(joiningWords)
	for _, manifest := range of.Manifests {
		scope.writeAll(manifest.Object)
	}
	var produced []string
	for _, play := range plays {
		produced = append(produced, scope.meet(play)...)
	}
	// A step may hand on what it read, and the run never sees that value anywhere else.
	if !slices.ContainsFunc(scope.pods, func(p pod) bool { return scope.unseenSource(p) != "" }) {
		scope.write(produced...)
	}
	return scope
}

// Source is the scenario's file without the values of its Secrets.
func (s *Scope) Source() []byte { return s.source }

func (s *Scope) write(values ...string) {
	for _, value := range values {
		s.written[value] = true
		for _, word := range words(value) {
			s.writtenWords[word] = true
		}
	}
}

func (s *Scope) writeAll(value any) {
	switch value := value.(type) {
	case string:
		s.write(value)
	case []any:
		for _, element := range value {
			s.writeAll(element)
		}
	case map[string]any:
		for key, inner := range value {
			if !fieldNames()[key] {
				s.write(key)
			}
			if value["kind"] != "Secret" || !slices.Contains(secretFields, key) {
				s.writeAll(inner)
			}
		}
	}
}

// meet notes the names in a play, and returns its inputs and outputs.
func (s *Scope) meet(play *history.History) (produced []string) {
	state := replay.NewState(play.Header)
	for _, event := range play.Events {
		update := state.Apply(event)
		if event.Alias != nil {
			name := event.Alias.Workflow
			s.identify(name)
			s.tokens[name[strings.LastIndex(name, "-")+1:]] = true
		}
		s.meetStore(event)
		if update.Pod != nil {
			s.meetPod(update.Pod, state.Object(update.Pod.After.UID))
		}
		if update.Other != nil {
			s.name(update.Other.Name, update.Other.UID)
		}
		if update.Revision == nil {
			continue
		}
		workflow := update.Revision.Workflow
		if update.Revision.First {
			namespace, _, _ := unstructured.NestedString(state.Object(workflow.UID), "metadata", "namespace")
			s.identify(workflow.Name, workflow.UID, namespace)
		}
		produced = append(produced, s.ownValues(workflow.Outputs)...)
		for _, change := range update.Revision.Nodes {
			node := change.Node()
			s.name(node.Key, node.Name)
			produced = append(append(produced, s.ownValues(node.Inputs)...), s.ownValues(node.Outputs)...)
		}
	}
	return produced
}

func (s *Scope) meetPod(change *replay.PodChange, object map[string]any) {
	machine, _, _ := unstructured.NestedString(object, "spec", "nodeName")
	s.name(change.After.Name, change.After.UID, change.After.Node, machine)
	if change.Before.Created == nil {
		spec, _, _ := unstructured.NestedMap(object, "spec")
		s.pods = append(s.pods, pod{change.After.Name, spec})
		// An engine may give a container its own name in a variable.
		for _, container := range containersOf(spec) {
			if name, _ := container["name"].(string); published().holds(name) {
				s.containers[name] = true
			}
		}
	}
}

func (s *Scope) identify(identifiers ...string) {
	s.open.add(identifiers...)
	s.write(identifiers...)
}

// name takes the numbers in a name for the engine's own: they are counters and hashes.
func (s *Scope) name(names ...string) {
	for _, name := range names {
		s.names[name] = true
		for _, word := range words(name) {
			if isNumber(word) && !s.open.hasWord(word) {
				s.identify(word)
			}
		}
	}
}

func (s *Scope) ownValues(values replay.Values) (texts []string) {
	if values.Result != nil {
		texts = append(texts, *values.Result)
	}
	for _, parameter := range values.Parameters {
		if parameter.Value != nil && s.isOwn(parameter.Name) {
			texts = append(texts, *parameter.Value)
		}
	}
	return texts
}

// isOpen reports a value that the scenario or the run shows anyway.
func (s *Scope) isOpen(value string) bool {
	return s.containers[value] || s.open.holds(value) || s.shown.holds(value)
}

func (s *Scope) isOpenWord(word string) bool {
	return s.open.hasWord(word) || s.shown.hasWord(word) || published().hasWord(word)
}

// isOwn reports what the scenario wrote, or what an engine made of that by filling in variables.
func (s *Scope) isOwn(value string) bool {
	if s.written[value] || s.names[value] || s.open.holds(value) {
		return true
	}
	isMade := false
	for _, word := range words(value) {
		if isCounter := len(word) <= 2 && isNumber(word); !s.writtenWords[word] && !isCounter {
			return false
		}
		isMade = isMade || s.writtenWords[word]
	}
	return isMade
}
