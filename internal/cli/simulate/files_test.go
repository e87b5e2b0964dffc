package simulate_test

import (
	"fmt"
	"strings"
	"testing"
)

func holder(metadata, spec string) string {
	return fmt.Sprintf("---\n{apiVersion: argoproj.io/v1alpha1, kind: WorkflowTemplate, metadata: {%s}, spec: {%s}}\n", metadata, spec)
}

func starting(template string) string { return "entrypoint: main, templates: [{" + template + "}]" }

func TestAnObjectMayHaveOnlyAGenerateName(t *testing.T) {
	const settings = "---\n{apiVersion: v1, kind: ConfigMap, metadata: {generateName: settings-}}\n"
	greeter := holder("generateName: greet-", starting(sh("main", "true")))
	run(t, greeter).expect(0, "Name: greet-sim00-sim01")
	run(t, greeter+settings+settings).expect(0)
	run(t, greeter+"---\n{apiVersion: wfconform/v1, kind: Scenario, title: t, expect: {phase: Succeeded}}").expect(0, "Scenario passed")
	run(t, greeter+greeter+workflow("", sh("main", "true"))).expect(0)
	run(t, holder("", starting(sh("main", "true")))).expect(2, "standard input:2:1: a WorkflowTemplate needs `metadata.name`")
}

func TestTheOutermostTemplateIsSubmitted(t *testing.T) {
	outer := holder("name: outer", starting("name: main, steps: [[{name: a, templateRef: {name: inner, template: main}}]]"))
	inner, other := holder("name: inner", starting(sh("main", "true"))), holder("name: other", starting(sh("main", "true")))
	library := holder("name: library", "templates: [{"+sh("helper", "true")+"}]")

	run(t, outer).expect(2, "there is no WorkflowTemplate inner among the files given: name its file too")
	run(t, inner+outer+library).expect(0, "Name: outer-sim01", "the WorkflowTemplate outer is submitted")
	run(t, inner+outer+other).expect(2, "names one of outer, other")
	run(t, library).expect(2, "add --entrypoint TEMPLATE")
	run(t, library+other, "--entrypoint=helper").expect(0, "Name: library-sim01")
	run(t, library+other, "--entrypoint=absent").expect(2, "has a template named absent")
}

func TestOnlyAFeatureThatIsReachedIsRefused(t *testing.T) {
	guarded := workflow("arguments: {parameters: [{name: notify, value: 'false'}]}",
		`name: main, steps: [[{name: a, template: work}], [{name: b, template: call, when: "{{workflow.parameters.notify}}", continueOn: {error: true}}]]`,
		sh("work", "true"), "name: call, plugin: {hello: {}}", "name: spare, plugin: {hello: {}}")
	run(t, guarded).expect(0)
	run(t, guarded, "-pnotify=true").expect(2, "no answer: the reference engine does not implement spec.templates[2].plugin")
	run(t, guarded, "--entrypoint=spare").expect(2, "no answer: the reference engine does not implement spec.templates[3].plugin")
}

func TestASingularLockRunsWithANote(t *testing.T) {
	run(t, workflow("synchronization: {mutex: {name: m}}", sh("main", "true"))).expect(0, "spec.synchronization.mutex works only up to Argo 3.7", "the list mutexes")
	limits := "---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {k: '1'}}\n"
	run(t, workflow("", sh("main", "true")+", synchronization: {semaphore: {configMapKeyRef: {name: c, key: k}}}")+"\n"+limits).
		expect(0, "templates.main.synchronization.semaphore works only up to Argo 3.7", "the list semaphores")
}

func TestARefusalSaysWhatToWrite(t *testing.T) {
	run(t, workflow("podPriority: 1", sh("main", "true"))).expect(2, "replaced it with podPriorityClassName")
	r := run(t, workflow("", sh("main", "true")+", retryStratgy: {limit: 1}", sh("spare", "true")+", timeuot: 1s"))
	if r.expect(2, `unknown field "retryStratgy"; did you mean "retryStrategy"?`); strings.Contains(r.stderr, "timeuot") {
		t.Errorf("a field that was not refused is blamed:\n%s", r.stderr)
	}
}

func TestAStrayNamespaceIsOnlyNoted(t *testing.T) {
	run(t, workflow("", sh("main", "true")+", metadata: {namespace: ml}")).expect(0, "templates.main.metadata.namespace has no effect")
}

func TestAnInitContainerCannotTakeTheEnginesName(t *testing.T) {
	run(t, workflow("", sh("main", "true")+", initContainers: [{name: init, image: busybox, command: [sh]}]")).expect(1, "the name 'init' is taken")
}

func TestASetsResultIsThatOfItsLastTry(t *testing.T) {
	run(t, workflow("", `name: main, steps: [[{name: a, template: set}], [{name: b, template: ok, when: "'{{steps.a.outputs.result}}' == second"}]]`, sh("ok", "true"),
		`name: set, containerSet: {retryStrategy: {retries: 2}, containers: [{name: main, image: busybox, command: [sh, -c, `+
			`"if [ -e /tmp/tried ]; then echo second; else touch /tmp/tried; printf first; exit 1; fi"]}]}`), "-ojson").expect(0).ended("Succeeded", "", "[0].a=0", "[1].b=0")
}
