package scenario

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/format/schema"
	"github.com/wfconform/wfconform/harness/scenario/rules"
)

// linter finds the slips that leave a scenario playable, but would make it blame a sound engine or test nothing.
type linter struct {
	*Scenario
	problems *format.Problems
	// allowed holds the entries of AllowUnknown that were needed.
	allowed map[string]bool
}

// lint takes a nil scenario where the file has none, and then checks the manifests alone.
func lint(s *Scenario, documents []format.Document, problems *format.Problems) {
	l := linter{s, problems, map[string]bool{}}
	if s == nil {
		l.Scenario = &Scenario{}
	}
	for _, document := range documents {
		for _, misfit := range schema.CheckManifest(document) {
			l.unknown(misfit.Field, misfit.Problem)
		}
	}
	if s == nil {
		return
	}
	head := documents[slices.IndexFunc(documents, isHead)]
	l.checkNames(head)
	for _, manifest := range s.Manifests {
		l.checkStoreNames(manifest.Object, head)
	}
	l.checkFeatures(head.At("features"))
	l.checkRules(head.At("rules"))
	for i, name := range s.AllowUnknown {
		if !l.allowed[name] {
			problems.At(head.At("allowUnknown").Item(i), "no field or node %q is unknown: remove it from allowUnknown", name)
		}
	}
}

func isHead(document format.Document) bool { return document.Kind() == Kind }

// CheckKind refuses a document that is meant as a Scenario, but would not be taken for one.
func CheckKind(document format.Document) error {
	var problems format.Problems
	kind, near := document.Kind(), format.Suggest(document.Kind(), []string{Kind})
	isOurs := strings.HasPrefix(strings.ToLower(document.APIVersion()), "wfconform")
	if kind != Kind && (isOurs && kind != targetKind && kind != rulesKind || strings.EqualFold(kind, Kind)) {
		problems.At(document.At("kind"), "unknown kind %q%s", kind, near)
	}
	return problems.Err()
}

// headHint says what a file without a Scenario document may have been meant for.
func headHint(documents []format.Document) string {
	if i := slices.IndexFunc(documents, func(d format.Document) bool { return d.APIVersion() == APIVersion }); i >= 0 {
		return fmt.Sprintf("; the kind on line %d is %q", documents[i].At("kind").Position().Line, documents[i].Kind())
	}
	return "; `wfconform record` writes one for a workflow"
}

// checkAsserts refuses a scenario that no engine could fail. One that was saved with a run may have only advisory expectations.
func (s *Scenario) checkAsserts(expect format.Document, isSaved bool, problems *format.Problems) {
	// An expectation that could not be read has been reported.
	if s.Go != nil || !s.Expect.binding().Empty() || len(expect.Decode(&Expectations{})) > 0 {
		return
	}
	if !s.Expect.hasAdvisory() {
		problems.At(expect, "the scenario asserts nothing: give it an `expect`")
	} else if !isSaved {
		problems.At(expect, "the scenario could never fail, as `message` and `advisory` are only reported: expect something more, such as a `phase` or a claim under `holds`")
	}
}

func (l linter) unknown(name string, problem format.Problem) {
	if l.allowed[name] = slices.Contains(l.AllowUnknown, name); !l.allowed[name] {
		*l.problems = append(*l.problems, problem)
	}
}

var builtInRules = sync.OnceValues(rules.BuiltIn)

// CheckRuleList says what is wrong with the built-in rules. Ask before reading many scenarios, each of which would say the same.
func CheckRuleList() error {
	if _, err := builtInRules(); err != nil {
		return fmt.Errorf("the rule list cannot be read: %w", err)
	}
	return nil
}

func (l linter) checkRules(cited format.Document) {
	list, err := builtInRules()
	if err != nil {
		l.problems.Add(format.Position{}, "%v", CheckRuleList())
		return
	}
	for i, id := range l.Rules {
		if _, known := list.Find(id); !known && rulePattern.MatchString(id) {
			l.problems.At(cited.Item(i), "there is no rule %q%s", id, format.Suggest(id, list.IDs()))
		}
	}
}

// checkNames checks the addresses of nodes, and what claims spell out.
func (l linter) checkNames(head format.Document) {
	names := l.nodeNames()
	check := func(address string, at format.Position) {
		if fault := names.fault(address); fault != "" {
			l.unknown(address, format.Problem{Position: at, Message: "unknown node " + address + ": " + fault})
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
	for _, claim := range found.claims {
		for _, slip := range claim.to.Slips {
			l.unknown(slip.Word, format.Problem{Position: claim.at.Position(), Message: slip.Message})
		}
		for _, name := range claim.to.Objects {
			l.checkObjectName(name, claim.at.Position())
		}
		for _, alias := range claim.to.Aliases {
			(&checker{Scenario: l.Scenario, problems: l.problems}).checkAlias(alias, claim.at)
		}
	}
	for _, tree := range found.trees {
		for _, line := range l.linesOf(tree.at) {
			check(line.address, line.at)
		}
	}
}
