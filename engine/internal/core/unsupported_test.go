package core_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/decision"
)

const lacksPlugin = "the reference engine does not implement spec.templates[5].plugin"

// besideHTTP is a spec whose template `call` the engine cannot run. The WorkflowTemplate `shelf` has such a one too.
func besideHTTP(t *testing.T, more, main string) *driver {
	t.Helper()
	d := newDriver(t, more+"\nentrypoint: main\ntemplates:\n- {name: call, plugin: {hello: {}}}\n- {name: main, "+main+"}")
	d.objects = map[string]string{"shelf": "templates: [{name: call, plugin: {hello: {}}}, {name: outer, steps: [[{name: a, template: call}]]}]"}
	return d
}

func TestATemplateThatIsNeverReachedMayUseAnything(t *testing.T) {
	const ok = "steps: [[{name: a, template: ok}]]"
	for name, spec := range map[string][2]string{
		"no call":            {"", ok},
		"when":               {"", `steps: [[{name: a, template: call, when: "1 == 2"}]]`},
		"its result is read": {"", `steps: [[{name: a, template: call, when: "false"}], [{name: b, template: ok, arguments: {parameters: [{name: text, value: "{{steps.a.outputs.result}}"}]}}]]`},
		"an empty list":      {"", `steps: [[{name: a, template: call, withParam: "[]"}]]`},
		"a reference":        {"", `steps: [[{name: a, templateRef: {name: shelf, template: outer}, when: "false"}]]`},
		"a workflow's hook":  {`hooks: {h: {template: call, expression: "workflow.status == 'Failed'"}}`, ok},
		"a step's hook":      {"", `steps: [[{name: a, template: ok, hooks: {exit: {template: call, expression: "false"}}}]]`},
		"beside onExit":      {"onExit: ok\nhooks: {exit: {template: call}}", ok},
		"not a target":       {"", "dag: {target: a, tasks: [{name: a, template: ok}, {name: b, template: call}]}"},
		"after a failure":    {"", "dag: {tasks: [{name: a, template: ok}, {name: b, template: ok, depends: a.Failed}, {name: c, template: call, depends: b}]}"},
		"after a skip":       {"", `dag: {tasks: [{name: a, template: ok, when: "false"}, {name: b, template: call, depends: a.Succeeded}]}`},
		"for want of a skip": {"", `dag: {tasks: [{name: a, template: ok, when: "true"}, {name: b, template: call, depends: a.Skipped}]}`},
		"it sets a global": {"", `steps: [[{name: a, template: inner, when: "false"}], [{name: b, template: ok, when: "false", arguments: {parameters: [{name: x, value: "{{workflow.outputs.parameters.g}}"}]}}]]}` +
			"\n- {name: inner, plugin: {hello: {}}, steps: [[{name: a, template: sets}]]}\n- {name: sets, container: {image: i}, outputs: {parameters: [{name: o, value: v, globalName: g}]}"},
	} {
		t.Run(name, func(t *testing.T) {
			if status := besideHTTP(t, spec[0], spec[1]).runUntil(10).wf.Status; status.Phase != api.Succeeded {
				t.Errorf("ended %s: %s", status.Phase, status.Message)
			}
		})
	}
}

