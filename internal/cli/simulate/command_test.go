package simulate_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

func TestTree(t *testing.T) {
	r := run(t, workflow("onExit: ok",
		`name: main, steps: [[{name: a, template: ok}], [{name: b, template: ok, withSequence: {start: 9, end: 10}}, {name: c, template: bad}]]`,
		sh("ok", "sleep 90"), sh("bad", "exit 3")+", retryStrategy: {limit: 1}",
	)).expect(1)
	rest := r.stdout
	for _, row := range []string{" ✖ w ", " ├───✔ a ", " └─┬─✔ b(0:9) ", "   ├─✔ b(1:10) ", "   └─✖ c ", "     ├─✖ c(0) ", "     └─✖ c(1) ", " ✔ w.onExit "} {
		var found bool
		if _, rest, found = strings.Cut(rest, "\n"+row); !found {
			t.Fatalf("the row %q is missing or out of order:\n%s", row, r.stdout)
		}
	}
}

func TestParametersAndEntrypoint(t *testing.T) {
	file := workflow(`arguments: {parameters: [{name: code, value: "0"}]}`, sh("main", "exit {{workflow.parameters.code}}"), sh("other", "exit 9"))
	run(t, file, "-ojson").expect(0).ended("Succeeded", "", "=0")
	run(t, file, "-", "-ojson", "-p", "code=4").expect(1).ended("Failed", "", "=4")
	run(t, file, "-ojson", "--entrypoint", "other").expect(1).ended("Failed", "", "=9")
}

func TestTemplatesAndConfigMapsComeFromOtherFiles(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "my données")
	template := `{apiVersion: argoproj.io/v1alpha1, kind: WorkflowTemplate, metadata: {name: lib, namespace: other}, spec: {entrypoint: t, templates: [{` +
		sh("t", "exit {{inputs.parameters.n}}") + `, inputs: {parameters: [{name: "n", valueFrom: {configMapKeyRef: {name: m, key: k}}}]}}]}}`
	configMap := `{apiVersion: v1, kind: ConfigMap, metadata: {name: m, labels: {workflows.argoproj.io/configmap-type: Parameter}}, data: {k: "6"}}`
	if err := os.CopyFS(dir, fstest.MapFS{"t.yml": {Data: []byte(template)}, "m.yaml": {Data: []byte(configMap)}, "README": {}}); err != nil {
		t.Fatal(err)
	}
	caller := workflow("", `name: main, steps: [[{name: a, templateRef: {name: lib, template: t}}]]`)
	run(t, caller, "-", dir, "-ojson").expect(1).ended("Failed", "", "[0].a=6")
	run(t, caller).expect(2, "there is no WorkflowTemplate lib among the files given")
	run(t, "", dir, "-ojson").expect(1).ended("Failed", "", "=6")
}

func TestOwnOutputRunsAgainAlike(t *testing.T) {
	first := run(t, "", "testdata/hooks.yaml", "-ojson")
	if again := run(t, first.stdout, "-ojson").expect(1); again.stdout != first.stdout {
		t.Errorf("first:\n%s\nagain:\n%s", first.stdout, again.stdout)
	}
}

func TestQuotingChangesNothing(t *testing.T) {
	clean := run(t, workflow("activeDeadlineSeconds: 4, suspend: false", `name: main, container: {image: busybox, command: [sleep, "9"]}`)).expect(1, "Duration: 4s")
	other := run(t, workflow(`activeDeadlineSeconds: "4", suspend: "false"`, `name: main, container: {image: busybox, command: [sleep, 9]}`))
	if other.stdout != clean.stdout {
		t.Errorf("got:\n%s\nwant:\n%s", other.stdout, clean.stdout)
	}
}

func TestStubs(t *testing.T) {
	file := workflow("", `name: main, steps: [[{name: a, template: job}], [{name: b, template: job, withItems: [x.y, z]}]]`,
		sh("job", "exit 0")+", retryStrategy: {limit: 1}")
	run(t, file, "-ojson", "--stub=a(1).exit=0", "--stub=job.exit=5", "--stub=b.exit=0", "--stub=b(0:x.y)(0).exit=7").expect(0).
		ended("Succeeded", "", "[0].a(0)=5", "[0].a(1)=0", "[1].b(0:x.y)(0)=7", "[1].b(0:x.y)(1)=0", "[1].b(1:z)(0)=0")
	run(t, file, "--stub=a.exit=1", "--stub=a.times=2", "--at=1m retry", "--stub=b.duration=2h").expect(0, "Duration: 2h of")
	run(t, file, "--stub=a(1).exit=1").expect(0, "no pod took the stub for a(1)")
	run(t, file, "--stub=jbo.exit=1").expect(2, `no step, task, hook or template is named "jbo"`)
}

