package core_test

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core"
)

func TestASpecThatCannotRunEndsWithoutNodes(t *testing.T) {
	main := func(template string) string { return "entrypoint: main\ntemplates:\n- {name: main, " + template + "}" }
	for want, spec := range map[string]string{
		"Failed invalid spec: spec.entrypoint is required": "{}",
		"Failed invalid spec: cannot decode spec":          "templates: 5",
		"Failed template name 'x' undefined":               main("steps: [[{name: a, template: x}]]"),
		"Failed 'a' is not unique":                         main("steps: [[{name: a, template: ok}], [{name: a, template: ok}]]"),
		"Failed failed to resolve {{inputs.parameters.x}}": main(`container: {image: "{{inputs.parameters.x}}"}`),
		"Failed failed to resolve {{steps.b.status}}":      main(`steps: [[{name: a, template: ok, when: "{{steps.b.status}}"}, {name: b, template: ok}]]`),
		"Failed inputs.parameters.x was not supplied":      main("suspend: {}, inputs: {parameters: [{name: x}]}"),
		"Failed dependency 'b' not defined":                main("dag: {tasks: [{name: a, template: ok, depends: b}]}"),
		"Failed dependency cycle detected":                 main("dag: {tasks: [{name: a, template: ok, depends: a}]}"),
		"Failed Expression required":                       main("steps: [[{name: a, template: ok, hooks: {h: {template: ok}}}]]"),
		"Failed only one of withItems":                     main(`steps: [[{name: a, template: ok, withItems: [1], withParam: "[]"}]]`),
		"Failed invalid duration":                          main(`container: {image: i}, timeout: "5"`),
		"Failed template reference x.z not found":          main("steps: [[{name: a, templateRef: {name: x, template: z}}]]"),
		"Error invalid label":                              "workflowMetadata: {labels: {a: b c}}\n" + main("suspend: {}"),
		`Error "x" not found`:                              "workflowTemplateRef: {name: x}",
		"Failed spec.artifactGC.strategy 'Always' is none": "artifactGC: {strategy: Always}\n" + main("suspend: {}"),
		"Error spec.templates[5].container.imagee":         main("container: {imagee: i}"),
		"Error spec.templates[5].inputs.artifacts[0].gcs":  main("suspend: {}, inputs: {artifacts: [{name: a, gcs: {key: k}}]}"),
		"Error spec.synchronization.mutexes[0].database":   "synchronization: {mutexes: [{name: m, database: true}]}\n" + main("suspend: {}"),
		"Error does not implement spec.archiveLog":         "archiveLog: true\n" + main("suspend: {}"),
		"Error implement spec.templates[5].archiveLoc":     main("container: {image: i}, archiveLocation: {s3: {useSDKCreds: true}}"),
		"Failed resourceClaims is only valid":              main("suspend: {}, resourceClaims: [{name: a}]"),
		"Failed unknown strategy 'Soon'":                   "podGC: {strategy: Soon}\n" + main("suspend: {}"),
		"Failed dependency 'z' not defined":                main("containerSet: {containers: [{name: a, image: i, dependencies: [z]}]}"),
	} {
		t.Run(want, func(t *testing.T) {
			wf := newDriver(t, spec).runUntil(0).wf
			phase, message, _ := strings.Cut(want, " ")
			if string(wf.Status.Phase) != phase || !strings.Contains(wf.Status.Message, message) {
				t.Errorf("ended %s: %s", wf.Status.Phase, wf.Status.Message)
			}
			if len(wf.Status.Nodes) > 0 || wf.Labels[api.LabelCompleted] != "true" {
				t.Errorf("nodes %v, labels %v", wf.Status.Nodes, wf.Labels)
			}
		})
	}
}

func TestEmptyFieldsAreNotRefused(t *testing.T) {
	d := newDriver(t, "entrypoint: main\narguments: {}\npodGC: {}\ntemplates:\n"+
		`- {name: main, daemon: false, inputs: {artifacts: []}, metadata: {}, container: {name: "", image: i, command: ["0"], resources: {}}}`)
	if status := d.runUntil(1).wf.Status; status.Phase != api.Succeeded {
		t.Errorf("ended %s: %s", status.Phase, status.Message)
	}
}

func TestAnUndecodableStatusEndsItsWorkflow(t *testing.T) {
	d := newDriver(t, "{}")
	if err := json.Unmarshal([]byte(`{"status": {"nodes": 5}}`), d.wf); err != nil {
		t.Fatal(err)
	}
	if status := d.runUntil(0).wf.Status; status.Phase != api.Error || !strings.Contains(status.Message, "cannot decode status") {
		t.Errorf("ended %s: %s", status.Phase, status.Message)
	}
}

func TestARefusedPodWaitsOrEndsItsNode(t *testing.T) {
	for permanent, want := range map[bool]api.Phase{false: api.Pending, true: api.Error} {
		d := newDriver(t, "entrypoint: ok\ntemplates:")
		d.refusals = map[string]core.Refusal{"wf": {Message: "refused", Permanent: permanent}}
		if node := d.runUntil(3).node("wf"); node.Phase != want || node.Message != "refused" {
			t.Errorf("permanent %t: %s: %s", permanent, node.Phase, node.Message)
		}
	}
}

var errUnreachable = errors.New("unreachable")

type unreachable struct{ core.Source }

func (unreachable) WorkflowTemplate(string, string) (*api.WorkflowTemplate, error) {
	return nil, errUnreachable
}

func TestAFailedReadDoesNotEndTheWorkflow(t *testing.T) {
	in := newDriver(t, "workflowTemplateRef: {name: x}").input()
	in.Source = unreachable{}
	if result, err := core.Reconcile(in); !errors.Is(err, errUnreachable) || result.Changed {
		t.Errorf("got %+v, %v", result, err)
	}
}
