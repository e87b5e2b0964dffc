package simulated

import (
	"fmt"
	"strings"
	"testing"

	"github.com/wfconform/wfconform/engine/core"
	"github.com/wfconform/wfconform/engine/world"
	"github.com/wfconform/wfconform/harness/judge"
)

func TestVerdicts(t *testing.T) {
	const text = `{apiVersion: wfconform/v1, kind: Scenario, title: t, expect: {phase: Failed}, %s}
---
{apiVersion: argoproj.io/v1alpha1, kind: Workflow, spec: {entrypoint: t, templates: [{name: t, container: {image: busybox, command: [sh, -c, %q]}, %s}]}}`
	const held = "until [ -s /tmp/finish ]; do sleep 0.1; done; exit $(cat /tmp/finish)"
	idle := func(in core.Input) (core.Result, error) { return core.Result{Workflow: in.Workflow}, nil }
	broken := func(core.Input) (core.Result, error) { panic("oops") }
	for name, c := range map[string]struct {
		scenario, script, template string
		engine                     reconciler
		outcome                    judge.Outcome
		why                        string
	}{
		"held step":     {"steps: [finish: {node: $wf, exit: 1}]", held, "", core.Reconcile, judge.Passed, ""},
		"wrong phase":   {"steps: [finish: {node: $wf, exit: 0}]", held, "", core.Reconcile, judge.Failed, "Succeeded"},
		"stub":          {"stubs: [{node: t, exit: 1}]", "true", "", core.Reconcile, judge.Passed, ""},
		"refusal":       {"steps: [await: {phase: Running}, retry: {}]", held, "", core.Reconcile, judge.Failed, "Cannot retry"},
		"assumption":    {"", "curl x; exit 1", "", core.Reconcile, judge.Inconclusive, "`curl` succeeds"},
		"endless retry": {"", "exit 1", "retryStrategy: {}", core.Reconcile, judge.Failed, "200 attempts"},
		"hang":          {"", "exit 1", "", idle, judge.Failed, "hangs"},
		"panic":         {"", "exit 1", "", broken, judge.Failed, "oops"},
	} {
		t.Run(name, func(t *testing.T) {
			s := script(t, fmt.Sprintf(text, c.scenario, c.script, c.template))
			verdict := judge.Judge(s.Scenario, play(t.Context(), s, world.Options{Reconcile: c.engine}, undisturbed), judge.Options{Strict: true})
			if verdict.Outcome != c.outcome || !strings.Contains(fmt.Sprint(verdict), c.why) {
				t.Errorf("%+v, want %s because of %q", verdict, c.outcome, c.why)
			}
		})
	}
}

func TestAnotherKindIsLacking(t *testing.T) {
	s := script(t, `{apiVersion: wfconform/v1, kind: Scenario, title: t, expect: {phase: Failed}}
---
{apiVersion: argoproj.io/v1alpha1, kind: Workflow}
---
{apiVersion: v1, kind: ResourceQuota, metadata: {name: q}}`)
	if lacks, err := (Venue{}).Lacks(t.Context(), s.Scenario); lacks != "the kind ResourceQuota" || err != nil {
		t.Errorf("lacks %q, %v", lacks, err)
	}
}
