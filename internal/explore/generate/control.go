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
	// A DAG has one spelling or the other.
	for _, other := range dag.Calls {
		if other.Dependencies != nil {
			other.Dependencies, other.Depends = nil, strings.Join(other.Dependencies, " && ")
		}
	}
	earlier := dag.Calls[:slices.Index(dag.Calls, task)]
	subject := oneOf(g, earlier...)
	if task.Depends = g.result(subject); g.oneIn(2) {
		task.Depends += oneOf(g, " || ", " || ", " && ", " && !") + g.result(oneOf(g, earlier...))
	}
	if pod := g.podIn(subject); pod != nil && g.oneIn(2) {
		g.spoilPod(pod)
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
	switch g.random.IntN(7) {
	case 0, 1:
		_ = json.Unmarshal([]byte(g.literal(list)), &site.WithItems) // Each of those is a list.
	case 2:
		site.WithParam = g.literal(list)
	case 3, 4:
		site.WithParam = g.tag(g.variableAt(site, list), list)
	case 5:
		site.WithSequence = &flow.Sequence{Count: g.tag(g.variableAt(site, count), count)}
	default:
		site.WithSequence = oneOf(g, &flow.Sequence{Count: "0"}, &flow.Sequence{Count: "2"}, &flow.Sequence{Start: "1", End: "2"},
			&flow.Sequence{Start: "1", End: "0"}, &flow.Sequence{Start: "3", Count: "1", Format: "n%02d"})
	}
	if !g.oneIn(3) {
		g.give(site, g.tag(g.item(site), text))
	}
}

// retry gives a template or the whole workflow a retry strategy, and mostly something to retry.
func (g *grower) retry() {
	site := g.site(anywhere)
	strategy := &flow.RetryStrategy{Limit: number(oneOf(g, 0, 1, 1, 1, 1, 2)), RetryPolicy: oneOf(g, "", "", "", "", "Always", "Always", "OnError", "OnTransientError")}
	switch g.random.IntN(10) {
	case 0:
		g.Settings.RetryStrategy = strategy
	case 1:
		g.Settings.TemplateDefaults = &flow.Options{RetryStrategy: strategy}
	case 2:
		strategy.Limit = quoted(g.tag(g.variableWithin(site, count), count))
		fallthrough
	default:
		site.Template.RetryStrategy = strategy
	}
	if g.oneIn(4) {
		strategy.Expression = oneOf(g, "lastRetry.exitCode == '1'", "asInt(lastRetry.exitCode) != 1", "lastRetry.status == 'Error'", "lastRetry.status == 'Failed'",
			"asInt(retries) < 1", "lastRetry.message != ''", "asInt(lastRetry.duration) < 600", "false", "{{=false}}")
	}
	if g.oneIn(4) {
		strategy.Backoff = oneOf(g, &flow.Backoff{Duration: "1"}, &flow.Backoff{Duration: "3s"}, &flow.Backoff{Duration: "2s", Factor: 4},
			&flow.Backoff{Duration: "2s", Factor: 900, Cap: "3s"}, &flow.Backoff{Duration: "10m", MaxDuration: "5m"}, &flow.Backoff{Duration: "1s", MaxDuration: "10m"})
	}
	if pod := g.podIn(site.Call); pod != nil && !g.oneIn(5) {
		g.spoilPod(pod)
	}
}

// hook adds a hook or an exit handler to a step or to the workflow.
func (g *grower) hook() {
	subject := g.site(func(s *flow.Site) bool { return s.Subject == nil })
	hook := &flow.Call{Name: oneOf(g, flow.OnExit, flow.Exit, flow.Exit, "notify", "notify", "audit"), Template: &flow.Template{Ending: oneOf(g, "", "", "", flow.Fails)}}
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
	switch pod := g.podIn(subject.Call); g.random.IntN(10) {
	case 0:
		return "true"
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
