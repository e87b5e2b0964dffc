package record

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/scenario/timing"
	"github.com/wfconform/wfconform/harness/scenario/tree"
)

// draft is what a scenario is written from. The zero draft only waits for the workflows to end.
type draft struct {
	engine string
	// seen is how the first play ended, and seenAgain how a later one did if that was otherwise.
	seen, seenAgain *replay.State
	// unsteady leaves out all but the phases, since the rest differs from play to play.
	unsteady bool
}

// parse writes a draft's scenario, and reads it as any other file is read.
func (in *Input) parse(d draft) (*scenario.Scenario, error) {
	s := &scenario.Scenario{Title: "Say what should happen", Rules: []string{}, Upstream: []string{}, AllowUnknown: in.unknown}
	comments := scenario.Comments{
		"apiVersion": {Above: append([]string{"`expect` is what " + d.engine + " did. Correct it to what should happen."}, in.Changes...)},
		"rules":      {Beside: "`wfconform list rules WORD` finds them"},
		"upstream":   {Beside: "such as argoproj/argo-workflows#12636"},
		"steps":      {Above: []string{"It did not finish, and these steps wait for where it stood. If it should finish, delete them."}},
	}
	if d.seen == nil || in.options.Timeout > DefaultTimeout {
		s.Timeout = scenario.Duration(in.options.Timeout)
	}
	if s.Expect.Phase = history.Succeeded; d.seen != nil {
		s.Steps, s.Expect = d.steps(), d.expectations(comments)
		if in.reported != nil && summary(in.reported) != summary(d.seen.Workflow(history.MainWorkflow)) {
			comments["expect"] = format.Comment{Below: excerpt("The status that came with the workflow differs:", summary(in.reported))}
		}
	}
	head, err := scenario.Write(s, comments)
	if err != nil {
		return nil, err
	}
	return scenario.ParseStrictly("recorded", "the recorded scenario", append(head, in.encoded...))
}

func (d draft) workflows() []*replay.Workflow {
	return slices.DeleteFunc(slices.Clone(d.seen.Workflows), func(w *replay.Workflow) bool { return w.Alias() == "" })
}

// steps lead to where an unfinished workflow stood, as nothing else would wait for that.
func (d draft) steps() (steps []scenario.Step) {
	for _, workflow := range d.workflows() {
		if d.unsteady || workflow.Phase == "" || workflow.Phase.Final() {
			continue
		}
		var of scenario.Subject
		if workflow.Alias() != history.MainWorkflow {
			of.Workflow = workflow.Alias()
		}
		lines := tree.Of(workflow)
		for i, line := range lines {
			if isLeaf := i+1 == len(lines) || lines[i+1].Parent != line; isLeaf && !line.Again {
				steps = append(steps, scenario.Step{Await: &scenario.Await{Subject: of, Node: line.Address, Phase: history.Phase(line.Phases[0])}})
			}
		}
		steps = append(steps, scenario.Step{Await: &scenario.Await{Subject: of, Phase: workflow.Phase}})
	}
	if steps == nil {
		return nil
	}
	steps[len(steps)-1].Await.As = "stood"
	return append(steps, scenario.Step{Wait: &scenario.Wait{Until: &timing.Time{From: timing.Point{Name: "stood"}, Reactions: 3}}})
}

func (d draft) expectations(comments scenario.Comments) (all scenario.Expectations) {
	for _, workflow := range d.workflows() {
		if workflow.Alias() == history.MainWorkflow {
			all.Expected = d.expected(workflow, "expect", comments)
			continue
		} else if all.Workflows == nil {
			all.Workflows = map[string]scenario.Expected{}
		}
		all.Workflows[workflow.Alias()] = d.expected(workflow, "expect.workflows."+workflow.Alias(), comments)
	}
	return all
}

// expected is what a workflow did. It adds the comments for the place that it will have.
func (d draft) expected(workflow *replay.Workflow, place string, comments scenario.Comments) scenario.Expected {
	expected, nodes := scenario.Expected{Phase: cmp.Or(workflow.Phase, history.Succeeded)}, d.treeOf(workflow)
	var onPhase format.Comment
	if workflow.Message != "" {
		onPhase.Above = []string{"Its message was: " + workflow.Message}
	}
	switch {
	case workflow.Phase == "":
		onPhase.Above = []string{"The engine never gave it a phase."}
	case d.unsteady:
		onPhase.Below = excerpt("The tree cannot be relied on from play to play, so it is not expected. Once it was:", nodes.String())
	default:
		pods := slices.DeleteFunc(slices.Clone(d.seen.Pods), func(pod *replay.Pod) bool { return pod.Workflow != workflow.Name || pod.Auxiliary })
		expected.Tree, expected.Pods = &scenario.Tree{Tree: nodes}, new(len(pods))
	}
	if comments[place+".phase"] = onPhase; len(nodes) == 0 {
		comments[place+".tree"] = format.Comment{Beside: "no node"}
	}
	return expected
}

func summary(workflow *replay.Workflow) string {
	if workflow == nil {
		return ""
	}
	return "phase: " + string(workflow.Phase) + "\n" + tree.Of(workflow).String()
}

// excerpt is a heading, and the first lines of a text below it.
func excerpt(heading, text string) []string {
	const most = 40
	shown, all := []string{heading}, slices.Collect(strings.Lines(text))
	for _, line := range all[:min(len(all), most)] {
		shown = append(shown, "  "+strings.TrimSuffix(line, "\n"))
	}
	if len(all) > most {
		shown = append(shown, fmt.Sprintf("  and %d more lines", len(all)-most))
	}
	return shown
}
