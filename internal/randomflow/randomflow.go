// Package randomflow draws Workflows for property tests, both the engine's own and those that need the harness.
package randomflow

import (
	"flag"
	"fmt"
	"strings"
	"time"

	"pgregory.net/rapid"
)

// Trial is a Workflow, and what its user does to it.
type Trial struct {
	// Workflow is named w, and is in YAML's flow style. The outcomes of its steps are in their scripts.
	Workflow string
	// Retry asks for a manual retry once the workflow has completed.
	Retry bool
	// Actions are due at these times from the start. A workflow that has ended by then refuses them.
	Actions map[time.Duration]string
}

// Draw draws a trial, and logs it.
func Draw(t *rapid.T) Trial {
	g := &generator{t: t}
	trial := Trial{Workflow: g.workflow()}
	verb, at := g.oneOf("", "", "stop", "terminate", "suspend", "retry"), time.Duration(g.upTo(15))*time.Second+time.Second/2
	switch verb {
	case "retry":
		trial.Retry = true
	case "suspend":
		trial.Actions = map[time.Duration]string{at: verb, at + 5*time.Second: "resume"}
	case "stop", "terminate":
		trial.Actions = map[time.Duration]string{at: verb}
	}
	t.Logf("%s at %v\n%s", verb, at, trial.Workflow)
	return trial
}

// Seed makes a test binary's properties repeatable and quick. Call it from TestMain; -rapid.seed and -rapid.checks still override it.
func Seed() {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "50", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
}

type generator struct {
	t         *rapid.T
	templates []string
	// limited allows parallelism, and otherwise daemons, which could take every place.
	limited bool
}

func (g *generator) upTo(n int) int { return rapid.IntRange(0, n).Draw(g.t, "number") }

func (g *generator) oneOf(choices ...string) string {
	return rapid.SampledFrom(choices).Draw(g.t, "choice")
}

// sometimes adds a field once in n+1 times.
func (g *generator) sometimes(n int, fields *[]string, field func() string) {
	if g.upTo(n) == n {
		*fields = append(*fields, field())
	}
}

func braces(fields []string) string { return "{" + strings.Join(fields, ", ") + "}" }

func (g *generator) workflow() string {
	g.limited = g.upTo(1) == 1
	spec := []string{"entrypoint: " + g.template(2)}
	g.parallelism(&spec)
	g.sometimes(4, &spec, func() string { return "podGC: {strategy: OnPodCompletion, deleteDelayDuration: 0s}" })
	g.sometimes(2, &spec, func() string { return "onExit: " + g.template(1) })
	g.sometimes(2, &spec, func() string { return g.hooks("workflow") })
	g.sometimes(3, &spec, func() string { return fmt.Sprint("activeDeadlineSeconds: ", 1+g.upTo(30)) })
	g.sometimes(4, &spec, func() string { return "ttlStrategy: {secondsAfterCompletion: 500}" })
	spec = append(spec, "templates: ["+strings.Join(g.templates, ",\n")+"]")
	return "{apiVersion: argoproj.io/v1alpha1, kind: Workflow, metadata: {name: w}, spec: " + braces(spec) + "}"
}

func (g *generator) parallelism(fields *[]string) {
	if g.limited {
		g.sometimes(1, fields, func() string { return fmt.Sprint("parallelism: ", 1+g.upTo(1)) })
	}
}

// template adds a template that nests at most depth others, and returns its name.
func (g *generator) template(depth int) string {
	var fields []string
	retried := g.upTo(2) == 2
	switch kind := g.upTo(2 * depth); {
	case kind == 0 && g.upTo(7) == 7:
		fields = append(fields, fmt.Sprintf("suspend: {duration: '%d'}", 1+g.upTo(9)))
	case kind == 0:
		fields = g.container(retried)
	case kind%2 == 1:
		fields = append(fields, g.steps(depth-1))
	default:
		fields = append(fields, g.dag(depth-1))
	}
	if retried {
		fields = append(fields, g.retryStrategy())
	}
	if strings.HasPrefix(fields[0], "steps") || strings.HasPrefix(fields[0], "dag") {
		g.parallelism(&fields)
	} else { // a lock inside its own holder would never be free
		g.sometimes(2, &fields, func() string { return "synchronization: {mutexes: [{name: m}]}" })
	}
	name := fmt.Sprint("t", len(g.templates))
	g.templates = append(g.templates, braces(append(fields, "name: "+name)))
	return name
}

