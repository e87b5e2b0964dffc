package simulation

import (
	"testing"
	"time"

	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/play"
	"github.com/wfconform/wfconform/harness/scenario"
)

// small runs five pods, with an output, an expression, a loop, a condition and an exit handler.
const small = `
apiVersion: wfconform/v1
kind: Scenario
title: A small workflow
expect: {phase: Succeeded}
---
apiVersion: argoproj.io/v1alpha1
kind: Workflow
spec:
  entrypoint: main
  onExit: say
  arguments: {parameters: [{name: word, value: hello}]}
  templates:
    - name: main
      dag:
        tasks:
          - {name: a, template: say, arguments: {parameters: [{name: word, value: "{{workflow.parameters.word}}"}]}}
          - name: b
            depends: a
            template: inner
            when: "{{tasks.a.outputs.result}} == hello"
          - {name: c, depends: b.Succeeded, template: say, arguments: {parameters: [{name: word, value: "{{=upper(tasks.a.outputs.result)}}"}]}}
    - name: inner
      steps:
        - - {name: each, template: say, withItems: [x, z], arguments: {parameters: [{name: word, value: "{{item}}"}]}}
    - name: say
      inputs: {parameters: [{name: word, value: bye}]}
      container: {image: busybox, command: [sh, -c, "echo {{inputs.parameters.word}}"]}
`

// BenchmarkSmallWorkflow times what trying one generated workflow takes: first the whole, then each stage.
func BenchmarkSmallWorkflow(b *testing.B) {
	s, err := scenario.ParseStrictly("small", "small", []byte(small))
	if err != nil {
		b.Fatal(err)
	}
	script := play.Script{Scale: 1, Reaction: time.Second}
	h := Play(b.Context(), play.Script{Scenario: s, Manifests: s.Instantiate(scenario.Instance{Token: "x"}), Scale: 1, Reaction: time.Second})
	stages := []struct {
		name string
		do   func(*testing.B)
	}{
		{"compile", func(b *testing.B) {
			if s, err = scenario.Compile(s); err != nil {
				b.Fatal(err)
			}
		}},
		{"play", func(b *testing.B) {
			script.Scenario, script.Manifests = s, s.Instantiate(scenario.Instance{Token: "x"})
			h = Play(b.Context(), script)
		}},
		{"replay", func(b *testing.B) {
			if pods := len(replay.Final(h).Pods); pods != 5 {
				b.Fatalf("%d pods ran", pods)
			}
		}},
		{"judge", func(b *testing.B) {
			if verdict := judge.Judge(s, h, judge.Options{Strict: true}); verdict.Outcome != judge.Passed {
				b.Fatal(judge.Explain(s, h, verdict))
			}
		}},
	}
	b.Run("all", func(b *testing.B) {
		for b.Loop() {
			for _, stage := range stages {
				stage.do(b)
			}
		}
	})
	for _, stage := range stages {
		b.Run(stage.name, func(b *testing.B) {
			for b.Loop() {
				stage.do(b)
			}
		})
	}
}
