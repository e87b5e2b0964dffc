package simulate_test

import (
	"strings"
	"testing"
)

const (
	program  = "container: {image: python, command: [python]}"
	producer = "name: make, " + program + ", outputs: {parameters: [{name: id, valueFrom: {path: /id}}]}"
	consumer = "name: use, inputs: {parameters: [{name: x}]}, container: {image: busybox, command: [echo, '{{inputs.parameters.x}}']}"
)

func using(value string) string {
	return `template: use, arguments: {parameters: [{name: x, value: "` + value + `"}]}`
}

func TestNoStubIsAdvisedForWhatHadNoPod(t *testing.T) {
	const join = `{name: join, depends: "a.Skipped || a.Omitted || a.Failed", `
	skipped := `name: main, dag: {tasks: [{name: a, template: make, when: "false"}, ` + join
	for _, c := range []struct{ main, want string }{
		{skipped + using("a/{{tasks.a.outputs.parameters.id}}"), "a did not run (when 'false' evaluated false), so no stub can supply its output: make it run, or give its output id a valueFrom.default"},
		{skipped + using("a/{{tasks.a.outputs.result}}"), "with a fallback, after ??"},
		{"name: main, dag: {tasks: [{name: z, " + using("z") + "}, {name: a, template: make, depends: z.Failed}, " + join + using("a/{{tasks.a.outputs.parameters.id}}"), "a did not run (omitted"},
		{"name: main, dag: {tasks: [{name: a, template: nested}, " + join + using("{{tasks.a.outputs.parameters.id}}"), "never produced outputs.parameters.id"},
	} {
		r := run(t, workflow("", c.main+"}]}", producer, consumer, sh("fail", "exit 1"),
			"name: nested, steps: [[{name: b, template: fail}]], outputs: {parameters: [{name: id, valueFrom: {expression: '1'}}]}")).expect(1, c.want)
		if strings.Contains(r.stdout+r.stderr, "--stub") {
			t.Errorf("a stub is advised:\n%s%s", r.stdout, r.stderr)
		}
	}
	withDefault := strings.Replace(producer, "path: /id", "path: /id, default: none", 1)
	run(t, workflow("", skipped+using("a/{{tasks.a.outputs.parameters.id}}")+"}]}", withDefault, consumer)).expect(0)
	run(t, workflow("", skipped+using("a/{{=tasks.a.outputs.result ?? 'none'}}")+"}]}", producer, consumer)).expect(0)
}

func TestTheAdvisedFlagGivesAnAnswer(t *testing.T) {
	then := func(value string) string {
		return "name: main, steps: [[{name: a, template: make}], [{name: b, " + using(value) + "}]]"
	}
	const set = "name: make, containerSet: {containers: [{name: main, image: python, command: [python]}]}"
	const secret = "name: main, containerSet: {containers: [{name: c, image: busybox, command: [env], envFrom: [secretRef: {name: s}]}]}"
	for _, c := range []struct {
		advice, flag string
		templates    []string
	}{
		{"--stub a.result=VALUE", "--stub=a.result=1", []string{then("{{steps.a.outputs.result}}"), set}},
		{"--stub main.exit=0", "--stub=main.exit=0", []string{secret}},
		{"--stub a.outputs.id=VALUE", "--stub=a.outputs.id=1", []string{then("{{=steps.a?.outputs?.parameters?.id}}"), producer}},
		{"--stub a.outputs.id=VALUE", "--stub=a.outputs.id=1", []string{then("{{=(steps['a']?.outputs ?? {}).parameters['id']}}"), producer}},
		{"--stub make.outputs.id=VALUE", "--stub=make.outputs.id=1", []string{
			`name: main, steps: [[{name: "a-{{workflow.name}}", template: make}], [{name: b, ` + using("{{workflow.outputs.parameters.g}}") + "}]]",
			strings.Replace(producer, "name: id", "name: id, globalName: g", 1),
		}},
		{"--at 'TIME resume --output-parameter who=VALUE'", "--at=1s resume --output-parameter who=me", []string{
			"name: main, suspend: {}, outputs: {parameters: [{name: who, valueFrom: {supplied: {}}}, {name: why, valueFrom: {supplied: {}, default: x}}]}",
		}},
	} {
		input := workflow("", append(c.templates, consumer)...)
		run(t, input).expect(2, "add "+c.advice)
		run(t, input, c.flag).expect(0)
	}
}

func TestAContainersStubWinsOverThatOfItsSet(t *testing.T) {
	input := workflow("", "name: main, steps: [[{name: a, template: set}]]",
		"name: set, containerSet: {containers: [{name: one, image: python, command: [python]}, {name: two, image: python, command: [python]}]}")
	run(t, input, "--stub=one.exit=0").expect(2, "add --stub two.exit=0")
	run(t, input, "--stub=one.exit=0", "--stub=a.exit=3").expect(1, "two: Error (exit code 3)")
	run(t, input, "--stub=one.exit=0", "--stub=two.exit=0", "--stub=a.exit=3").expect(0)
}
