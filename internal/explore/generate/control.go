package generate

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/wfconform/wfconform/internal/explore/flow"
)

func number(n int) json.RawMessage { return json.RawMessage(strconv.Itoa(n)) }

func quoted(text string) json.RawMessage { return json.RawMessage(flow.Text(&text)) }

// tolerate gives a step continueOn, and mostly something to tolerate.
func (g *grower) tolerate() {
	if site := g.site((*flow.Site).IsStep); site != nil {
		g.tolerateAt(site)
	}
}

func (g *grower) tolerateAt(site *flow.Site) {
	site.ContinueOn = oneOf(g, &flow.ContinueOn{Failed: true}, &flow.ContinueOn{Failed: true}, &flow.ContinueOn{Error: true}, &flow.ContinueOn{Failed: true, Error: true})
	if pod := g.podIn(site.Call); pod != nil && !g.oneIn(4) {
		g.spoilPod(pod)
	}
}

// dependOnResult has a task ask how its dependencies ended.
func (g *grower) dependOnResult() {
	site := g.site((*flow.Site).IsTask)
	if site == nil {
		return
	}
	dag, task := site.Parent.Template, site.Call
	if task == dag.Calls[0] {
		task = g.appendTo(dag, false)
	}
	useDepends(dag)
	earlier := dag.Calls[:slices.Index(dag.Calls, task)]
	subject := oneOf(g, earlier...)
	if g.oneIn(4) {
		g.spoilOneItem(g.siteOf(subject))
	}
	if task.Depends = g.result(subject); g.oneIn(2) {
		task.Depends += oneOf(g, " || ", " || ", " && ", " && !") + g.result(oneOf(g, earlier...))
	}
	if pod := g.podIn(subject); pod != nil && pod.Template.Ending == "" && g.oneIn(2) {
		g.spoilPod(pod)
	}
}

// useDepends changes the spelling of all dependencies, as a DAG has one or the other.
func useDepends(dag *flow.Template) {
	for _, task := range dag.Calls {
		if task.Dependencies != nil {
			task.Dependencies, task.Depends = nil, strings.Join(task.Dependencies, " && ")
		}
	}
}

func (g *grower) result(task *flow.Call) string {
	results := []string{"", ".Succeeded", ".Failed", ".Failed", ".Errored", ".Skipped", ".Omitted"}
	if task.Loops() {
		results = append(results, ".AnySucceeded", ".AnySucceeded", ".AllFailed", ".AllFailed")
	}
	if task.Template.Daemon {
		results = append(results, ".Daemoned", ".Daemoned")
	}
	return task.Name + oneOf(g, results...)
}

func (g *grower) planDAG() {
	site := g.site(func(s *flow.Site) bool { return s.Template.Kind == flow.DAG })
	if site == nil {
		return
	}
	if t := site.Template; g.oneIn(2) {
		t.Plan.FailFast = new(g.oneIn(4))
	} else {
		t.Plan.Target = strings.Join(slices.Compact([]string{oneOf(g, t.Calls...).Name, oneOf(g, t.Calls...).Name}), " ")
	}
}

// guard gives a step a condition.
func (g *grower) guard() {
	site := g.site((*flow.Site).IsStep)
	if site == nil {
		return
	}
	if g.oneIn(3) {
		site.When = "false"
		return
	}
	if g.oneIn(12) {
		// These hold at any time.
		site.When = "{{workflow.creationTimestamp." + oneOf(g, "Y", "m", "d", "s", "j", "u", "-d") + "}} > 0"
		return
	}
	name := g.variableAt(site, word)
	value, operator := g.likelyValue(name), oneOf(g, "==", "!=")
	site.When = oneOf(g,
		fmt.Sprintf("{{%s}} %s %s", name, operator, value), fmt.Sprintf("'{{%s}}' %s '%s'", name, operator, value),
		fmt.Sprintf("{{=%s %s '%s'}}", g.inExpression(name), operator, value))
}

func (g *grower) loop() {
	if site := g.site(func(s *flow.Site) bool { return s.IsStep() && !s.Loops() }); site != nil {
		g.loopAt(site)
	}
}