func TestUnknownOutputNamesItsStub(t *testing.T) {
	file := func(reference string) string {
		return workflow("", `name: main, steps: [[{name: gen, template: python}], [{name: use, template: use, withParam: "`+reference+`"}]]`,
			`name: python, script: {image: python, command: [python], source: x}, outputs: {parameters: [{name: p, valueFrom: {path: /tmp/p}}]}`,
			sh("use", "true"))
	}
	run(t, file("[1]")).expect(2, "gen: `python` succeeds", "gen: its output parameter p is empty")
	for field, reference := range map[string]string{"result": "{{steps.gen.outputs.result}}", "outputs.p": "{{steps.gen.outputs.parameters.p}}"} {
		run(t, file(reference)).expect(2, "add --stub gen."+field+"=VALUE")
		run(t, file(reference), "-ojson", "--stub", "gen."+field+`=["a","b"]`).expect(0).
			ended("Succeeded", "", "[0].gen=0", "[1].use(0:a)=0", "[1].use(1:b)=0")
	}
}

func TestMemoryHogIsKilledWithoutTheMemory(t *testing.T) {
	hog := `name: main, container: {image: busybox, command: [sh, -c, 'x=x; while :; do x=$x$x; done'], resources: {limits: {memory: 1Ti}}}`
	run(t, workflow("", hog)).expect(2, "OOMKilled (exit code 137)", "goes on growing to the container's limit")
}

func TestActions(t *testing.T) {
	run(t, workflow("", "name: main, suspend: {}"), "--at", "1h resume").expect(0, "Duration: 1h of")
	file := workflow("onExit: bye", sh("main", "sleep 1000"), sh("bye", "true"))
	run(t, file, "-ojson", "--at", "10 stop").expect(1, "w.onExit", "Stopped with strategy 'Stop'")
	run(t, file, "--at", "10 retry").expect(2, "Cannot retry a workflow in phase Running")
	run(t, "", "testdata/ttl.yaml", "--at", "5 resubmit -p fail=false").expect(0, "Status: Failed", "Status: Succeeded")
}

func TestScenarioIsAUnitTest(t *testing.T) {
	files := []string{"testdata/expression.yaml", "testdata/expression-test.yaml"}
	run(t, "", files...).expect(0, "Scenario passed", "Duration: 6h of")
	run(t, "", append(files, "--stub=train(1).exit=1")...).expect(1, "Scenario failed", "[phase]")

	const head = "{apiVersion: wfconform/v1, kind: Scenario, title: t, "
	run(t, head+"expect: {phase: Failed}}", "-", "testdata/max-duration.yaml").expect(0, "Scenario passed")
	run(t, head+"steps: [wait: {until: submitted + 5s}, retry: {parameters: {fail: false}}]}", "-", "testdata/ttl.yaml").expect(0, "retry -p fail=false")
	computed := workflow("arguments: {parameters: [{name: wait, value: 5h}]}", `name: main, suspend: {duration: "{{workflow.parameters.wait}}"}`)
	run(t, head+"expect: {phase: Succeeded}}\n"+computed).expect(0, "Scenario passed")
}

