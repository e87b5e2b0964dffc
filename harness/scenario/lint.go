package scenario

import (
	"fmt"
	"slices"
	"sync"

	"github.com/wfconform/wfconform/internal/harness/rules"
	"github.com/wfconform/wfconform/internal/shape"
	"github.com/wfconform/wfconform/internal/yamldoc"
)

// linter finds the slips that leave a scenario playable, but would make it blame a sound engine or test nothing.
type linter struct {
	*Scenario
	problems *yamldoc.Problems
	// allowed holds the entries of AllowUnknown that were needed.
	allowed map[string]bool
}

// lint takes a nil scenario where the file has none, and then checks the manifests alone.
func lint(s *Scenario, documents []yamldoc.Document, problems *yamldoc.Problems) {
	l := linter{s, problems, map[string]bool{}}
	if s == nil {
		l.Scenario = &Scenario{}
	}
	for _, document := range documents {
		for _, misfit := range shape.CheckManifest(document) {
			l.unknown(misfit.Field, misfit.Problem)
		}
	}
	if s == nil {
		return
	}
	head := documents[slices.IndexFunc(documents, isHead)]
	l.checkNodes(head)
	l.checkRules(head.At("rules"))
	for i, name := range s.AllowUnknown {
		if !l.allowed[name] {
			problems.Add(item(head.At("allowUnknown"), i).Position(), "no field or node %q is unknown: remove it from allowUnknown", name)
		}
	}
}

func isHead(document yamldoc.Document) bool { return document.Kind() == Kind }

// headHint says what a file without a Scenario document may have been meant for.
func headHint(documents []yamldoc.Document) string {
	if i := slices.IndexFunc(documents, func(d yamldoc.Document) bool { return d.APIVersion() == APIVersion }); i >= 0 {
		return fmt.Sprintf("; the kind on line %d is %q", documents[i].At("kind").Position().Line, documents[i].Kind())
	}
	return "; `wfconform record` writes one for a workflow"
}

func (s *Scenario) checkAsserts(expect yamldoc.Document, problems *yamldoc.Problems) {
	// These two only qualify other expectations.
	asserted := s.Expect
	asserted.MayBeRejected, asserted.At = false, map[string]Snapshot{}
	for mark, snapshot := range s.Expect.At {
		asserted.At[mark] = Snapshot{Expected: snapshot.Expected}
	}
	// An expectation that could not be read has been reported.
	if asserted.Empty() && len(expect.Decode(&Expectations{})) == 0 {
		problems.Add(expect.Position(), "the scenario asserts nothing: give it an `expect`")
	}
}

func (l linter) unknown(name string, problem yamldoc.Problem) {
	if l.allowed[name] = slices.Contains(l.AllowUnknown, name); !l.allowed[name] {
		*l.problems = append(*l.problems, problem)
	}
}

var builtInRules = sync.OnceValues(rules.BuiltIn)

func (l linter) checkRules(cited yamldoc.Document) {
	list, err := builtInRules()
	for i, id := range l.Rules {
		if err != nil {
			l.problems.Add(item(cited, i).Position(), "the rule list cannot be read: %v", err)
		} else if _, known := list.Find(id); !known && rulePattern.MatchString(id) {
			l.problems.Add(item(cited, i).Position(), "there is no rule %q%s", id, yamldoc.Suggest(id, list.IDs()))
		}
	}
}

func (l linter) checkNodes(head yamldoc.Document) {
	names := l.nodeNames()
	check := func(address string, at yamldoc.Position) {
		if fault := names.fault(address); fault != "" {
			l.unknown(address, yamldoc.Problem{Position: at, Message: "unknown node " + address + ": " + fault})
		}
	}
	withoutStubs := *l.Scenario
	withoutStubs.Stubs = nil
	found := referencesIn(withoutStubs, head)
	for _, stub := range referencesIn(l.Stubs, head.At("stubs")).nodes {
		if !names.isTemplate(stub.to) {
			found.nodes = append(found.nodes, stub)
		}
	}
	for _, node := range found.nodes {
		check(node.to, node.at.Position())
	}
	for _, point := range found.points {
		check(point.to.Node(), point.at.Position())
	}
	for _, tree := range found.trees {
		for _, line := range l.linesOf(tree.at) {
			check(line.address, line.at)
		}
	}
}
