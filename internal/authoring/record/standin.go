package record

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/wfconform/wfconform/engine/world"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/internal/simulation"
)

const (
	// serve stands in for a server: it runs until it is told to end.
	serve = "trap 'exit 0' TERM; while :; do sleep 1; done"
	// hog runs into hogLimit.
	hog      = "x=x; while :; do x=$x$x; done"
	hogLimit = "128Mi"
	// anyItem stands in an address for each item of a loop.
	anyItem = "(*)"
	// nodeVariable lets a stand-in tell which step or attempt it runs for.
	nodeVariable = "WFCONFORM_NODE"
)

// standIn is the script that takes the place of one container's command. A real cluster can run it, which it cannot a stub.
type standIn struct {
	*Input
	template, container node
	calls               []call
}

var brackets = regexp.MustCompile(`\([^()]*\)|\[\d+\]`)

// lastName is that of the step, task or template which an address ends in.
func lastName(address string) string {
	plain := brackets.ReplaceAllString(address, "")
	return plain[strings.LastIndexByte(plain, '.')+1:]
}

// addresses lists the nodes of the container that have stubs, the most specific first.
func (s standIn) addresses() []string {
	var addresses []string
	for _, stub := range s.options.Stubs {
		name, before := lastName(stub.Node), len(addresses)
		attempt, byTemplate := strings.CutPrefix(stub.Node, name)
		byTemplate = byTemplate && name == s.template.At("name").String()
		for _, c := range s.calls {
			switch {
			case byTemplate && c.loops && attempt != "":
				addresses = append(addresses, c.name+anyItem+attempt)
			case byTemplate:
				addresses = append(addresses, c.name+attempt)
			case c.name == name:
				addresses = append(addresses, stub.Node)
			}
		}
		s.taken[stub.Node] = s.taken[stub.Node] || len(addresses) > before
	}
	slices.SortFunc(addresses, func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	return slices.Compact(addresses)
}

// stubFor merges the stubs of a node, as a simulation does. What they leave open comes from the input's status.
func (s standIn) stubFor(address string) world.Stub {
	const workflow = "w"
	name, fromEntry := strings.CutPrefix(address, entryAddress)
	if !fromEntry {
		name = "." + address
	}
	template := s.template.At("name").String()
	stub := cmp.Or(simulation.NewStubs(s.options.Stubs).For(world.Node{Workflow: workflow, Name: workflow + name, Template: template, Attempt: true}), &world.Stub{})
	reported := s.reportedOutputs(template)
	if stub.Outputs == nil && reported.ExitCode != nil {
		stub.ExitCode, _ = strconv.Atoi(*reported.ExitCode) // Anything else is no failure.
	}
	stub.Result = cmp.Or(stub.Result, reported.Result)
	return *stub
}

// script is what runs for one address. It notes the outputs that a later step needs and that nothing supplies.
func (s standIn) script(address string) string {
	stub := s.stubFor(address)
	var commands []string
	if stub.Duration > 0 {
		commands = append(commands, "sleep "+strconv.FormatFloat(stub.Duration.Seconds(), 'f', -1, 64))
	}
	switch {
	case stub.OOM:
		s.container.Ensure("resources", mapping()).Ensure("limits", mapping()).Set("memory", text(hogLimit))
		s.container.At("resources", "requests").Remove("memory")
		return strings.Join(append(commands, hog), "; ")
	case isTrue(s.template.At("daemon")) && stub.Duration == 0 && stub.ExitCode == 0:
		return serve
	case s.container.At("name").String() == "main" || !s.template.Has("containerSet"):
		commands = append(commands, s.outputs(address, stub)...)
	}
	return strings.Join(append(commands, "exit "+strconv.Itoa(stub.ExitCode)), "; ")
}

func (s standIn) outputs(address string, stub world.Stub) []string {
	var commands []string
	reported := s.reportedOutputs(s.template.At("name").String())
	for _, parameter := range s.template.At("outputs", "parameters").Items() {
		file, name := parameter.At("valueFrom", "path").String(), parameter.At("name").String()
		if file == "" {
			continue
		}
		value, known := stub.Outputs[name]
		if saved := reported.Parameter(name); !known && saved != nil {
			value, known = *saved, true
		}
		if !known {
			value = name
			s.require(address, stub, world.Output{Parameter: name, GlobalName: parameter.At("globalName").String()})
		}
		commands = append(commands, "mkdir -p "+shellWord(path.Dir(file)),
			fmt.Sprintf("printf %%s %s > %s", shellWord(value), shellWord(file)))
	}
	if stub.Result == nil {
		s.require(address, stub, world.Output{})
		return commands
	}
	return append(commands, "printf %s "+shellWord(*stub.Result))
}

// require asks for the stub of an unknown output, if a template refers to it.
func (s standIn) require(address string, stub world.Stub, output world.Output) {
	if stub.ExitCode != 0 {
		return
	}
	for _, c := range s.graph.of[s.template] {
		readers := c.readers
		if output.GlobalName != "" {
			readers = s.manifests
		}
		if (c.name == lastName(address) || s.template.Has("containerSet")) && simulation.Specs(allText(readers...)).ReferTo(c.name, output) {
			what := cmp.Or(output.Parameter, "result")
			s.lack(lastName(address)+"."+simulation.StubField(output)+"=VALUE", "a later step uses the output %s of %s, and its stand-in has no value for it", what, c.name)
		}
	}
}

// assemble joins the scripts of all addresses. Nodes with no stub run the container's own command if keep is set.
func (s standIn) assemble(keep bool) string {
	addresses := s.addresses()
	var unstubbed []string
	for _, c := range s.calls {
		if !slices.Contains(addresses, c.name) {
			unstubbed = append(unstubbed, c.name)
		}
	}
	if !keep {
		addresses = append(addresses, unstubbed...)
	}
	if len(addresses) == 0 { // No workflow reaches the template.
		addresses = []string{entryAddress}
	}
	var scripts, arms []string
	for _, address := range addresses {
		scripts = append(scripts, s.script(address))
		arms = append(arms, patternOf(address)+") "+scripts[len(scripts)-1]+";;")
	}
	if keep = keep && unstubbed != nil; !keep && len(slices.Compact(scripts)) == 1 {
		return scripts[0]
	}
	source := mapping().Set("fieldRef", mapping().Set("fieldPath", text("metadata.annotations['"+replay.Prefix+"node-name']")))
	s.container.Ensure("env", words()).Append(mapping().Set("name", text(nodeVariable)).Set("valueFrom", source))
	script := fmt.Sprintf(`case "$%s" in %s esac`, nodeVariable, strings.Join(arms, " "))
	if keep {
		script += ownCommand
	}
	return script
}

// ownCommand ends a script that goes on to the command in its arguments.
const ownCommand = `; exec "$@"`

// patternOf matches the names of the nodes at an address, with their attempts and items.
func patternOf(address string) string {
	rest, fromEntry := strings.CutPrefix(address, entryAddress)
	if !fromEntry {
		rest = "." + address
	}
	if rest == "" {
		return "*"
	}
	if step, attempt, found := strings.Cut(rest, anyItem); found {
		return "*" + shellWord(step+"(") + "*" + shellWord(")"+attempt)
	}
	return "*" + shellWord(rest) + "|*" + shellWord(rest+"(") + "*"
}

// shellWord quotes for busybox. Its shell lacks some of the escapes that Quote would give a character that does not print.
func shellWord(word string) string {
	if quoted, err := syntax.Quote(word, syntax.LangPOSIX); err == nil {
		return quoted
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