func TestItAlwaysEnds(t *testing.T) {
	run(t, workflow("", sh("main", "exit 1")+", retryStrategy: {}")).expect(2, "limit of 200 attempts", "--max-attempts", "lines are left out")
	run(t, workflow("", sh("main", "while :; do i=$((i+1)); done"))).expect(2, "never ends", "limit of 200000 commands")
	run(t, workflow("", sh("main", "while :; do sleep 1; done"))).expect(2, "w: container main is sleeping")
	run(t, workflow("", sh("main", "sleep 9999d"))).expect(2, "--max-time")
	run(t, workflow("", "name: main, suspend: {}")).expect(2, "nobody resumes it: add --at")
	run(t, workflow("suspend: true", sh("main", "true"))).expect(2, "the workflow is suspended")
	run(t, workflow("", "name: main, steps: [[{name: again, template: main}]]")).expect(1, "Maximum recursion depth exceeded")
	run(t, workflow("", "name: main, steps: [[{name: a, template: main}, {name: b, template: main}]]")).expect(1, "limit of 50000 nodes", "lines are left out")
	run(t, workflow("", "name: main, steps: [[{name: a, template: t, withSequence: {count: 9}}]]", sh("t", "true")), "--max-pods=5").expect(2, "limit of 5 pods")
	doubling := `name: main, inputs: {parameters: [{name: x, default: a}]}, ` +
		`steps: [[{name: again, template: main, arguments: {parameters: [{name: x, value: "{{inputs.parameters.x}}{{inputs.parameters.x}}"}]}}]]`
	run(t, workflow("", doubling)).expect(1, "passes the limit of 8 MiB")
	run(t, workflow("ttlStrategy: {secondsAfterCompletion: 999999999}", sh("main", "true"))).expect(0)
}

func TestMissingFeatureIsNamed(t *testing.T) {
	run(t, workflow("", sh("main", "true")+", plugin: {hello: {}}")).expect(2, "does not implement spec.templates[0].plugin")
	run(t, "{apiVersion: argoproj.io/v1alpha1, kind: WorkflowEventBinding}").expect(2, "does not implement WorkflowEventBinding")
}

func TestBadInput(t *testing.T) {
	good := workflow("", sh("main", "true"))
	for _, c := range []struct{ stdin, flag, want string }{
		{"", "-", "empty"},
		{"", "missing.yaml", "missing.yaml"},
		{"a: b", "-", "standard input:1:1: the document has no `kind`"},
		{"{kind: Workflow}", "-", "needs `apiVersion: argoproj.io/v1alpha1`"},
		{"{apiVersion: argoproj.io/v1alpha1, kind: Workflow}", "-", "no `spec`"},
		{good + good, "-", "already exists"},
		{strings.Replace(good, "name: w", "name: W_", 1), "-", "metadata.name"},
		{good, "-oxml", "text and json"},
		{good, "-pa", "NAME=VALUE"},
		{good, "--stub=main", "NODE.FIELD=VALUE"},
		{good, "--stub=main.exit=256", "from 0 to 255"},
		{good, "--stub=main.duration=soon", "not a length of time"},
		{good, "--at=5s", "TIME ACTION"},
		{good, "--at=5s dance", "the actions are"},
		{good, "--at=5s stop -p a=b", "takes no parameters"},
		{good, "--max-pods=0", "positive"},
	} {
		if r := run(t, c.stdin, c.flag).expect(2, c.want); r.stdout != "" {
			t.Errorf("%s printed %q", c.flag, r.stdout)
		}
	}
}

func TestASecondValueDoesNotReplaceTheFirst(t *testing.T) {
	good := workflow("", sh("main", "true"))
	run(t, good, "-pa=1", "-pa=2").expect(2, `already given as "1"`)
	run(t, good, "--stub=main.exit=1", "--stub=main.exit=0").expect(2, `already given as "1"`)
}

func TestTextFromStepsCannotControlTheTerminal(t *testing.T) {
	if r := run(t, workflow("", sh("main", `printf '\033[2J' >/dev/termination-log; exit 1`))).expect(1, `\x1b[2J`); strings.Contains(r.stdout, "\x1b") {
		t.Errorf("an escape character got through: %q", r.stdout)
	}
}

func TestHostIsUntouched(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("a step reached the network") }))
	defer server.Close()
	dir := t.TempDir()
	kept := filepath.Join(dir, "kept")
	if err := os.WriteFile(kept, []byte("mine"), 0o600); err != nil {
		t.Fatal(err)
	}
	script := fmt.Sprintf(`set -e; d='%s'; mkdir -p "$d"; echo x >"$d/kept"; touch "$d/new"; rm -rf "$d"; curl %s; wget %[2]s`, filepath.ToSlash(dir), server.URL)
	run(t, workflow("", sh("main", script))).expect(2, "`curl` succeeds", "`wget` succeeds")

	entries, _ := os.ReadDir(dir)
	if content, err := os.ReadFile(kept); err != nil || string(content) != "mine" || len(entries) != 1 {
		t.Errorf("the folder has %d entries, and the file %q: %v", len(entries), content, err)
	}
}