func (g *grower) loopAt(site *flow.Site) {
	switch g.random.IntN(8) {
	case 0, 1:
		_ = json.Unmarshal([]byte(g.literal(list)), &site.WithItems) // Each of those is a list.
	case 2:
		site.WithParam = g.literal(list)
	case 3, 4:
		site.WithParam = g.tag(g.variableAt(site, list), list)
	case 5:
		site.WithSequence = &flow.Sequence{Count: g.tag(g.variableAt(site, count), count)}
	case 6:
		g.spoilOneItem(site)
		return
	default:
		site.WithSequence = oneOf(g, &flow.Sequence{Count: "0"}, &flow.Sequence{Count: "2"}, &flow.Sequence{Start: "1", End: "2"},
			&flow.Sequence{Start: "1", End: "0"}, &flow.Sequence{Start: "3", Count: "1", Format: "n%02d"})
	}
	if !g.oneIn(3) {
		g.give(site, g.tag(g.item(site), text))
	}
}

// spoilOneItem makes a step a loop of which one instance succeeds, and the other fails.
func (g *grower) spoilOneItem(site *flow.Site) {
	if site.Loops() || !isPod(site) {
		return
	}
	site.WithItems = []json.RawMessage{quoted("a"), quoted("b")}
	site.Template.Value = "{{" + g.give(site, "{{item}}") + "}}"
	site.Template.Ending = failsOn(oneOf(g, "a", "b"))
}

// hook adds a hook or an exit handler to a step or to the workflow. Now and then the step never runs.
func (g *grower) hook() {
	subject := g.site(func(s *flow.Site) bool { return s.Subject == nil })
	if subject.IsStep() && g.oneIn(6) {
		g.passOver(subject)
	}
	g.hookAt(subject, oneOf(g, flow.OnExit, flow.Exit, flow.Exit, "notify", "notify", "audit"))
}

// passOver has a step skipped, or omitted after a failure.
func (g *grower) passOver(step *flow.Site) {
	if earlier := step.Parent.Template.Earlier(step.Call); len(earlier) > 0 && earlier[0].Template.IsPod() {
		earlier[0].Template.Ending = flow.Fails
	} else {
		step.When = "false"
	}
}

func (g *grower) hookAt(subject *flow.Site, name string) {
	hook := &flow.Call{Name: name, Template: &flow.Template{Ending: oneOf(g, "", "", "", flow.Fails)}}
	if slices.ContainsFunc(subject.Hooks, func(other *flow.Call) bool { return other.Name == hook.Name }) {
		return
	}
	subject.Hooks = append(subject.Hooks, hook)
	if hook.Name != flow.OnExit && (hook.Name != flow.Exit || g.oneIn(4)) {
		hook.Expression = g.trigger(subject)
	}
	if g.oneIn(3) {
		g.feed(g.siteOf(hook))
	}
	g.focus = oneOf(g, hook, subject.Call)
}

func (g *grower) trigger(subject *flow.Site) string {
	status := "workflow.status"
	if subject.IsStep() {
		status = g.inExpression("steps." + subject.Name + ".status")
	}
	switch pod := g.podIn(subject.Call); g.random.IntN(12) {
	case 0, 10:
		return "true"
	case 11:
		// It compiles, and cannot be evaluated.
		return "asInt(" + status + ") > 0"
	case 1:
		name := g.variableAt(g.siteOf(subject.Hooks[len(subject.Hooks)-1]), word)
		return fmt.Sprintf("%s == '%s'", g.inExpression(name), g.likelyValue(name))
	case 2, 3:
		// A quick pod may never be seen running.
		if pod != nil {
			g.hold(pod)
		}
		return status + " == 'Running'"
	case 4, 5, 6:
		if pod != nil && !g.oneIn(4) {
			g.spoilPod(pod)
		}
		return status + oneOf(g, " == 'Failed'", " == 'Failed'", " in ['Failed', 'Error']")
	}
	return status + " == 'Succeeded'"
}
