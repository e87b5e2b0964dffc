package randomflow

import (
	"fmt"
	"maps"

	"pgregory.net/rapid"
)

type (
	object = map[string]any
	list   = []any
)

// generator draws a Workflow. The outcomes of its steps are in their scripts.
type generator struct {
	t         *rapid.T
	templates list
	// limited allows parallelism, and otherwise daemons, which could take every place.
	limited bool
}

func (g *generator) upTo(n int) int64 { return int64(rapid.IntRange(0, n).Draw(g.t, "number")) }

// rarely is true once in n+1 times. A shrunk trial has it false.
func (g *generator) rarely(n int) bool { return g.upTo(n) == int64(n) }

func oneOf[T any](g *generator, choices ...T) T {
	return rapid.SampledFrom(choices).Draw(g.t, "choice")
}

func (g *generator) workflow() object {
	g.limited = g.rarely(1)
	spec := object{"entrypoint": g.template(2)}
	g.parallelism(spec)
	if g.rarely(4) {
		spec["podGC"] = object{"strategy": "OnPodCompletion", "deleteDelayDuration": "0s"}
	}
	if g.rarely(2) {
		spec["onExit"] = g.template(1)
	}
	if g.rarely(2) {
		spec["hooks"] = g.hooks("workflow")
	}
	if g.rarely(3) {
		spec["activeDeadlineSeconds"] = 1 + g.upTo(30)
	}
	if g.rarely(4) {
		spec["ttlStrategy"] = object{"secondsAfterCompletion": int64(500)}
	}
	spec["templates"] = g.templates
	return object{"apiVersion": "argoproj.io/v1alpha1", "kind": "Workflow", "metadata": object{"name": "w"}, "spec": spec}
}

func (g *generator) parallelism(of object) {
	if g.limited && g.rarely(1) {
		of["parallelism"] = 1 + g.upTo(1)
	}
}

// template adds a template that nests at most depth others, and returns its name.
func (g *generator) template(depth int) string {
	var template object
	retried, kind := g.rarely(2), g.upTo(2*depth)
	switch {
	case kind == 0 && g.rarely(7):
		template = object{"suspend": object{"duration": fmt.Sprint(1 + g.upTo(9))}}
	case kind == 0:
		template = g.container(retried)
	case kind%2 == 1:
		template = object{"steps": g.steps(depth - 1)}
	default:
		template = object{"dag": object{"tasks": g.tasks(depth - 1)}}
	}
	if retried {
		template["retryStrategy"] = g.retryStrategy()
	}
	if kind > 0 {
		g.parallelism(template)
	} else if g.rarely(2) { // A lock inside its own holder would never be free.
		template["synchronization"] = object{"mutexes": list{object{"name": "m"}}}
	}
	name := fmt.Sprint("t", len(g.templates))
	template["name"], g.templates = name, append(g.templates, template)
	return name
}

func (g *generator) container(retried bool) object {
	endings := []string{"exit 0", "exit 0", "exit 1", "exit 2", "x=x; while :; do x=$x$x; done"}
	if retried {
		endings = append(endings, "[ {{retries}} -gt 0 ]")
	}
	script := fmt.Sprintf("%ssleep %d; %s", oneOf(g, "", "", "trap '' TERM; "), g.upTo(9), oneOf(g, endings...))
	running := func(container object) object {
		maps.Copy(container, object{"image": "busybox", "command": list{"sh", "-c", script}, "resources": object{"limits": object{"memory": "64Ki"}}})
		return container
	}
	template := object{"container": running(object{})}
	if g.rarely(5) {
		template = object{"containerSet": object{"containers": list{running(object{"name": "first"}), running(object{"name": "main", "dependencies": list{"first"}})}}}
	}
	if !g.limited && g.rarely(4) {
		template["daemon"] = true
	}
	if g.rarely(5) {
		maps.Copy(template, oneOf(g, object{"activeDeadlineSeconds": int64(4)}, object{"timeout": "4s"}))
	}
	if g.rarely(7) {
		template["outputs"] = object{"parameters": list{object{"name": "missing", "valueFrom": object{"path": "/tmp/missing"}}}}
	}
	return template
}

func (g *generator) retryStrategy() object {
	strategy := object{"limit": g.upTo(2), "retryPolicy": oneOf(g, "OnFailure", "Always", "OnError")}
	if g.rarely(1) {
		strategy["backoff"] = oneOf(g, object{"duration": "3s", "factor": int64(2)}, object{"duration": "3s", "maxDuration": "12s"})
	}
	if g.rarely(3) {
		strategy["expression"] = `lastRetry.exitCode != "2"`
	}
	return strategy
}

func (g *generator) hooks(subject string) object {
	if subject != "workflow" && g.rarely(2) {
		return object{"exit": object{"template": g.template(0)}}
	}
	template := g.template(int(g.upTo(1)))
	return object{"h": object{"template": template, "expression": fmt.Sprintf("%s.status == %q", subject, oneOf(g, "Running", "Failed", "Succeeded"))}}
}

func (g *generator) call(scope, name string, depth int) object {
	call := object{"name": name, "template": g.template(depth)}
	switch g.upTo(7) {
	case 5:
		call["withItems"] = list{"a", "b"}
	case 6:
		call["when"] = "1 == 2"
	case 7:
		call["hooks"] = g.hooks(scope + "." + name)
	}
	return call
}

func (g *generator) steps(depth int) (groups list) {
	for i := range 1 + g.upTo(1) {
		var group list
		for j := range 1 + g.upTo(1) {
			step := g.call("steps", fmt.Sprintf("s%d%d", i, j), depth)
			if group = append(group, step); g.rarely(3) {
				step["continueOn"] = object{"failed": true}
			}
		}
		groups = append(groups, group)
	}
	return groups
}

func (g *generator) tasks(depth int) (tasks list) {
	for i := range 1 + int(g.upTo(2)) {
		task := g.call("tasks", fmt.Sprint("d", i), depth)
		if tasks = append(tasks, task); i > 0 && g.upTo(2) > 0 {
			task["depends"] = fmt.Sprintf("d%d%s", g.upTo(i-1), oneOf(g, "", "", ".Failed", ".Succeeded || d0.Errored"))
		}
	}
	return tasks
}
