package check

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/internal/check/standin"
)

const (
	awaitFinish = `until [ -s /tmp/finish ]; do sleep 0.2; done; code=$(cat /tmp/finish)`
	runForEver  = `while :; do sleep 1; done`
	// soundFile is an output whose absence makes a step Error.
	soundFile = "/tmp/sound"
)

// script is that of one container. A node that the play did not have succeeds.
func (p *play) script(leaf *standin.Leaf, runs []*run, hasOutputs bool) string {
	plain := &run{node: ".other", leaf: leaf}
	plain.stub = p.stubFor(plain)
	otherwise, arms := p.commands(plain, hasOutputs), map[string]string{}
	for _, r := range runs {
		// A held pod that fails is followed by one that has the outputs.
		if commands := p.commands(r, hasOutputs); commands != otherwise && r.alias != earlierName {
			arms[r.pod] = commands
		}
	}
	return dispatch(arms, otherwise)
}

func (p *play) commands(r *run, hasOutputs bool) string {
	var writes []string
	write := func(file, value string) {
		writes = append(writes, fmt.Sprintf("mkdir -p %s; printf %%s %s > %s", path.Dir(file), quote(value), file))
	}
	if hasOutputs {
		for _, file := range r.stub.Files {
			write(file, "")
		}
		for _, name := range slices.Sorted(maps.Keys(r.stub.Outputs)) {
			write(r.leaf.Outputs[name], r.stub.Outputs[name])
		}
	}
	if r.stub.Result != nil {
		writes = append(writes, "printf '%s\\n' "+quote(*r.stub.Result))
	}
	if r.fate != errs && p.hasFate(errs) {
		writes = append(writes, "echo > "+soundFile)
	}
	var commands []string
	switch isHeld := slices.Contains(p.held, r.node); {
	case isHeld && p.hadFate(r.node, fails):
		commands = slices.Concat([]string{awaitFinish, `[ $code = 0 ] || exit $code`}, writes)
	case isHeld:
		commands = append(writes, awaitFinish, `exit $code`)
	case r.stub.Duration == 0, r.stub.Duration > podTime:
		commands = append(writes, runForEver)
	default:
		commands = append(writes, fmt.Sprint("sleep ", p.secondsOf(r)), fmt.Sprint("exit ", r.stub.ExitCode))
	}
	if r.stub.Stubborn {
		commands = slices.Insert(commands, 0, "trap '' TERM")
	} else if r.fate == overruns {
		// A real program takes a moment to end.
		commands = slices.Insert(commands, 0, "trap 'sleep 3; exit 143' TERM")
	}
	return strings.Join(commands, "; ")
}

// secondsOf is how long a pod runs that ends by itself.
func (p *play) secondsOf(r *run) int {
	const quick, visible, perDeath = 1, 3, 8
	dies := func(other *run) bool { return other.leaf != nil && other.leaf.Daemon && other.stub.Duration != 0 }
	if first := slices.IndexFunc(p.runs, dies); first >= 0 {
		// The daemon's first client outlasts all its attempts.
		later := p.runs[first:]
		if i := slices.IndexFunc(later, func(other *run) bool { return other.leaf != nil && !other.leaf.Daemon }); i >= 0 && later[i] == r {
			return perDeath * (len(later) - len(slices.DeleteFunc(slices.Clone(later), dies)))
		}
	}
	// An engine may not see a quick pod run, and so miss a hook.
	if p.bundle.Mentions("hooks") || r.leaf.Daemon {
		return visible
	}
	return quick
}

func (p *play) hadFate(node string, kind fateKind) bool {
	return slices.ContainsFunc(p.runs, func(r *run) bool { return r.node == node && r.fate == kind })
}

// dispatch picks the commands by the name of the pod's node.
func dispatch(arms map[string]string, otherwise string) string {
	if len(arms) == 0 {
		return otherwise
	}
	script := `case ".${NODE#"$WORKFLOW"}" in` + "\n"
	for _, node := range slices.Sorted(maps.Keys(arms)) {
		// Engines spell an item in different ways.
		pieces := strings.Split(loopItem.ReplaceAllString("."+node, "($1:\x00)"), "\x00")
		for i := range pieces {
			pieces[i] = quote(pieces[i])
		}
		script += fmt.Sprintf("%s) %s;;\n", strings.Join(pieces, "*"), arms[node])
	}
	return script + "*) " + otherwise + ";;\nesac\n"
}

// quote also keeps the kubelet and the engine from finding a variable or a tag in a text.
func quote(text string) string {
	return "'" + strings.NewReplacer("'", `'\''`, "$", "$''", "{", "{''").Replace(text) + "'"
}

// setScript also hands the container the tags of the one that it stands in for, in a variable that nothing reads.
func setScript(container standin.Object, script, tags string) {
	container["command"] = []any{"sh", "-c", script}
	var env []any
	if strings.HasPrefix(script, "case ") {
		field := standin.Object{"fieldRef": standin.Object{"fieldPath": "metadata.annotations['" + replay.Prefix + "node-name']"}}
		env = append(env, standin.Object{"name": "NODE", "valueFrom": field}, standin.Object{"name": "WORKFLOW", "value": "{{workflow.name}}"})
	}
	if tags != "" {
		env = append(env, standin.Object{"name": "TAGS", "value": tags})
	}
	if env != nil {
		container["env"] = env
	}
}
