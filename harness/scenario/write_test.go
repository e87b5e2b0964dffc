package scenario_test

import (
	"reflect"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/wfconform/wfconform/fixtures"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/scenario/claim"
	"github.com/wfconform/wfconform/harness/scenario/timing"
	"github.com/wfconform/wfconform/harness/scenario/tree"
)

func TestEveryBuiltInScenarioSurvivesBeingWritten(t *testing.T) {
	scenarios, err := scenario.Load(fixtures.FS(), "fixtures")
	gomega.NewWithT(t).Expect(scenarios, err).NotTo(gomega.BeEmpty())
	same := cmp.Options{
		cmp.Exporter(func(reflect.Type) bool { return true }),
		cmpopts.IgnoreFields(scenario.Scenario{}, "Source"), cmpopts.IgnoreFields(tree.Line{}, "indent"),
		cmp.Transformer("text", claim.Claim.String),
	}
	for _, s := range scenarios {
		again, err := scenario.Compile(s)
		if err != nil {
			t.Errorf("%s: %v", s.ID, err)
		} else if difference := cmp.Diff(s, again, same); difference != "" {
			t.Errorf("%s changed:\n%s", s.ID, difference)
		} else if text, err := scenario.Write(again, nil); err != nil || string(text) != string(again.Source) {
			t.Errorf("%s is written differently the second time (%v):\n%s", s.ID, err, cmp.Diff(string(again.Source), string(text)))
		}
	}
}

func TestAScenarioBuiltInGoIsWrittenTidily(t *testing.T) {
	g, started := gomega.NewWithT(t), timing.Point{Name: "started", Of: "$wf"}
	holds, err := claim.New(`pod("$wf").spec.restartPolicy == "Never" && workflow.status.progress == "1/1" && true`)
	g.Expect(err).NotTo(gomega.HaveOccurred())
	s := &scenario.Scenario{
		ID: "built", Title: "no", Rules: []string{"RETRY-01"}, Timeout: scenario.Duration(90 * time.Second),
		Steps: []scenario.Step{
			{Await: &scenario.Await{Subject: scenario.Subject{As: "ran"}, Phase: history.Running}},
			{Wait: &scenario.Wait{Until: &timing.Time{From: timing.Point{Name: "ran"}, Offset: 1500 * time.Millisecond, Reactions: 2}}},
			{Stop: &scenario.UserAction{}},
		},
		Expect: scenario.Expectations{Expected: scenario.Expected{
			Phase: history.Failed, Pods: new(0), Holds: []claim.Claim{holds},
			Tree:   &scenario.Tree{Tree: tree.Tree{{Address: "$wf", Type: "Pod", Phases: []string{"Failed", "Error"}}}},
			Order:  []timing.Order{{started, {Name: "completed"}}},
			Timing: []timing.Bound{{Subject: started, NotAfter: true, Limit: timing.Time{From: timing.Point{Name: "ran"}, Offset: -time.Second}}},
		}},
		Manifests: []scenario.Manifest{{Unstructured: &unstructured.Unstructured{Object: map[string]any{
			"apiVersion": "argoproj.io/v1alpha1", "kind": "Workflow", "spec": map[string]any{"entrypoint": "main", "templates": []any{
				map[string]any{"name": "main", "container": map[string]any{"image": "busybox", "command": []any{"sleep", "9"}}},
			}},
		}}}},
	}
	text, err := scenario.Write(s, scenario.Comments{
		"apiVersion": {Above: []string{"One\nline."}}, "rules": {Beside: "Why."}, "expect.phase": {Below: []string{"Seen once."}}, "absent.key": {Beside: "Nowhere."},
	})
	g.Expect(string(text), err).To(gomega.BeComparableTo(`# One line.
apiVersion: wfconform/v1
kind: Scenario
title: 'no'
rules: # Why.
  - RETRY-01
timeout: 1m30s
steps:
  - await: {phase: Running, as: ran}
  - wait: {until: ran + 1.5s + 2*reaction}
  - stop: {}
expect:
  phase: Failed
  # Seen once.

  tree: |
    $wf  Pod  Failed|Error
  pods: 0
  holds:
    - pod("$wf").spec.restartPolicy == "Never" && workflow.status.progress == "1/1" && true
  order: [started($wf) < completed]
  timing: [started($wf) <= ran - 1s]
---
apiVersion: argoproj.io/v1alpha1
kind: Workflow
spec:
  entrypoint: main
  templates:
    - name: main
      container:
        image: busybox
        command: [sleep, '9']
`))
	g.Expect(scenario.Compile(s)).To(gomega.HaveField("Aliases()", []string{history.MainWorkflow}))

	s.Steps = s.Steps[1:]
	g.Expect(scenario.Compile(s)).Error().To(gomega.MatchError(gomega.ContainSubstring(`no earlier step marks "ran"`)))
}
