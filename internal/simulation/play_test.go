package simulation

import (
	"fmt"
	"strings"
	"testing"

	"github.com/wfconform/wfconform/engine/world"
	"github.com/wfconform/wfconform/harness/judge"
)

func TestVerdicts(t *testing.T) {
	const text = `{apiVersion: wfconform/v1, kind: Scenario, title: t, expect: {phase: Failed}, %s}
---
{apiVersion: argoproj.io/v1alpha1, kind: Workflow, spec: {entrypoint: t, templates: [{name: t, container: {image: busybox, command: [sh, -c, %q]}, %s}]}}`
	const held = "until [ -s /tmp/finish ]; do sleep 0.1; done; exit $(cat /tmp/finish)"
	sound := world.Reconcile
	idle := func(in world.Input) (world.Result, error) { return world.Result{Workflow: in.Workflow}, nil }
	broken := func(world.Input) (world.Result, error) { panic("oops") }
	for name, c := range map[string]struct {
		scenario, script, template string
		engine                     world.Engine
		outcome                    judge.Outcome
		why                        string
	}{
		"held step":     {"steps: [finish: {node: $wf, exit: 1}]", held, "", sound, judge.Passed, ""},
		"wrong phase":   {"steps: [finish: {node: $wf, exit: 0}]", held, "", sound, judge.Failed, "Succeeded"},
		"stub":          {"stubs: [{node: t, exit: 1}]", "true", "", sound, judge.Passed, ""},
		"refusal":       {"steps: [await: {phase: Running}, retry: {}]", held, "", sound, judge.Failed, "Cannot retry"},
		"assumption":    {"", "curl x; exit 1", "", sound, judge.Inconclusive, "`curl` succeeds"},
		"bashism":       {"", "echo {1..3}; exit 1", "", sound, judge.Inconclusive, "brace expansion"},
		"endless retry": {"", "exit 1", "retryStrategy: {}", sound, judge.Inconclusive, "200 attempts"},
		"hang":          {"", "exit 1", "", idle, judge.Failed, "hangs"},
		"panic":         {"", "exit 1", "", broken, judge.Failed, "oops"},
	} {
		t.Run(name, func(t *testing.T) {
			s := script(t, fmt.Sprintf(text, c.scenario, c.script, c.template))
			verdict := judge.Judge(s.Scenario, playOn(t.Context(), s, world.Options{Engine: c.engine}, func(*world.World) {}), judge.Options{Strict: true})
			if verdict.Outcome != c.outcome || !strings.Contains(fmt.Sprint(verdict), c.why) {
				t.Errorf("%+v, want %s because of %q", verdict, c.outcome, c.why)
			}
		})
	}
}

func TestAnOutputThatAStubLeavesOutSpoilsThePlay(t *testing.T) {
	s := script(t, `{apiVersion: wfconform/v1, kind: Scenario, title: t, stubs: [{node: a, exit: 0}], expect: {phase: Succeeded}}
---
{apiVersion: argoproj.io/v1alpha1, kind: Workflow, spec: {entrypoint: main, templates: [
  {name: main, steps: [[{name: a, template: t}], [{name: b, template: t, when: "{{steps.a.outputs.parameters.p}} == 1"}]]},
  {name: t, container: {image: busybox, command: ["true"]}, outputs: {parameters: [{name: p, valueFrom: {path: /p, default: "1"}}]}}]}}`)
	if verdict := judge.Judge(s.Scenario, Play(t.Context(), s), judge.Options{}); verdict.Outcome != judge.Inconclusive || !strings.Contains(verdict.Reason, "has its default") {
		t.Errorf("%+v", verdict)
	}
}

func TestAnotherKindIsLacking(t *testing.T) {
	s := script(t, `{apiVersion: wfconform/v1, kind: Scenario, title: t, expect: {phase: Failed}}
---
{apiVersion: argoproj.io/v1alpha1, kind: Workflow}
---
{apiVersion: v1, kind: LimitRange, metadata: {name: q}}`)
	if lacks, err := (Cluster{}).Lacks(t.Context(), s.Scenario); lacks != "the kind LimitRange" || err != nil {
		t.Errorf("lacks %q, %v", lacks, err)
	}
}