func TestWhatIsSureToBeReachedIsRefusedBeforeAnythingRuns(t *testing.T) {
	const ok, shelved = "steps: [[{name: a, template: ok}]]", "the reference engine does not implement shelf.templates.call.plugin"
	for name, spec := range map[string][3]string{
		"a later step":       {"", "steps: [[{name: a, template: ok}], [{name: b, template: call}]]", lacksPlugin},
		"a later task":       {"", `dag: {tasks: [{name: a, template: ok, when: "false"}, {name: b, template: ok, depends: a}, {name: c, template: call, depends: b.Succeeded}]}`, lacksPlugin},
		"an inline template": {"", "steps: [[{name: a, inline: {steps: [[{name: b, template: call}]]}}]]", lacksPlugin},
		"the exit handler":   {"onExit: call", ok, lacksPlugin},
		"a step's onExit":    {"", "steps: [[{name: a, template: ok, onExit: call}]]", lacksPlugin},
		"an input's name":    {"arguments: {parameters: [{name: p, value: call}]}", `inputs: {parameters: [{name: p}]}, steps: [[{name: a, template: "{{inputs.parameters.p}}"}]]`, lacksPlugin},
		"a reference":        {"", "steps: [[{name: a, templateRef: {name: shelf, template: outer}}]]", shelved},
		"inside a hook":      {"hooks: {exit: {templateRef: {name: shelf, template: outer}}}", ok, shelved},
		"all at once": {"archiveLog: true", "plugin: {hello: {}}, steps: [[{name: a, template: call}, {name: b, template: call}]]",
			"the reference engine does not implement spec.archiveLog, spec.templates[6].plugin, spec.templates[5].plugin"},
	} {
		t.Run(name, func(t *testing.T) {
			if status := besideHTTP(t, spec[0], spec[1]).runUntil(0).wf.Status; status.Phase != api.Error || status.Message != spec[2] || len(status.Nodes) > 0 {
				t.Errorf("ended %s with %d nodes: %s", status.Phase, len(status.Nodes), status.Message)
			}
		})
	}
}

func TestATemplateIsCheckedBesideAFieldThatTheEngineLacks(t *testing.T) {
	const lock = "synchronization: {mutexes: [{name: m, database: true}]}, "
	for spare, want := range map[string]api.Phase{
		lock + "steps: [[{name: a, template: absent}]]":                                     api.Failed,
		lock + "steps: [[{name: a, template: ok}]]":                                         api.Succeeded,
		"steps: [[{name: a, inline: {plugin: {hello: {}}}}]]":                               api.Succeeded,
		"suspend: {}, outputs: {parameters: [{name: p, valueFrom: {event: payload.text}}]}": api.Succeeded,
	} {
		if status := newDriver(t, "entrypoint: ok\ntemplates:\n- {name: spare, "+spare+"}").runUntil(10).wf.Status; status.Phase != want {
			t.Errorf("%s: ended %s: %s", spare, status.Phase, status.Message)
		}
	}
}

func TestNothingExcusesAFeatureThatTheRunComesTo(t *testing.T) {
	for name, spec := range map[string][2]string{
		"continueOn":        {"", `steps: [[{name: a, template: ok}], [{name: b, template: call, when: "true", continueOn: {error: true}}, {name: c, template: ok}]]`},
		"depends":           {"", "dag: {tasks: [{name: a, template: bad}, {name: b, template: call, depends: a.Failed}, {name: c, template: ok, depends: b.Errored}]}"},
		"a workflow's hook": {`hooks: {h: {template: call, expression: "workflow.status == 'Succeeded'"}}`, "steps: [[{name: a, template: ok}]]"},
		"templateDefaults":  {"templateDefaults: {retryStrategy: {limit: 1, retryPolicy: Always}}", `steps: [[{name: a, template: ok}], [{name: b, template: call, when: "true"}]]`},
	} {
		t.Run(name, func(t *testing.T) {
			d := besideHTTP(t, spec[0], spec[1]).runUntil(10)
			if status := d.wf.Status; status.Phase != api.Error || status.Message != lacksPlugin || len(d.created) != 1 {
				t.Errorf("ended %s after %d pods: %s", status.Phase, len(d.created), status.Message)
			}
		})
	}
}

