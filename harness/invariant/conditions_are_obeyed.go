package invariant

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strconv"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
)

// conditionsAreObeyed holds that no step starts after a failure that continueOn does not excuse, and no task whose depends clause is false.
func conditionsAreObeyed(state *replay.State, r *replay.Revision, change replay.NodeChange) string {
	w, p := starting(state, r, change)
	if p == nil {
		return ""
	}
	earlier := w.predecessors(p)
	if slices.ContainsFunc(earlier, func(m member) bool { return m.Node == nil || !m.Phase.Final() || m.mayBeDaemon() || w.isCopied(m.Node) }) {
		return ""
	}
	if i := slices.IndexFunc(earlier, member.failedOutright); p.role == asStep && i >= 0 {
		return fmt.Sprintf("node %s began although %s is %s", pathOf(r, change), w.Path(earlier[i].name), earlier[i].Phase)
	}
	if clause := dependsOf(p.call); clause != "" && isFalse(clause, earlier) {
		return fmt.Sprintf("node %s began although %q does not hold", pathOf(r, change), clause)
	}
	return ""
}

var resultPhases = map[string]history.Phase{
	"Succeeded": history.Succeeded, "Failed": history.Failed, "Errored": history.Error, "Skipped": history.Skipped, "Omitted": history.Omitted,
}

// isFalse reports a clause that surely does not hold. With its operands decided, it is an expression of Go.
func isFalse(clause string, tasks []member) bool {
	isSure := true
	decided := operand.ReplaceAllStringFunc(clause, func(text string) string {
		match := operand.FindStringSubmatch(text)
		i := slices.IndexFunc(tasks, func(m member) bool { return m.call.text("name") == match[1] })
		phase, isPhase := resultPhases[match[2]]
		if i < 0 || !isPhase && match[2] != "" {
			isSure = false
			return text
		}
		if task := tasks[i]; !isPhase {
			return strconv.FormatBool(task.Phase != history.Omitted && !task.failedOutright())
		}
		return strconv.FormatBool(tasks[i].Phase == phase)
	})
	expression, err := parser.ParseExpr(decided)
	return isSure && err == nil && !holds(expression)
}

func holds(expression ast.Expr) bool {
	switch e := expression.(type) {
	case *ast.ParenExpr:
		return holds(e.X)
	case *ast.UnaryExpr:
		return !holds(e.X)
	case *ast.BinaryExpr:
		if e.Op == token.LAND {
			return holds(e.X) && holds(e.Y)
		}
		return e.Op != token.LOR || holds(e.X) || holds(e.Y)
	case *ast.Ident:
		return e.Name == "true"
	}
	return true
}
