package tree_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/scenario/tree"
)

func sketch(rows []tree.Row) string {
	name := func(line *tree.Line) string {
		switch {
		case line == nil:
			return "-"
		case line.Again:
			return "^" + line.Address
		}
		return line.Address
	}
	var texts []string
	for _, row := range rows {
		texts = append(texts, strings.TrimSuffix(fmt.Sprintf("%s|%s%v", name(row.Expected), name(row.Actual), row.Differences), "[]"))
	}
	return strings.Join(texts, " ")
}

func TestAlign(t *testing.T) {
	const c = "c   Pod  Succeeded  exit=0"
	for name, test := range map[string]struct{ old, new, rows string }{
		"equal":           {c, c, "$wf|$wf a|a c|c b|b ^c|^c"},
		"described later": {c + "\n  b     Pod  Succeeded  exit=0\n    ^c", "^c\n  b Pod Succeeded\n    " + c, "$wf|$wf a|a ^c|^c b|b c|c"},
		"type and phase":  {c, "c DAG Failed", "$wf|$wf a|a c|c[wrong type wrong phase] b|b ^c|^c"},
		"exit code":       {c, "c Pod Succeeded exit=1", "$wf|$wf a|a c|c[wrong exit code] b|b ^c|^c"},
		"renamed":         {"  b ", "  d ", "$wf|$wf a|a c|c d|-[missing] ^c|- -|b[extra] -|^c"},
		"moved":           {"    ^c", "  ^c", "$wf|$wf a|a c|c b|b -|^c[wrong parent] ^c|-[wrong parent]"},
	} {
		parsed, err := tree.Parse(strings.Replace(diamond, test.old, test.new, 1))
		g := gomega.NewWithT(t)
		g.Expect(err).NotTo(gomega.HaveOccurred())
		g.Expect(sketch(parsed.Align(diamondWorkflow()))).To(gomega.Equal(test.rows), name)
	}
}

// tangle has further parents, further roots and cycles.
func tangle(random *rand.Rand) *replay.Workflow {
	children, size := map[string][]string{}, 1+random.IntN(6)
	for parent := range size {
		var ids []string
		for child := range size {
			if child > parent && random.IntN(2) == 0 || random.IntN(20) == 0 {
				ids = append(ids, fmt.Sprint("w.n", child))
			}
		}
		children[fmt.Sprint("w.n", parent)] = ids
	}
	return workflowOf(children)
}

func TestAlignKeepsBothTreesAndMarksEveryDifference(t *testing.T) {
	g, random := gomega.NewWithT(t), rand.New(rand.NewPCG(1, 2))
	for range 500 {
		expected, workflow := tree.Of(tangle(random)), tangle(random)
		var left, right tree.Tree
		marks := 0
		for _, row := range expected.Align(workflow) {
			if marks += len(row.Differences); row.Expected != nil {
				left = append(left, row.Expected)
			}
			if row.Actual != nil {
				right = append(right, row.Actual)
			}
		}
		both := expected.String() + "\n" + tree.Of(workflow).String()
		g.Expect(left.String()).To(gomega.Equal(expected.String()), both)
		g.Expect(right.Compare(workflow)).To(gomega.BeEmpty(), both)
		g.Expect(marks).To(gomega.Equal(len(expected.Compare(workflow))), both)
	}
}
