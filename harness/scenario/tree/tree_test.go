package tree_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/scenario/tree"
)

// workflowOf makes a Workflow of succeeded pods from each node's name and those of its children.
func workflowOf(children map[string][]string) *replay.Workflow {
	state := replay.NewState(history.Header{})
	state.Apply(history.Event{Alias: &history.Alias{Alias: "wf", Workflow: "w"}})
	nodes := map[string]any{}
	for name, ids := range children {
		nodes[name] = map[string]any{"id": name, "name": name, "type": "Pod", "phase": "Succeeded", "children": ids, "outputs": map[string]any{"exitCode": "0"}}
	}
	patch := map[string]any{"metadata": map[string]any{"name": "w"}, "status": map[string]any{"nodes": nodes}}
	return state.Apply(history.Event{Change: &history.Change{Kind: history.KindWorkflow, Patch: patch}}).Revision.Workflow
}

const diamond = `$wf     Pod  Succeeded  exit=0
  a     Pod  Succeeded  exit=0
    c   Pod  Succeeded  exit=0
  b     Pod  Succeeded  exit=0
    ^c
`

func diamondWorkflow() *replay.Workflow {
	return workflowOf(map[string][]string{"w": {"w.b", "w.a"}, "w.a": {"w.c"}, "w.b": {"w.c"}, "w.c": nil})
}

func TestDrawingShowsEveryParent(t *testing.T) {
	gomega.NewWithT(t).Expect(tree.Of(diamondWorkflow()).String()).To(gomega.Equal(diamond))
}

func TestCompare(t *testing.T) {
	const c = "c   Pod  Succeeded  exit=0"
	for name, test := range map[string]struct{ old, new, differences string }{
		"whole path":         {c, "$wf.c Pod Succeeded", ""},
		"either phase":       {c, "c Pod Failed|Succeeded exit=-1|0  # a comment", ""},
		"described later":    {c + "\n  b     Pod  Succeeded  exit=0\n    ^c", "^c\n  b Pod Succeeded\n    " + c, ""},
		"type":               {c, "c DAG Succeeded", "c has type Pod, not DAG"},
		"phase":              {c, "c Pod Failed|Error", "c is Succeeded, not Failed or Error"},
		"exit code":          {c, "c Pod Succeeded exit=1", "c exited with 0, not 1"},
		"missing node":       {c, c + "\n    d Pod Succeeded", "d is missing"},
		"node listed twice":  {"^c", c, "c is missing; c should not be a child of b"},
		"never described":    {c, "^c", "c (Pod, Succeeded) should not exist"},
		"unexpected parent":  {"    ^c\n", "", "c should not be a child of b"},
		"missing parent":     {"    ^c\n", "    ^c\n  ^c\n", "c is not a child of $wf"},
		"child taken as top": {"  b     Pod  Succeeded  exit=0", "b Pod Succeeded", "b should not be a child of $wf"},
	} {
		t.Run(name, func(t *testing.T) {
			g := gomega.NewWithT(t)
			g.Expect(diamond).To(gomega.ContainSubstring(test.old))
			parsed, err := tree.Parse(strings.Replace(diamond, test.old, test.new, 1))
			g.Expect(err).NotTo(gomega.HaveOccurred())
			g.Expect(strings.Join(parsed.Compare(diamondWorkflow()), "; ")).To(gomega.Equal(test.differences))
		})
	}
}

func TestNamesakesAreToldApartByTheirParents(t *testing.T) {
	g := gomega.NewWithT(t)
	workflow := workflowOf(map[string][]string{"w": {"w.a", "w.b"}, "w.a": {"w.a.x"}, "w.b": {"w.b.x"}, "w.a.x": nil, "w.b.x": nil})
	workflow.Nodes["w.b.x"].Phase = history.Failed
	parsed, err := tree.Parse("$wf Pod Succeeded\n b Pod Succeeded\n  x Pod Failed\n a Pod Succeeded\n  x Pod Succeeded")
	g.Expect(err).NotTo(gomega.HaveOccurred())
	g.Expect(parsed.Compare(workflow)).To(gomega.BeEmpty())
}

// TestRoundTrip draws graphs with namesakes, several parents and cycles.
func TestRoundTrip(t *testing.T) {
	g, random := gomega.NewWithT(t), rand.New(rand.NewPCG(1, 2))
	ends := []string{".a", ".b", "[0]", "[1]", "(0)", ".a(0:x y.z)", ".hooks.a", ".onExit"}
	for range 1000 {
		names, children := []string{"w"}, map[string][]string{"w": nil}
		for range random.IntN(12) {
			name := names[random.IntN(len(names))] + ends[random.IntN(len(ends))]
			if _, taken := children[name]; taken {
				continue
			}
			names, children[name] = append(names, name), nil
			for _, i := range random.Perm(len(names))[:random.IntN(3)] {
				children[names[i]] = append(children[names[i]], name)
			}
		}
		workflow := workflowOf(children)
		drawn := tree.Of(workflow).String()
		parsed, err := tree.Parse(drawn)
		g.Expect(err).NotTo(gomega.HaveOccurred(), drawn)
		g.Expect(parsed.Compare(workflow)).To(gomega.BeEmpty(), "%s\n%v", drawn, children)
		g.Expect(parsed.String()).To(gomega.Equal(drawn))
	}
}

func TestSyntaxErrors(t *testing.T) {
	for rest, want := range map[string]string{
		"  a Pod":                          "2: expected `NAME TYPE PHASE",
		"  a Pods Failed":                  `2: unknown node type "Pods"`,
		"\n  a Pod Failed|Done":            `3: unknown phase "Done"`,
		"\ta Pod Failed":                   "2: indent with spaces",
		"    a Pod Failed\n  b Pod Failed": "3: the indentation matches no line above",
		"^a":                               "2: ^a must be indented",
		"  ^a\n    b Pod Failed":           "3: children belong under the line that describes a",
	} {
		_, err := tree.Parse("$wf DAG Failed\n" + rest)
		if syntax, ok := errors.AsType[*tree.SyntaxError](err); !ok || !strings.HasPrefix(fmt.Sprintf("%d: %s", syntax.Line, syntax.Message), want) {
			t.Errorf("%q gave %v, not %q", rest, err, want)
		}
	}
}

// FuzzParse holds that an error has a line, that a tree reads back from its drawing, and that too small a tree never matches.
func FuzzParse(f *testing.F) {
	f.Add(diamond)
	f.Add("a Pod Failed\n b\v Pod Succeeded\n #\tPod Failed")
	f.Add("$wf Steps Failed|Error # note\n [0] StepGroup Failed\n  a(0:x y) Pod Failed exit=137|-1\n$wf.onExit Pod Running")
	f.Fuzz(func(t *testing.T, text string) {
		parsed, err := tree.Parse(text)
		if _, isSyntax := errors.AsType[*tree.SyntaxError](err); err != nil && !isSyntax {
			t.Errorf("the error has no line: %v", err)
		}
		if again, err := tree.Parse(parsed.String()); err != nil || again.String() != parsed.String() {
			t.Errorf("%q reads back as %q (%v)", parsed, again, err)
		}
		if len(parsed) < 5 && len(parsed.Compare(diamondWorkflow())) == 0 {
			t.Errorf("this says too little, yet matches:\n%s", parsed)
		}
	})
}