func (g *generator) container(retried bool) []string {
	endings := []string{"exit 0", "exit 0", "exit 1", "exit 2", "x=x; while :; do x=$x$x; done"}
	if retried {
		endings = append(endings, "[ {{retries}} -gt 0 ]")
	}
	script := fmt.Sprintf("%ssleep %d; %s", g.oneOf("", "", "trap '' TERM; "), g.upTo(9), g.oneOf(endings...))
	fields := []string{fmt.Sprintf("container: {image: busybox, command: [sh, -c, %q], resources: {limits: {memory: 64Ki}}}", script)}
	if g.upTo(5) == 5 {
		fields[0] = fmt.Sprintf("containerSet: {containers: [{name: first, %s, {name: main, dependencies: [first], %[1]s]}", strings.TrimPrefix(fields[0], "container: {"))
	}
	if !g.limited {
		g.sometimes(4, &fields, func() string { return "daemon: true" })
	}
	g.sometimes(5, &fields, func() string { return g.oneOf("activeDeadlineSeconds: 4", "timeout: 4s") })
	g.sometimes(7, &fields, func() string { return "outputs: {parameters: [{name: missing, valueFrom: {path: /tmp/missing}}]}" })
	return fields
}

func (g *generator) retryStrategy() string {
	fields := []string{fmt.Sprint("limit: ", g.upTo(2)), "retryPolicy: " + g.oneOf("OnFailure", "Always", "OnError")}
	g.sometimes(1, &fields, func() string { return "backoff: {duration: 3s, " + g.oneOf("factor: 2", "maxDuration: 12s") + "}" })
	g.sometimes(3, &fields, func() string { return `expression: 'lastRetry.exitCode != "2"'` })
	return "retryStrategy: " + braces(fields)
}

func (g *generator) hooks(subject string) string {
	if subject != "workflow" && g.upTo(2) == 2 {
		return "hooks: {exit: {template: " + g.template(0) + "}}"
	}
	return fmt.Sprintf(`hooks: {h: {template: %s, expression: '%s.status == "%s"'}}`, g.template(g.upTo(1)), subject, g.oneOf("Running", "Failed", "Succeeded"))
}

func (g *generator) call(scope, name string, depth int) []string {
	fields := []string{"name: " + name, "template: " + g.template(depth)}
	switch g.upTo(7) {
	case 5:
		fields = append(fields, "withItems: [a, b]")
	case 6:
		fields = append(fields, "when: 1 == 2")
	case 7:
		fields = append(fields, g.hooks(scope+"."+name))
	}
	return fields
}

func (g *generator) steps(depth int) string {
	var groups []string
	for i := range 1 + g.upTo(1) {
		var group []string
		for j := range 1 + g.upTo(1) {
			fields := g.call("steps", fmt.Sprintf("s%d%d", i, j), depth)
			g.sometimes(3, &fields, func() string { return "continueOn: {failed: true}" })
			group = append(group, braces(fields))
		}
		groups = append(groups, "["+strings.Join(group, ", ")+"]")
	}
	return "steps: [" + strings.Join(groups, ", ") + "]"
}

func (g *generator) dag(depth int) string {
	var tasks []string
	for i := range 1 + g.upTo(2) {
		fields := g.call("tasks", fmt.Sprint("d", i), depth)
		if i > 0 && g.upTo(2) > 0 {
			fields = append(fields, fmt.Sprintf("depends: d%d%s", g.upTo(i-1), g.oneOf("", "", ".Failed", ".Succeeded || d0.Errored")))
		}
		tasks = append(tasks, braces(fields))
	}
	return "dag: {tasks: [" + strings.Join(tasks, ", ") + "]}"
}
