package simulate_test

import (
	"slices"
	"strings"
	"testing"
)

// linkArchive has an absolute link, and then an entry below it.
const linkArchive = "H4sIAAAAAAACA+3UMQ6AIAyF4R7FG4Bo4DwMjorRGuPtRSfjrsH4f0sbFpo0fVGeZzPftmfN7jVrLv3x7mtbS2VfmE2WWeOUv5R/SkMn+K+0aAH3f++D80EqZ7Qfuf+n929mneJWVP4H3zjy/w26JkIQAAAAAAAAAAAAAICP2wFJ7zkOACgAAA=="

// fixedDifferences are those of v3.6.12 that v4.1.2 has not.
func fixedDifferences() []difference {
	const (
		list    = "arguments: {parameters: [{name: list, value: '[1]'}]}"
		locked  = "{name: guarded, synchronization: {semaphores: [{configMapKeyRef: {name: limits, key: k}}]}, container: {image: busybox, command: [sleep, '9']}"
		request = "http: {url: 'http://shop.test'}"
	)
	argument := func(value string) string { return "arguments: {parameters: [{name: p, value: '" + value + "'}]}" }
	return []difference{
		{"ARTIFACT-20", "onExit: handler", "steps: [[{name: a, template: write}]]}, {name: write, inputs: {parameters: [{name: p, value: g}]}, container: {image: busybox, command: [touch, /f]}, " +
			"outputs: {artifacts: [{name: f, path: /f, globalName: '{{inputs.parameters.p}}'}]}}, {name: handler, steps: [[{name: b, " + takes("workflow.outputs.artifacts.g", "") + "}]]", "", "'{{inputs.parameters.p}}' => g"},
		{"ARTIFACT-27", "", "steps: [[{name: a, inline: {container: {image: busybox, command: [sh, -c, 'echo " + linkArchive + " | base64 -d > /f']}, " +
			"outputs: {artifacts: [{name: f, path: /f, archive: {none: {}}, s3: {key: k}}]}}}], " +
			"[{name: b, inline: {inputs: {artifacts: [{name: f, path: /in, s3: {key: k}}]}, container: {image: busybox, command: ['true']}}}]]", "", "path: /in, => path: /in, archive: {none: {}},"},
		{"CONTROL-14", "", "dag: {tasks: [{name: a, template: ok, withItems: [1]}, {name: b, template: ok, depends: a}, {name: c, template: bad, depends: b}]}", "1m retry", "depends: b => depends: a"},
		{"CONTROL-14", "", "dag: {tasks: [{name: a, template: inner, withItems: [1]}]}}, {name: inner, steps: [[{name: s, template: bad}]]", "1m retry", "template: inner => template: once"},
		{"CONTROL-14", list, "dag: {tasks: [{name: a, template: once, withParam: '{{workflow.parameters.list}}'}]}", "1m retry -p list=[2]", "template: once => template: bad"},
		{"DEADLINE-03", "", `retryStrategy: {limit: 1, backoff: {duration: 1s, maxDuration: 9s}}, container: {image: busybox, command: [sh, -c, "test {{retries}} = 1 || exit 1; trap '' TERM; sleep 99"]}`, "", "trap '' TERM; => "},
		{"DEADLINE-09", "activeDeadlineSeconds: 5", "dag: {tasks: [{name: a, template: hold}, {name: b, template: ok, depends: a.Failed}]}", "", "a.Failed => a"},
		{"HOOK-09", "onExit: handler", "suspend: {}}, {name: handler, dag: {tasks: [{name: a, template: ok}]}", "5 stop", "5 stop => 5 resume"},
		{"HOOK-13", "parallelism: 1", "dag: {tasks: [{name: a, template: ok, onExit: ok}]}", "", "parallelism: 1 => parallelism: 2"},
		{"HTTP-05", "", "http: {url: 'http://shop.test', timeoutSeconds: 9}", "--stub=main.exit=0", ", timeoutSeconds: 9 => "},
		{"HTTP-12", "templateDefaults: {container: {imagePullPolicy: Always}}", request, "--stub=main.exit=0", "container: {imagePullPolicy: Always} => timeout: 9s"},
		{"HTTP-16", "", "data: {source: {artifactPaths: {name: a, s3: {bucket: b, key: k}}}}", "--stub=main.exit=0", "bucket: b => endpoint: e, bucket: b"},
		{"MEMO-06", "", "steps: [[{name: a, template: whole}], [{name: b, template: whole}]]}, {name: whole, steps: [[{name: s, template: ok}]], " +
			"outputs: {parameters: [{name: p, valueFrom: {expression: '1'}}]}" + memoize, "", "steps: [[{name: s, template: ok}]] => dag: {tasks: [{name: s, template: ok}]}"},
		{"NODE-25", "", set("retries: 2", "sleep 99"), "5 terminate", "retries: 2 => retries: 1"},
		{"RETRY-28", "", "steps: [[{name: a, template: moves}]]}, {" + sh("moves", "exit 1") + ", retryStrategy: {limit: 1, affinity: {nodeAntiAffinity: {}}}", "", "limit: 1 => limit: 0"},
		{"STEPS-06", "", `steps: [[{name: a, template: ok, withItems: ['a"b'], ` + argument("{{item}}") + "}]]", "", `a"b => a<b`},
		{"STEPS-15", "", "dag: {tasks: [{name: a, template: ok, withItems: [1]}, {name: b, template: ok, depends: a, " + argument("{{tasks.a.status}}") + "}]}", "", ", withItems: [1] => "},
		{"STEPS-15", "", "steps: [[{name: a, template: ok, withItems: [1]}], [{name: b, template: ok, " + argument("{{steps.a.status}}") + "}]]", "", ", withItems: [1] => "},
		{"STEPS-19", "", "steps: [[{name: a, template: ok, withItems: [x], " + argument("{{=item + workflow.name}}") + "}]]", "", " + workflow.name => }}{{=workflow.name"},
		{"STEPS-21", "", "suspend: {duration: '1'}, inputs: {parameters: [{name: p, default: x}]}, outputs: {parameters: [{name: p, valueFrom: {supplied: {}}}]}", "", "supplied: {} => supplied: {}, default: y"},
		{"SYNC-03", "", "steps: [[{name: a, template: detour}, {name: b, template: guarded, withItems: [1, 2, 3]}]]}, " +
			"{name: detour, steps: [[{name: s, inline: {suspend: {duration: '3'}}}], [{name: late, template: guarded}]]}, " + locked, "", "[1, 2, 3] => [1, 2]"},
		{"SYNC-09", "", "steps: [[{name: a, template: locked}, {name: b, template: locked}]]", "5 stop", "b, template: locked => b, template: hold"},
		{"SYNC-09", "synchronization: {semaphores: [{configMapKeyRef: {name: closed, key: k}}]}", "suspend: {}", "5 terminate", "synchronization: {semaphores: [{configMapKeyRef: {name: closed, key: k}}]} => "},
		{"TEMPLATE-03", "", "steps: [[{name: a, template: pick, " + argument("ok") + "}]]}, {name: pick, inputs: {parameters: [{name: p}]}, " +
			"steps: [[{name: s, templateRef: {name: library, template: '{{inputs.parameters.p}}'}}]]", "", "'{{inputs.parameters.p}}' => ok"},
		{"TEMPLATE-06", "", "steps: [[{name: a, inline: {steps: [[{name: s, template: ok}]]}}]]", "", "steps: [[{name: s, template: ok}]] => suspend: {duration: '1'}"},
		{"VOLUME-12", "podDisruptionBudget: {minAvailable: 1}", "steps: [[{name: a, template: bad}]]", "1m retry", "1m retry => "},
	}
}

