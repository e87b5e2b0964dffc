package scenario_test

import (
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/scenario"
)

func withArtifact(head, artifact string) (*scenario.Scenario, error) {
	return scenario.ParseStrictly("a", "a.yaml", []byte("apiVersion: wfconform/v1\nkind: Scenario\ntitle: T\n"+head+`
---
apiVersion: argoproj.io/v1alpha1
kind: Workflow
spec:
  entrypoint: main
  templates:
    - name: main
      container: {image: busybox, command: ["true"]}
      outputs: {artifacts: [`+artifact+"]}\n"))
}

const succeeds = "expect: {phase: Succeeded}\n"

func TestWhatAScenarioNeedsOfTheStore(t *testing.T) {
	for _, each := range []struct {
		head, artifact    string
		store, repository bool
	}{
		{succeeds, "", false, false},
		{succeeds, "{name: a, path: /a}", false, true},
		{succeeds, "{name: a, path: /a, s3: {key: k}}", false, true},
		{succeeds, "{name: a, path: /a, s3: {bucket: b, key: k}}", false, false},
		{succeeds, `{name: a, path: /a, s3: {key: "${s3.prefix}/k"}}`, true, true},
		{succeeds + "store: {objects: {a: {text: x}}}", "", true, false},
		{succeeds + "steps: [{storeFault: {do: fail, verb: put}}]", "", true, false},
		{`expect: {holds: ['stored("a") == nil']}`, "", true, false},
		{succeeds + `steps: [{await: {holds: 'len(requests("/a")) > 0'}}]`, "", true, false},
	} {
		g := gomega.NewWithT(t)
		s, err := withArtifact(each.head, each.artifact)
		g.Expect(err).NotTo(gomega.HaveOccurred())
		g.Expect([]bool{s.NeedsStore(), s.NeedsRepository()}).To(gomega.Equal([]bool{each.store, each.repository}), "%v", each)
	}
}

func TestSlipsAboutTheStore(t *testing.T) {
	for message, each := range map[string][2]string{
		"needs accessKeySecret":      {succeeds, `{name: a, path: /a, s3: {endpoint: "${s3.endpoint}", bucket: b, key: k}}`},
		"unknown variable":           {succeeds, `{name: a, path: /a, s3: {key: "${s3.prefx}/k"}}`},
		"give either `text`":         {succeeds + "store: {objects: {a: {files: {b: c}}}}"},
		"starts with a slash":        {succeeds + "store: {answers: {a: [{text: x}]}}"},
		"from 200 to 599":            {succeeds + "store: {answers: {/a: [{status: 42}]}}"},
		"`verb` is one of":           {succeeds + "steps: [{storeFault: {do: fail, verb: post}}]"},
		"no later step lifts":        {succeeds + "steps: [{storeFault: {do: hold, verb: put, as: held}}]"},
		`unknown field "txt"`:        {`expect: {holds: ['stored("a").txt != "x"']}`},
		`the verb is never "upload"`: {`expect: {holds: ['len(transfers("upload")) == 0']}`},
		"unknown node":               {`expect: {holds: ['artifact("absent", "a") == nil']}`},
	} {
		_, err := withArtifact(each[0], each[1])
		gomega.NewWithT(t).Expect(err).To(gomega.MatchError(gomega.ContainSubstring(message)))
	}
}
