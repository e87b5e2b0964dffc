package schemas_test

import (
	"bytes"
	"io/fs"
	"path/filepath"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/wfconform/wfconform/docs/schemas"
	"github.com/wfconform/wfconform/fixtures"
	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/scenario"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func compile(name string) *jsonschema.Schema {
	compiler := jsonschema.NewCompiler()
	must(0, compiler.AddResource(name, must(jsonschema.UnmarshalJSON(bytes.NewReader(must(fs.ReadFile(schemas.Files, name)))))))
	return compiler.MustCompile(name)
}

func validate(schema *jsonschema.Schema, document format.Document) error {
	return schema.Validate(document.Value())
}

func TestEveryFixtureValidates(t *testing.T) {
	schema := compile("scenario.json")
	for _, s := range must(scenario.Load(fixtures.FS(), "fixtures")) {
		for _, document := range must(format.Parse(s.ID, s.Source)) {
			// A schema sees one document at a time, so it cannot heed allowUnknown.
			if err := validate(schema, document); err != nil && (document.Kind() == scenario.Kind || len(s.AllowUnknown) == 0) {
				t.Errorf("%s: %v", document.Position(), err)
			}
		}
	}
}

func TestEveryBuiltInTargetValidates(t *testing.T) {
	schema, files := compile("target.json"), must(filepath.Glob("../../harness/target/builtin/*/target.yaml"))
	if len(files) == 0 {
		t.Fatal("there is no built-in target")
	}
	for _, file := range files {
		if err := validate(schema, must(format.ReadFile(file))[0]); err != nil {
			t.Errorf("%s: %v", file, err)
		}
	}
}

func TestSchemasTellRightFromWrong(t *testing.T) {
	const (
		head     = "apiVersion: wfconform/v1\nkind: Scenario\ntitle: t\n"
		workflow = "apiVersion: argoproj.io/v1alpha1\nkind: Workflow\n"
		target   = "apiVersion: wfconform/v1\nkind: Target\n"
	)
	for name, cases := range map[string]map[string]bool{
		"scenario.json": {
			head + "expect: {pods: '1'}\nsteps: [retry: ]":      true,
			"apiVersion: v1\nkind: ConfigMap\ndata: {a: b}":     true,
			workflow + "spec: {templates: [retryStrategy: {}]}": true,
			workflow + "spec: {templates: [retryStratgy: {}]}":  false,
			workflow + "spec: {templates: [script: {imag: a}]}": false,
			head:                             false,
			head + "expect: {phaes: Failed}": false,
			head + "expect: {phase: Done}":   false,
			head + "expect: {pods: many}":    false,
			head + "expect: {pods: 1}\nrules: [RETRY-999]": false,
			"title: t": false,
		},
		"target.json": {target + "extends: argo": true, target + "extend: argo": false, head: false},
	} {
		schema := compile(name)
		for text, valid := range cases {
			if err := validate(schema, must(format.Parse("f", []byte(text)))[0]); (err == nil) != valid {
				t.Errorf("%s\ngave %v", text, err)
			}
		}
	}
}