func TestAStoredSpecNeverLosesAnUnsupportedField(t *testing.T) {
	const templates = `templates: [{name: hold, suspend: {duration: 2}}, {name: cached, suspend: {duration: 0}, plugin: {hello: {}}},
  {name: main, steps: [[{name: a, template: hold}], [{name: b, template: cached, when: "true"}]]}]`
	for _, c := range []struct {
		own, referenced, message string
		isStored                 bool
	}{
		{"entrypoint: hold", "", "", true},
		{"entrypoint: main", "", "shelf.spec.templates[1].plugin", true},
		{"entrypoint: hold", "archiveLog: true", "shelf.spec.archiveLog", false},
		{"entrypoint: hold\narchiveLog: true", "", "spec.archiveLog", false},
	} {
		d := newDriver(t, "workflowTemplateRef: {name: shelf}\n"+c.own)
		d.objects = map[string]string{"shelf": c.referenced + "\n" + templates}
		status := d.runUntil(10).wf.Status
		fields := strings.TrimPrefix(status.Message, "the reference engine does not implement ")
		if fields != c.message || (status.Phase == api.Succeeded) != (c.message == "") || (status.StoredSpec != nil) != c.isStored {
			t.Errorf("%+v: ended %s, with the stored spec %s: %s", c, status.Phase, status.StoredSpec, status.Message)
		}
	}
}

func TestLookingAheadStoresNoTemplate(t *testing.T) {
	d := newDriver(t, "entrypoint: hold\nhooks: {exit: {templateRef: {name: shelf, template: outer}}}\ntemplates:")
	d.objects = map[string]string{"shelf": "templates: [{name: inner, suspend: {}}, {name: outer, steps: [[{name: a, template: inner}]]}]"}
	if status := d.runUntil(1).wf.Status; status.Phase != api.Running || status.StoredTemplates["namespaced/shelf/inner"] != nil {
		t.Errorf("%s, with %s", status.Phase, status.StoredTemplates)
	}
}

func TestAFieldIsRefusedByName(t *testing.T) {
	for want, fields := range map[string][2]string{
		"spec.templates[5].plugin":                                          {"", "plugin: {hello: {}}"},
		"spec.executorPlugins":                                              {"executorPlugins: [{metadata: {name: p}}]", "suspend: {}"},
		"spec.synchronization.semaphores[0].database":                       {"synchronization: {semaphores: [{database: {key: k}}]}", "suspend: {}"},
		"spec.templates[5].synchronization.mutexes[0].database":             {"", "suspend: {}, synchronization: {mutexes: [{name: m, database: true}]}"},
		"spec.podPriority (Argo 4.0 replaced it with podPriorityClassName)": {"podPriority: 1", "suspend: {}"},
	} {
		status := newDriver(t, fields[0]+"\nentrypoint: main\ntemplates:\n- {name: main, "+fields[1]+"}").runUntil(0).wf.Status
		if status.Phase != api.Error || status.Message != "the reference engine does not implement "+want || len(status.Nodes) > 0 {
			t.Errorf("%s: ended %s: %s", want, status.Phase, status.Message)
		}
	}
}

func TestStrayMetadataHasNoEffect(t *testing.T) {
	d := newDriver(t, "entrypoint: main\npodMetadata: {name: p}\nworkflowMetadata: {generateName: g-}\ntemplates:\n"+
		`- {name: main, metadata: {namespace: elsewhere, labels: {a: b}}, container: {image: i, command: ["0"]}}`).runUntil(5)
	if len(d.created) != 1 || d.wf.Status.Phase != api.Succeeded {
		t.Fatalf("ended %s: %s", d.wf.Status.Phase, d.wf.Status.Message)
	}
	if pod := d.created[0]; pod.Namespace != "ns" || pod.Name != "wf" || pod.Labels["a"] != "b" {
		t.Errorf("the pod is %s/%s, with %v", pod.Namespace, pod.Name, pod.Labels)
	}
	for _, path := range []string{"templates.main.metadata.namespace", "spec.podMetadata.name", "spec.workflowMetadata.generateName"} {
		if !slices.ContainsFunc(d.decisions, func(d decision.Decision) bool { return strings.HasPrefix(d.Text, path+" has no effect") }) {
			t.Errorf("no note is about %s", path)
		}
	}
}
