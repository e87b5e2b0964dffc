// Package coverage describes a play by its features, to tell a new kind of workflow from one that has been tried,
// and one cause from another.
package coverage

import (
	"fmt"
	"hash/fnv"
	"regexp"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/engine/world"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/scenario"
)

// Set is hashes of features, in order.
type Set []uint64

// Within reports whether another set has all of this one.
func (s Set) Within(other Set) bool { return len(s) <= len(other) && len(s.Shared(other)) == len(s) }

// Shared is what both sets have.
func (s Set) Shared(other Set) (shared Set) {
	for len(s) > 0 && len(other) > 0 {
		switch {
		case s[0] < other[0]:
			s = s[1:]
		case s[0] > other[0]:
			other = other[1:]
		default:
			shared, s, other = append(shared, s[0]), s[1:], other[1:]
		}
	}
	return shared
}

// Features are those of one play.
type Features struct {
	// Words name the fields, references and steps that took part.
	Words []string
	// Traits are what each node is and does, singly and in pairs. A workflow has all the traits of a smaller one that it contains.
	Traits Set
	// Meetings are the engine's decisions with all their facts, and pairs of what neighbouring nodes are.
	Meetings Set
	// Choices are the facts of each of the engine's decisions, singly and in pairs.
	Choices Set
	// All is those three together.
	All Set
}

// Of describes a scenario as the reference engine played it.
func Of(s *scenario.Scenario, state *replay.State, decisions []world.Decision) Features {
	var f Features
	spec := readSpec(s)
	common := f.addWords(spec.common)
	for _, workflow := range state.Workflows {
		described := map[string][]uint64{}
		for _, node := range workflow.Nodes {
			if node.Type != replay.TypeStepGroup {
				words, facts := spec.describe(workflow, node)
				described[node.ID] = append(f.addWords(words), f.addTraits(facts)...)
			}
		}
		for id, own := range described {
			f.Traits, f.Meetings = appendPairs(f.Traits, own, own, 0), appendPairs(f.Meetings, own, common, 1)
			f.Meetings = appendPairs(f.Meetings, own, described[workflow.Nodes[id].BoundaryID], 2)
			for _, child := range workflow.Nodes[id].Children {
				f.Meetings = appendPairs(f.Meetings, own, described[child], 3)
			}
		}
	}
	for _, d := range decisions {
		f.addDecision(d)
	}
	slices.Sort(f.Words)
	f.Words, f.Traits, f.Meetings, f.Choices = slices.Compact(f.Words), inOrder(f.Traits), inOrder(f.Meetings), inOrder(f.Choices)
	f.All = inOrder(slices.Concat(f.Traits, f.Meetings, f.Choices))
	return f
}

func inOrder(set Set) Set {
	slices.Sort(set)
	return slices.Clip(slices.Compact(set))
}

func (f *Features) addWords(words []string) []uint64 {
	f.Words = append(f.Words, words...)
	return f.addTraits(words)
}

func (f *Features) addTraits(words []string) []uint64 {
	hashes := make([]uint64, len(words))
	for i, word := range words {
		hashes[i] = hash(word)
	}
	f.Traits = append(f.Traits, hashes...)
	return hashes
}

func (f *Features) addDecision(d world.Decision) {
	facts := make([]string, len(d.Facts))
	choices := []uint64{hash(fmt.Sprint(d.Kind, " of ", d.Type)), hash(fmt.Sprint(d.Kind, " when ", d.Phase))}
	for i, fact := range d.Facts {
		// These say where a node is, and so would be lost as a workflow grows around it.
		if facts[i] = string(fact); fact != "entrypoint" && fact != "top-level" {
			choices = append(choices, f.addTraits([]string{string(d.Kind) + " " + facts[i]})...)
		}
	}
	f.Choices = appendPairs(append(f.Choices, choices...), choices, choices, 0)
	f.Meetings = append(f.Meetings, hash(fmt.Sprint(d.Kind, d.Type, d.Phase, strings.Join(facts, " "))))
}

func appendPairs(set Set, these, those []uint64, relation uint64) Set {
	for _, this := range these {
		for _, that := range those {
			if relation > 0 || this < that {
				set = append(set, (this*31+relation)*1099511628211^that)
			}
		}
	}
	return set
}

func hash(text string) uint64 {
	sum := fnv.New64a()
	_, _ = sum.Write([]byte(text))
	return sum.Sum64()
}

var (
	field = regexp.MustCompile(`^(?:spec|call|template|cron)\.(\w+(?:\.exit)?)$|^step (\w+)$`)
	// commonplace fields tell one workflow from no other.
	commonplace = []string{"container", "inputs", "arguments", "dependencies"}
)

// Fields names what sets a small workflow apart: the fields of its spec, templates and calls, and the steps of its scenario.
func (f Features) Fields() (fields []string) {
	for _, word := range f.Words {
		if match := field.FindStringSubmatch(word); match != nil && !slices.Contains(commonplace, match[1]) && !slices.Contains(f.Words, word+".exit") {
			fields = append(fields, match[1]+match[2])
		}
	}
	slices.Sort(fields)
	return slices.Compact(fields)
}
