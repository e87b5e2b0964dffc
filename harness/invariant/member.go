package invariant

import (
	"regexp"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
)

// member is a node at its place in the spec.
type member struct {
	*replay.Node
	*place
}

// members lists the steps and items of a group or of a steps template, the tasks of a DAG, the items of a task,
// or the containers of a set. Hooks and attempts are none.
func (w run) members(of *place) []member {
	var members []member
	for _, node := range w.nodesWhere(func(node *replay.Node) bool { return replay.Within(node.Name, of.name) }) {
		if p := w.placeOf(node.Name); p != nil && p.isMemberOf(of.name) {
			members = append(members, member{node, p})
		}
	}
	return members
}

func (p *place) isMemberOf(name string) bool {
	if p.role == asItem && p.outer.role == asStep {
		p = p.outer
	}
	switch p.role {
	case asStep:
		return p.outer.name == name || p.outer.outer.name == name
	case asTask, asItem, asContainer:
		return p.outer.name == name
	}
	return false
}

// failedOutright reports a failure that no continueOn excuses.
func (m member) failedOutright() bool {
	return m.Phase.Unsuccessful() && (m.role == asContainer || !continuesOn(m.call, m.Phase))
}

// operand matches a task in a depends clause, with the result that is asked of it.
var operand = regexp.MustCompile(`([a-zA-Z0-9][-a-zA-Z0-9]*)(?:\.([a-zA-Z]+))?`)

// dependsOf is a task's condition, in either of its forms. It is "" if there is none, or only a run can tell.
func dependsOf(task object) string {
	clause := task.text("depends")
	for _, name := range asList(task["dependencies"]) {
		name, _ := name.(string)
		clause = strings.TrimPrefix(clause+" && "+name, " && ")
	}
	if strings.Contains(clause, "{{") || history.StandIns.MatchString(clause) {
		return ""
	}
	return clause
}

func needsOf(task object) []string {
	var names []string
	for _, match := range operand.FindAllStringSubmatch(dependsOf(task), -1) {
		names = append(names, match[1])
	}
	return names
}

// targets names the tasks that decide a DAG's phase. It names none if only a run can tell.
func (p *place) targets() []string {
	dag := p.template.at("dag")
	var names, needed []string
	for _, task := range p.tasks() {
		task := asObject(task)
		if format.Mentions([]any{dag["target"], task["name"], task["depends"], task["dependencies"]}, "{{") {
			return nil
		}
		names, needed = append(names, task.text("name")), append(needed, needsOf(task)...)
	}
	if chosen := strings.Fields(dag.text("target")); len(chosen) > 0 {
		return chosen
	}
	return slices.DeleteFunc(names, func(name string) bool { return slices.Contains(needed, name) })
}

// upstream lists a DAG's targets, and the dependencies of each listed task for which goOn holds.
func (p *place) upstream(goOn func(task string) bool) []string {
	names := p.targets()
	for i := 0; i < len(names); i++ {
		if !goOn(names[i]) {
			continue
		}
		for _, need := range needsOf(named(p.tasks(), names[i])) {
			if !slices.Contains(names, need) {
				names = append(names, need)
			}
		}
	}
	return names
}

func didNotRun(node *replay.Node) bool {
	return node != nil && (node.Phase == history.Skipped || node.Phase == history.Omitted)
}

// became reports a node that has just reached one of the phases.
func became(change replay.NodeChange, phases ...history.Phase) bool {
	return change.After != nil && slices.Contains(phases, change.After.Phase) && (change.Before == nil || change.Before.Phase != change.After.Phase)
}
