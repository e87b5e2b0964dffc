package simulation

import (
	"strings"
	"testing"

	"github.com/wfconform/wfconform/harness/judge"
)

func TestAWorkflowThatOutgrowsTheWorldIsInconclusive(t *testing.T) {
	s := script(t, `{apiVersion: wfconform/v1, kind: Scenario, title: t, expect: {phase: Succeeded}}
---
apiVersion: argoproj.io/v1alpha1
kind: Workflow
spec:
  entrypoint: many
  templates:
    - {name: many, steps: [[{name: a, template: one, withSequence: {count: "2001"}}]]}
    - {name: one, container: {image: busybox, command: ["true"]}}`)
	verdict := judge.Judge(s.Scenario, Play(t.Context(), s), judge.Options{})
	if verdict.Outcome != judge.Inconclusive || !strings.Contains(verdict.Reason, "2000 pods. Remedy: use --cluster embedded") {
		t.Errorf("%s: %s", verdict.Outcome, verdict.Reason)
	}
}
