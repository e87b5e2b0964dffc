//go:build linux

package main

import (
	"fmt"
	"slices"
	"strings"
)

// workload is the files of some scenarios. Every step in them runs `true`.
type workload []string

func (b *bench) sized(n int) int { return max(n/b.shrink, 1) }

func scenarioFile(expect string, workflows ...string) string {
	return "apiVersion: wfconform/v1\nkind: Scenario\ntitle: Work for the bench\nrules: [STEPS-01]\ntimeout: 30m\nexpect:\n" + expect + strings.Join(workflows, "")
}

func workflow(name, steps string) string {
	return fmt.Sprintf(`---
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata: {name: %s}
spec:
  entrypoint: main
  templates:
    - {name: main, steps: [%s]}
    - {name: work, container: {image: busybox, command: ["true"]}}
`, name, steps)
}

func succeedsWith(pods int) string { return fmt.Sprintf("  phase: Succeeded\n  pods: %d\n", pods) }

func loop(width int) string {
	return fmt.Sprintf(`[{name: each, template: work, withSequence: {count: "%d"}}]`, width)
}

func chain(length int) workload {
	groups := make([]string, length)
	for i := range groups {
		groups[i] = fmt.Sprintf("[{name: step-%d, template: work}]", i)
	}
	return workload{scenarioFile(succeedsWith(length), workflow("chain", strings.Join(groups, ", ")))}
}

func parallelWorkflows(count, width int) workload {
	workflows, others := []string{workflow("first", loop(width))}, []string{}
	for i := 1; i < count; i++ {
		name := fmt.Sprintf("other-%d", i)
		workflows, others = append(workflows, workflow(name, loop(width))), append(others, fmt.Sprintf("%s: {phase: Succeeded, pods: %d}", name, width))
	}
	return workload{scenarioFile(succeedsWith(width)+"  workflows: {"+strings.Join(others, ", ")+"}\n", workflows...)}
}

// fanOut expects the whole tree, so that the judge has all of its work to do.
func fanOut(width int) workload {
	var tree strings.Builder
	tree.WriteString("  tree: |\n    $wf  Steps  Succeeded\n      [0]  StepGroup  Succeeded\n")
	for i := range width {
		fmt.Fprintf(&tree, "        each(%d:%d)  Pod  Succeeded  exit=0\n", i, i)
	}
	return workload{scenarioFile(succeedsWith(width)+tree.String(), workflow("fan-out", loop(width)))}
}

func manyScenarios(count int) workload { return slices.Repeat(fanOut(1), count) }
