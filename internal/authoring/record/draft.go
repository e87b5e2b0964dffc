package record

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/scenario"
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

func (in *Input) parse(d draft) (*scenario.Scenario, error) {
	return scenario.ParseStrictly("recorded", "the recorded scenario", []byte(in.write(d)))
}

func (in *Input) write(d draft) string {
	var page strings.Builder
	page.WriteString(comment(fmt.Sprintf("`expect` is what %s did. Correct it to what should happen.", d.engine)))
	for _, change := range in.Changes {
		page.WriteString(comment(change))
	}
	fmt.Fprintf(&page, "apiVersion: %s\nkind: %s\ntitle: Say what should happen\n", scenario.APIVersion, scenario.Kind)
	page.WriteString("rules: [] # `wfconform list rules WORD` finds them\nupstream: [] # such as argoproj/argo-workflows#12636\n")
	if len(in.unknown) > 0 {
		fmt.Fprintf(&page, "allowUnknown: [%s]\n", strings.Join(quoteEach(in.unknown), ", "))
	}
	if d.seen == nil || in.options.Timeout > DefaultTimeout {
		fmt.Fprintf(&page, "timeout: %s\n", in.options.Timeout)
	}
	if d.seen == nil {
		return page.String() + "expect: {phase: Succeeded}\n" + in.encoded
	}
	page.WriteString(d.steps() + "expect:\n" + indent(d.expectations(), "  "))
	if in.reported != nil && summary(in.reported) != summary(d.seen.Workflow(history.MainWorkflow)) {
		page.WriteString(comment("The status that came with the workflow differs:") + indent(excerpt(summary(in.reported)), "#   "))
	}
	return page.String() + in.encoded
}

// unfinished lists the workflows that the engine began and did not end.
func (d draft) unfinished() []*replay.Workflow {
	return slices.DeleteFunc(d.workflows(), func(w *replay.Workflow) bool { return w.Phase == "" || w.Phase.Final() })
}

func (d draft) workflows() []*replay.Workflow {
	return slices.DeleteFunc(slices.Clone(d.seen.Workflows), func(w *replay.Workflow) bool { return w.Alias() == "" })
}

// steps lead to where an unfinished workflow stood, as nothing else would wait for that.
func (d draft) steps() string {
	if d.unsteady || len(d.unfinished()) == 0 {
		return ""
	}
	var awaits []string
	for _, workflow := range d.unfinished() {
		of := ""
		if workflow.Alias() != history.MainWorkflow {
			of = "workflow: " + quote(workflow.Alias()) + ", "
		}
		lines := tree.Of(workflow)
		for i, line := range lines {
			if isLeaf := i+1 == len(lines) || lines[i+1].Parent != line; isLeaf && !line.Again {
				awaits = append(awaits, fmt.Sprintf("%snode: %s, phase: %s", of, quote(line.Address), line.Phases[0]))
			}
		}
		awaits = append(awaits, of+"phase: "+string(workflow.Phase))
	}
	return comment("It did not finish, and these steps wait for where it stood. If it should finish, delete them.") +
		"steps:\n  - await: {" + strings.Join(awaits, "}\n  - await: {") + ", as: stood}\n  - wait: {until: stood + 3*reaction}\n"
}

func (d draft) expectations() string {
	main, others := "", ""
	for _, workflow := range d.workflows() {
		if workflow.Alias() == history.MainWorkflow {
			main = d.expectationsOf(workflow)
		} else {
			others += quote(workflow.Alias()) + ":\n" + indent(d.expectationsOf(workflow), "  ")
		}
	}
	if others == "" {
		return main
	}
	return main + "workflows:\n" + indent(others, "  ")
}

func (d draft) expectationsOf(workflow *replay.Workflow) string {
	if workflow.Phase == "" {
		return comment("The engine never gave it a phase.") + "phase: Succeeded\n"
	}
	written := "phase: " + string(workflow.Phase) + "\n"
	if workflow.Message != "" {
		written = comment("Its message was: "+workflow.Message) + written
	}
	nodes := d.treeOf(workflow).String()
	switch {
	case d.unsteady:
		return written + comment("The tree cannot be relied on from play to play, so it is not expected. Once it was:") + indent(excerpt(nodes), "#   ")
	case nodes == "":
		written += "tree: '' # no node\n"
	default:
		written += "tree: |\n" + indent(nodes, "  ")
	}
	pods := slices.DeleteFunc(slices.Clone(d.seen.Pods), func(pod *replay.Pod) bool { return pod.Workflow != workflow.Name })
	return written + fmt.Sprintf("pods: %d\n", len(pods))
}

func summary(workflow *replay.Workflow) string {
	if workflow == nil {
		return ""
	}
	return "phase: " + string(workflow.Phase) + "\n" + tree.Of(workflow).String()
}

func excerpt(lines string) string {
	const most = 40
	var shown strings.Builder
	all := slices.Collect(strings.Lines(lines))
	for _, line := range all[:min(len(all), most)] {
		shown.WriteString(oneLine(strings.TrimSuffix(line, "\n")) + "\n")
	}
	if len(all) > most {
		fmt.Fprintf(&shown, "and %d more lines\n", len(all)-most)
	}
	return shown.String()
}

func indent(lines, prefix string) string {
	var indented strings.Builder
	for line := range strings.Lines(lines) {
		indented.WriteString(prefix + line)
	}
	return indented.String()
}

func comment(sentence string) string { return "# " + oneLine(sentence) + "\n" }

// oneLine keeps the input's text, or an engine's, from ending a comment. YAML breaks lines at more than \n, and refuses some characters.
func oneLine(sentence string) string {
	return strings.Map(func(char rune) rune {
		if !unicode.IsPrint(char) {
			return ' '
		}
		return char
	}, sentence)
}

func quote(word string) string {
	if text(word).Style == 0 {
		return word
	}
	return strconv.Quote(word)
}

func quoteEach(all []string) []string {
	quoted := make([]string, len(all))
	for i, word := range all {
		quoted[i] = quote(word)
	}
	return quoted
}
