package simulate_test

import (
	"strings"
	"testing"
)

const job = `name: job, resource: {action: create, successCondition: status.succeeded > 0, manifest: "{apiVersion: batch/v1, kind: Job, metadata: {generateName: j-}}"},
	outputs: {parameters: [{name: name, valueFrom: {jsonPath: "{.metadata.name}"}}, {name: done, valueFrom: {jqFilter: .status.succeeded}}]}`

func TestAnObjectThatNothingMovesOnNeedsAStub(t *testing.T) {
	after := func(output, next string) string {
		return workflow("", "name: main, steps: [[{name: a, template: job}], [{name: b, template: next, arguments: {parameters: [{name: p, value: '{{steps.a.outputs.parameters."+output+"}}'}]}}]]",
			job, "name: next, inputs: {parameters: [{name: p}]}, "+next)
	}
	file := after("name", `resource: {action: get, flags: [jobs.batch, "{{inputs.parameters.p}}"]}`)
	run(t, file).expect(2, "at once becomes what the step waits for", "--stub job.exit=0")
	run(t, file, "--stub=job.duration=20m").expect(0, "20m")
	run(t, file, "--stub=job.exit=1").expect(1)

	file = after("done", "container: {image: busybox, command: [test, '{{inputs.parameters.p}}', '=', '3']}")
	run(t, file, "--stub=job.exit=0").expect(2, "outputs.done")
	run(t, file, "--stub=job.outputs.done=3").expect(0)
}

func TestAnObjectThatWasNotGivenIsAnAssumption(t *testing.T) {
	get := workflow("", "name: main, resource: {action: get, flags: [cm, c], successCondition: data.k == v}")
	run(t, get).expect(2, "the ConfigMap c exists")
	run(t, get+"---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {k: v}}").expect(0)
	run(t, get+"---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: c}}").expect(2, "it waits for the ConfigMap c")
	run(t, workflow("", "name: main, resource: {action: get, flags: [cm, c, --ignore-not-found]}")).expect(2, "there is no ConfigMap c")
	run(t, workflow("", "name: main, resource: {action: get, flags: [cm, c, --watch]}")).expect(2, "does not implement the flag --watch")
}

func TestAWorkflowThatAStepCreatesIsRun(t *testing.T) {
	parent := func(command string) string {
		return workflow("", `name: main, resource: {action: create, successCondition: status.phase == Succeeded, failureCondition: status.phase == Failed,
			manifest: "{apiVersion: argoproj.io/v1alpha1, kind: Workflow, metadata: {generateName: c-},
			spec: {entrypoint: m, templates: [{name: m, container: {image: busybox, command: [`+command+`]}}]}}"}`)
	}
	run(t, parent("sleep, '90'")).expect(0, "1m30s")
	run(t, parent("'false'")).expect(1, "has met the failure condition")
	run(t, strings.Replace(parent("'false'"), "== Succeeded, failureCondition: status.phase ", "", 1)).expect(0)
	run(t, strings.Replace(parent("'true'"), "entrypoint: m,", "workflowTemplateRef: {name: shelf}}, unused: {", 1)).expect(2, "no WorkflowTemplate shelf among")
	run(t, parent("train")).expect(2, "`train`")
}

func TestAStepCanPatchItsOwnPod(t *testing.T) {
	run(t, workflow("", `name: main, resource: {action: patch, mergeStrategy: merge, flags: [pod, "{{pod.name}}"],
		manifest: "metadata: {annotations: {k: v}}", successCondition: metadata.annotations.k == v}`)).expect(0)
}

func TestARequestOrAListingNeedsAStub(t *testing.T) {
	for assumed, ask := range map[string]string{
		"the GET request to shop.test succeeds": "http: {url: 'https://shop.test/items?key=k'}",
		"s3://b/items can be listed":            "data: {source: {artifactPaths: {name: a, s3: {endpoint: shop.test, bucket: b, key: items}}}}",
	} {
		run(t, workflow("", "name: main, "+ask)).expect(2, assumed, "--stub main.exit=0")
		file := workflow("", "name: main, steps: [[{name: a, template: ask}], [{name: b, template: ok, withParam: '{{steps.a.outputs.result}}'}]]",
			"name: ask, "+ask, sh("ok", "true"))
		run(t, file).expect(2, "result")
		run(t, file, "--stub=ask.result=[1,2]").expect(0, "Progress: 3/3")
	}
}

func TestAnInvalidResourceTemplateRunsNothing(t *testing.T) {
	for message, fields := range map[string]string{
		"action must be one of":       "resource: {action: scale, manifest: a}",
		"exactly one of manifest and": "resource: {action: create}",
		"must be valid YAML":          "resource: {action: create, manifest: 'a: ['}",
		"which is no input artifact":  "resource: {action: create, manifestFrom: {artifact: {name: a}}}",
		"jsonPath or jqFilter must":   "resource: {action: get}, outputs: {parameters: [{name: p, valueFrom: {path: /p}}]}",
	} {
		run(t, workflow("", "name: main, "+fields)).expect(1, "invalid spec", message)
	}
}
