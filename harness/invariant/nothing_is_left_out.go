package invariant

import (
	"fmt"
	"strings"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
)

// nothingIsLeftOut holds that a Workflow whose root succeeded or failed ends only after its exit handler has run.
func nothingIsLeftOut(state *replay.State, r *replay.Revision) string {
	if !justCompleted(r) || r.Workflow.Phase == history.Error {
		return ""
	}
	w := runOf(state, r.Workflow)
	if root := w.node(w.Name); root != nil && w.lacksExitHook(member{root, w.placeOf(w.Name)}) {
		return fmt.Sprintf("%s ended without its exit handler", w.Title())
	}
	return ""
}

// noMemberIsLeftOut holds that a steps or DAG template succeeds only once each step, each task that it needs and each of their exit hooks has a node.
func noMemberIsLeftOut(state *replay.State, r *replay.Revision, change replay.NodeChange) string {
	if !became(change, history.Succeeded) || change.After.Type != "Steps" && change.After.Type != "DAG" {
		return ""
	}
	w := runOf(state, r.Workflow)
	p := w.placeOf(change.After.Name)
	// A template that is served from a cache runs nothing.
	if p == nil || p.template["memoize"] != nil {
		return ""
	}
	for _, name := range p.owed() {
		if !strings.Contains(name, "{{") && !history.StandIns.MatchString(name) && w.node(name) == nil {
			return fmt.Sprintf("node %s is Succeeded without %s", w.Path(p.name), w.Path(name))
		}
	}
	for _, m := range w.members(p) {
		if m.Type != "TaskGroup" && w.lacksExitHook(m) {
			return fmt.Sprintf("node %s is Succeeded without the exit hook of %s", w.Path(p.name), w.Path(m.Name))
		}
	}
	return ""
}

// owed names the nodes that a template must have to succeed. A loop may have no items.
func (p *place) owed() []string {
	var names []string
	for group := range asList(p.template["steps"]) {
		for _, step := range p.steps(group) {
			if step := asObject(step); !loops(step) {
				names = append(names, fmt.Sprintf("%s[%d].%s", p.name, group, step.text("name")))
			}
		}
	}
	for _, task := range p.upstream(func(string) bool { return true }) {
		if written := named(p.tasks(), task); written != nil && !loops(written) {
			names = append(names, p.name+"."+task)
		}
	}
	return names
}

func (w run) lacksExitHook(m member) bool {
	hook := exitHookOf(m.call)
	isDue := hook != nil && hook.text("expression") == "" && (m.Phase == history.Succeeded || m.Phase == history.Failed)
	return isDue && !m.mayBeDaemon() && !w.mayBeCutShort() && !w.isCopied(m.Node) && w.node(m.Name+".onExit") == nil
}
