package schema_test

import (
	"io/fs"
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/fixtures"
	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/format/schema"
)

func TestScalarsTakeTheirFieldsType(t *testing.T) {
	for text, want := range map[string]string{
		`{apiVersion: v1, kind: ConfigMap, data: {a: 1.10, b: no, c: 007}}`: `{"apiVersion": "v1", "kind": "ConfigMap", "data": {"a": "1.10", "b": "no", "c": "007"}}`,

		`{apiVersion: v1, kind: Pod, spec: {priority: "010", hostPID: "true", volumes: [secret: {defaultMode: 0644}]}}`: `{"apiVersion": "v1", "kind": "Pod",
			"spec": {"priority": 10, "hostPID": true, "volumes": [{"secret": {"defaultMode": 420}}]}}`,

		`{apiVersion: x/v1, kind: Other, metadata: {name: 1}, data: {a: 1, b: "1"}}`: `{"apiVersion": "x/v1", "kind": "Other", "metadata": {"name": "1"}, "data": {"a": 1, "b": "1"}}`,

		`{apiVersion: argoproj.io/v1alpha1, kind: Workflow, spec: {parallelism: many, priority: "1.5", suspend: "1"}}`: `{"apiVersion": "argoproj.io/v1alpha1",
			"kind": "Workflow", "spec": {"parallelism": "many", "priority": "1.5", "suspend": "1"}}`,

		`{apiVersion: v1, kind: A, metadata: {finalizers: [mine]}}`:           `{"apiVersion": "v1", "kind": "A", "metadata": {"finalizers": ["mine"]}}`,
		`{apiVersion: v1, kind: A, metadata: {finalizers: [theirs], uid: u}}`: `{"apiVersion": "v1", "kind": "A", "metadata": {}}`,
	} {
		g := gomega.NewWithT(t)
		documents, err := format.Parse("f", []byte(text))
		g.Expect(err).NotTo(gomega.HaveOccurred())
		object, err := schema.ReadManifest(documents[0])
		g.Expect(err).NotTo(gomega.HaveOccurred())
		g.Expect(object.MarshalJSON()).To(gomega.MatchJSON(want))
	}
}

// An engine must get what the fixture says, and a person must be able to give the fixture to kubectl.
func TestBuiltInManifestsNeedNoConversion(t *testing.T) {
	g := gomega.NewWithT(t)
	names, err := fs.Glob(fixtures.FS(), "*/*.yaml")
	g.Expect(names, err).NotTo(gomega.BeEmpty())
	for _, name := range names {
		data, _ := fs.ReadFile(fixtures.FS(), name)
		documents, err := format.Parse(name, data)
		g.Expect(err).NotTo(gomega.HaveOccurred())
		for _, document := range documents {
			g.Expect(schema.Manifest(document.APIVersion(), document.Kind()).Value(document)).To(gomega.BeComparableTo(document.Value()), name)
		}
	}
}
