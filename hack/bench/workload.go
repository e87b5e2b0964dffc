//go:build linux

package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/wfconform/wfconform/harness/format/schema"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/scenario"
)

// workload is some scenarios. Every step in them runs `true`.
type workload []*scenario.Scenario

type (
	object = map[string]any
	list   = []any
)

func (b *bench) sized(n int) int { return max(n/b.shrink, 1) }

func oneScenario(expect scenario.Expectations, workflows ...scenario.Manifest) workload {
	return workload{{
		ID: "work", Title: "Work for the bench", Rules: []string{"STEPS-01"}, Timeout: scenario.Duration(30 * time.Minute),
		Expect: expect, Manifests: workflows,
	}}
}

func workflow(name string, groups ...any) scenario.Manifest {
	return workflowOf(name, object{"name": "main", "steps": groups})
}

func workflowOf(name string, main object) scenario.Manifest {
	return scenario.Manifest{Unstructured: &unstructured.Unstructured{Object: object{
		"apiVersion": schema.WorkflowAPI, "kind": history.KindWorkflow, "metadata": object{"name": name},
		"spec": object{"entrypoint": "main", "templates": list{
			main,
			object{"name": "work", "container": object{"image": scenario.Image, "command": list{"true"}}},
		}},
	}}}
}

func succeedsWith(pods int) scenario.Expectations {
	return scenario.Expectations{Expected: scenario.Expected{Phase: history.Succeeded, Pods: &pods}}
}

func loop(width int) list {
	return list{object{"name": "each", "template": "work", "withSequence": object{"count": strconv.Itoa(width)}}}
}

func chain(length int) workload {
	groups := make(list, length)
	for i := range groups {
		groups[i] = list{object{"name": fmt.Sprintf("step-%d", i), "template": "work"}}
	}
	return oneScenario(succeedsWith(length), workflow("chain", groups...))
}

// dag has tasks that each need a range of earlier ones.
func dag(size int, needs func(task int) (from, until int)) workload {
	tasks := make(list, size)
	for i := range tasks {
		names := list{}
		for from, until := needs(i); from < until; from++ {
			names = append(names, fmt.Sprintf("t%d", from))
		}
		tasks[i] = object{"name": fmt.Sprintf("t%d", i), "template": "work", "dependencies": names}
	}
	return oneScenario(succeedsWith(size), workflowOf("dag", object{"name": "main", "dag": object{"tasks": tasks}}))
}

func layers(size, width int) workload {
	return dag(size, func(task int) (int, int) { return max(task/width-1, 0) * width, task / width * width })
}

func allEarlier(size int) workload { return dag(size, func(task int) (int, int) { return 0, task }) }

func parallelWorkflows(count, width int) workload {
	expect, workflows := succeedsWith(width), []scenario.Manifest{workflow("first", loop(width))}
	expect.Workflows = map[string]scenario.Expected{}
	for i := 1; i < count; i++ {
		name := fmt.Sprintf("other-%d", i)
		expect.Workflows[name], workflows = expect.Expected, append(workflows, workflow(name, loop(width)))
	}
	return oneScenario(expect, workflows...)
}

// fanOut expects the whole tree, so that the judge has all of its work to do.
func fanOut(width int) workload {
	var tree strings.Builder
	tree.WriteString("$wf  Steps  Succeeded\n  [0]  StepGroup  Succeeded\n")
	for i := range width {
		fmt.Fprintf(&tree, "    each(%d:%d)  Pod  Succeeded  exit=0\n", i, i)
	}
	expect := succeedsWith(width)
	expect.Tree = &scenario.Tree{}
	_ = expect.Tree.UnmarshalText([]byte(tree.String())) // It returns no error.
	return oneScenario(expect, workflow("fan-out", loop(width)))
}

func manyScenarios(count int) workload { return slices.Repeat(fanOut(1), count) }