func TestAFixedDefectDrawsItsWarningOnlyForAVersionThatHasIt(t *testing.T) {
	const old = "--engine-version=v3.6.12"
	for _, d := range fixedDifferences() {
		t.Run(d.rule, func(t *testing.T) {
			r, warned := d.simulate(t, old)
			if !slices.Equal(warned, []string{d.rule}) {
				t.Fatalf("warned of %q in:\n%s", warned, r.stdout)
			}
			r.expect(r.status, "Argo v3.6.12 would not", "Fixed in v")
			if r, warned = d.simulate(t); warned != nil {
				t.Errorf("with no version, it warned of %q in:\n%s", warned, r.stdout)
			}
			edit := strings.NewReplacer(strings.Split(d.miss, " => ")...)
			d.spec, d.main, d.actions = edit.Replace(d.spec), edit.Replace(d.main), edit.Replace(d.actions)
			if r, warned = d.simulate(t, old); warned != nil {
				t.Errorf("the near miss warned of %q in:\n%s", warned, r.stdout)
			}
		})
	}
}

func TestAVersionOfWhichNothingIsKnownIsRefused(t *testing.T) {
	file := workflow("", "name: main, steps: [[], [{name: a, template: ok}]]", sh("ok", "true"))
	run(t, file, "--engine-version=v3.5.5").expect(2, "the list begins with Argo 3.6")
	run(t, file, "--engine-version=3.7").expect(2, "is not a release")
	run(t, file, "--engine-version=v9.0.0").expect(0, "STEPS-36", "No release fixes it", "is newer than")
	if r := run(t, file, "--engine-version=v3.6.12"); strings.Contains(r.stdout, "STEPS-36") {
		t.Errorf("it warned of a defect that came later:\n%s", r.stdout)
	}
}
