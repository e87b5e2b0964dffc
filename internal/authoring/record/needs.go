package record

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/engine/world"
	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/format/schema"
	"github.com/wfconform/wfconform/harness/history/replay"
)

// need is a stub without which the scenario would expect what a stand-in happens to do.
type need struct{ setting, why string }

func (in *Input) lack(setting, format string, args ...any) {
	if !slices.ContainsFunc(in.needs, func(n need) bool { return n.setting == setting }) {
		in.needs = append(in.needs, need{setting, fmt.Sprintf(format, args...)})
	}
}

// checkStubs reports those that are of no use, or else those that are missing.
func (in *Input) checkStubs() error {
	for _, stub := range in.options.Stubs {
		if stub.Times != 0 {
			return fmt.Errorf("the stub for %s: a stand-in cannot count pods, as `times` does; name an attempt, such as %s(0)", stub.Node, stub.Node)
		}
		if !in.taken[stub.Node] {
			return fmt.Errorf("the stub for %s matches nothing: no step, task, hook or template that runs a container is named %q", stub.Node, lastName(stub.Node))
		}
	}
	if in.needs == nil {
		return nil
	}
	lines, flags := []string{"nothing is recorded, since the result would rest on a guess:"}, []string{}
	for _, n := range in.needs {
		lines, flags = append(lines, "  "+format.OneLine(n.why)), append(flags, "--stub", n.setting)
	}
	return errors.New(strings.Join(append(lines, "Say what those steps do: add "+format.ShellLine(flags)), "\n"))
}

// checkData reports the ConfigMaps and Secrets that the workflows cannot do without, and that the input lacks.
func (in *Input) checkData() error {
	missing := map[string]bool{}
	in.graph.eachReached(func(object node, s schema.Schema) {
		if len(s.Fields()) == 1 { // The cache of memoize, which the engine makes.
			return
		}
		for key, kind := range map[string]string{
			"configMapKeyRef": "ConfigMap", "configMapRef": "ConfigMap", "configMap": "ConfigMap", "secretKeyRef": "Secret", "secretRef": "Secret", "secret": "Secret",
		} {
			name := object.At(key, "name").String() + object.At(key, "secretName").String()
			dispensable := isTrue(object.At(key, "optional")) || object.Has("default")
			if name != "" && !strings.Contains(name, "{{") && !dispensable && !in.has(kind, name) {
				missing[kind+" "+name] = true
			}
		}
	})
	return in.lacking(slices.Sorted(maps.Keys(missing)))
}

func (in *Input) has(kind, name string) bool {
	return slices.ContainsFunc(in.manifests, func(m node) bool { return m.Kind() == kind && nameOf(m) == name })
}

func (in *Input) lacking(objects []string) error {
	var failures []error
	for _, object := range objects {
		if !in.options.AsIs {
			failures = append(failures, fmt.Errorf("the input lacks the %s: name its file too, or give --as-is if it is meant to be missing", object))
		}
	}
	return errors.Join(failures...)
}

// checkPrograms refuses a play in which a script that was moved to busybox missed a program.
func (in *Input) checkPrograms(d draft) error {
	for _, workflow := range d.workflows() {
		for _, key := range slices.Sorted(maps.Keys(workflow.Nodes)) {
			n := workflow.Nodes[key]
			if name := n.TemplateName; in.moved[name] && notFound(n) {
				in.lack(name+".exit=0", "%s exited with 127, so its script needs a program that busybox lacks", workflow.Path(n.Name))
			}
		}
	}
	return in.checkStubs()
}

func notFound(n *replay.Node) bool {
	return n.Type == replay.TypePod && n.Outputs.ExitCode != nil && *n.Outputs.ExitCode == "127"
}

// checkEngine refuses a play in which the engine only said that it lacks a feature.
func (d draft) checkEngine() error {
	for _, workflow := range d.workflows() {
		messages := []string{workflow.Message}
		for _, key := range slices.Sorted(maps.Keys(workflow.Nodes)) {
			messages = append(messages, workflow.Nodes[key].Message)
		}
		if i := slices.IndexFunc(messages, world.SaysUnsupported); i >= 0 {
			return fmt.Errorf("nothing is recorded: %s\nTake that out of the workflow, or record on an engine that has it, with --target", messages[i])
		}
	}
	return nil
}
