package simulate_test

import "testing"

const memoize = ", memoize: {key: k, cache: {configMap: {name: c}}}"

func TestAHitIsShownWithNoPod(t *testing.T) {
	file := workflow("", "name: main, steps: [[{name: a, template: work}], [{name: b, template: work}]]", sh("work", "sleep 9")+memoize)
	run(t, file).expect(0, "From the cache", "the cache 'c' has its outputs under the key 'k'", "Duration: 9s")
}

func TestAGivenConfigMapFillsTheCache(t *testing.T) {
	cache := func(label string) string {
		return "\n---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: c, labels: {workflows.argoproj.io/configmap-type: " + label + "}}, data: {k: '{\"nodeID\": \"n\"}'}}\n"
	}
	file := workflow("", sh("main", "false")+memoize)
	run(t, file+cache("Cache")).expect(0, "From the cache")
	run(t, file+cache("Parameter")).expect(1, "is not used as a cache")
}

func TestAnUnknownOutputIsNoBetterKnownFromACache(t *testing.T) {
	file := workflow("", "name: main, steps: [[{name: a, template: work}], [{name: b, template: work}], "+
		`[{name: c, template: ok, when: "'{{steps.b.outputs.parameters.p}}' == x"}]]`, sh("ok", "true"),
		sh("work", "train")+", outputs: {parameters: [{name: p, valueFrom: {path: /tmp/p}}]}"+memoize)
	run(t, file, "--stub=a.exit=0").expect(2, "a.outputs.p=")
	run(t, file, "--stub=a.outputs.p=x").expect(0, "Progress: 3/3")
}

// cached is a step or task whose inline template is memoized.
func cached(name, more string) string {
	return "{name: " + name + ", inline: {container: {image: busybox, command: [echo, x]}" + memoize + ", " + more + "}}"
}
