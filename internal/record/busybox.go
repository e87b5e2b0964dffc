package record

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/internal/shellquote"
)

var (
	shells = []string{"sh", "ash", "bash", "dash", "zsh"}
	// applets are the programs of busybox that workflows run directly, less those that need a network.
	applets = strings.Fields(`awk cat cp cut date dd echo env expr false find grep head hostname id kill ls mkdir mv printenv printf
		pwd rm sed seq sleep sort tail tee test timeout touch tr true uname wc yes`)
	busybox = regexp.MustCompile(`(^|/)busybox($|[:@])`)
	cowsay  = regexp.MustCompile(`(/usr/local/bin/)?\bcowsay\b`)
)

// moveToBusybox lets each container of a template run on the one image that scenarios use.
func (in *Input) moveToBusybox(template node) {
	for _, main := range []node{template.at("container"), template.at("script")} {
		in.move(template, main, func() string { return in.standIn(template) })
	}
	for _, other := range slices.Concat(template.at("initContainers").items(), template.at("containerSet", "containers").items()) {
		in.move(template, other, func() string { return "exit 0" })
	}
	for _, sidecar := range template.at("sidecars").items() {
		in.move(template, sidecar, func() string { return serve })
	}
}

// serve stands in for a server: it runs until it is told to end.
const serve = "trap 'exit 0' TERM; while :; do sleep 1; done"

func (in *Input) move(template, container node, standIn func() string) {
	image := container.at("image").String()
	if !container.is(yaml.MappingNode) {
		return
	}
	if image != "" && image != scenario.Image {
		container.set("image", text(scenario.Image)).remove("imagePullPolicy")
		in.changed("The image %s is now %s.", image, scenario.Image)
	}
	line, source := commandLine(container, image), container.at("source")
	switch ported := port(line); {
	case len(line) == 0 && image == "", busybox.MatchString(image) && !container.at("command").isEmpty():
	case ported == nil:
		what := "the entrypoint of " + image
		if !container.at("command").isEmpty() {
			what = line[0]
		}
		script := standIn()
		container.remove("args", "readinessProbe", "livenessProbe", "startupProbe")
		if container.set("command", words("sh", "-c", script)); source.Node != nil {
			container.set("command", words("sh")).set("source", text(script))
		}
		in.changed("The template %s ran %s, which busybox lacks. Make its stand-in do what matters to the bug.", cmp.Or(template.at("name").String(), "given inline"), what)
	case !slices.Equal(ported, line) || container.at("command").isEmpty():
		container.set("command", words(ported...)).remove("args")
	}
	if script := container.at("source").String(); cowsay.MatchString(script) {
		container.set("source", text(cowsay.ReplaceAllString(script, "echo")))
	}
}

func commandLine(container node, image string) []string {
	var line []string
	if container.at("command").isEmpty() && strings.Contains(image, "argosay") {
		line = []string{"argosay"}
	}
	for _, word := range slices.Concat(container.at("command").items(), container.at("args").items()) {
		line = append(line, word.String())
	}
	return line
}

// port returns a command line that does the same with busybox, or nil.
func port(line []string) []string {
	if len(line) == 0 {
		return nil
	}
	program, args := path.Base(line[0]), slices.Clone(line[1:])
	switch {
	case slices.Contains(shells, program):
		for i := range args {
			args[i] = cowsay.ReplaceAllString(args[i], "echo")
		}
		return append([]string{"sh"}, args...)
	case slices.Contains(applets, program):
		return append([]string{program}, args...)
	case program == "cowsay":
		return append([]string{"echo"}, args...)
	case program == "argosay":
		return portArgosay(args)
	}
	return nil
}

// portArgosay covers the commands of the test image that most of Argo's bug reports use.
func portArgosay(args []string) []string {
	switch {
	case len(args) == 0, len(args) == 1 && args[0] == "echo":
		return []string{"echo", "hello argo"}
	case len(args) == 3 && args[0] == "echo":
		return []string{"sh", "-c", `mkdir -p "${1%/*}" && echo "$0" > "$1"`, args[1], args[2]}
	case args[0] == "exit":
		return []string{"sh", "-c", strings.Join(args, " ")}
	case len(args) == 3 && args[0] == "assert_contains":
		return []string{"grep", "-F", args[2], args[1]}
	case slices.Contains([]string{"echo", "sleep", "cat", "sh"}, args[0]):
		return args
	}
	return []string{"false"}
}

// standIn is a script that leaves a template's outputs, with the values and the exit code of the input's status if it has one.
func (in *Input) standIn(template node) string {
	if template.at("daemon").String() == "true" {
		return serve
	}
	reported, exit := in.reportedOutputs(template.at("name").String()), "0"
	var commands []string
	for _, parameter := range template.at("outputs", "parameters").items() {
		file, value := parameter.at("valueFrom", "path").String(), parameter.at("name").String()
		if known := reported.Parameter(value); known != nil {
			value = *known
		}
		if file != "" {
			commands = append(commands, shellquote.Join([]string{"mkdir", "-p", path.Dir(file)}),
				fmt.Sprintf("printf %%s %s > %s", shellquote.Join([]string{value}), shellquote.Join([]string{file})))
		}
	}
	if reported.Result != nil {
		commands = append(commands, shellquote.Join([]string{"printf", "%s", *reported.Result}))
	} else {
		// An empty result would break a `when` that compares it.
		commands = append(commands, "echo result")
	}
	if reported.ExitCode != nil {
		exit = *reported.ExitCode
	}
	return strings.Join(append(commands, shellquote.Join([]string{"exit", exit})), "; ")
}
