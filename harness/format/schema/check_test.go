package schema_test

import (
	"strings"
	"testing"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/format/schema"
)

func TestCheckManifest(t *testing.T) {
	const argo = "apiVersion: argoproj.io/v1alpha1\n"
	template := func(text string) string { return argo + "kind: Workflow\nspec:\n  templates:\n    - " + text }
	for text, want := range map[string]string{
		template("outputs: {artifacts: [{name: a, s3: {key: k}, archive: {none: {}}}]}"):                     "",
		template("metrics: {prometheus: [{name: m, histogram: {buckets: [1, 2.5]}}]}"):                       "",
		template("script: {source: x, resources: {limits: {cpu: 1}}, livenessProbe: {httpGet: {port: 80}}}"): "",
		template("{plugin: {any: [thing]}, inputs: null, parallelism: '2'}"):                                 "",
		template("steps: [[{withItems: [{a: b}, 1], inline: {steps: [[{name: a}]]}}]]"):                      "",
		argo + "kind: Workflow\nstatus: {of: any, release: []}":                                              "",
		argo + "kind: Sensor\nspec: {of: another project}":                                                   "",
		argo + "kind: WorkflowTaskSet":                                                                       "",

		template("retryStratgy: {}"):                              `f:5:7: unknown field "retryStratgy"; did you mean "retryStrategy"?`,
		template("sidecars: [{env: [{name: a, vaule: b}]}]"):      `f:5:35: unknown field "vaule"; did you mean "value"?`,
		template("backoff: {}"):                                   `f:5:7: unknown field "backoff"; does it belong under "retryStrategy"?`,
		template("steps: [{name: a}]"):                            "f:5:15: steps needs a list here",
		template("container: busybox"):                            "f:5:18: container needs a mapping of keys to values here",
		template("name: [a]"):                                     "f:5:13: name needs a single value here",
		argo + "kind: WorkflowTempate":                            `f:2:7: unknown kind "WorkflowTempate"; did you mean "WorkflowTemplate"?`,
		"apiVersion: argoproj.io/v1\nkind: Workflow":              "f:1:13: the apiVersion of a Workflow is argoproj.io/v1alpha1",
		"apiVersion: v1\nkind: ConfigMap\ndta: {}":                `f:3:1: unknown field "dta"; did you mean "data"?`,
		argo + "kind: CronWorkflow\nspec: {workflowSpec: {x: 1}}": `f:3:23: unknown field "x"`,
	} {
		documents, err := format.Parse("f", []byte(text))
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, misfit := range schema.CheckManifest(documents[0]) {
			got = append(got, misfit.Position.String()+": "+misfit.Message)
		}
		if strings.Join(got, "\n") != want {
			t.Errorf("%s\ngave %q, not %q", text, got, want)
		}
	}
}
