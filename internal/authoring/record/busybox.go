package record

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/harness/scenario"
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
	calls := in.graph.of[template]
	for _, main := range []node{template.At("container"), template.At("script")} {
		standIn{in, template, main, calls}.move("")
	}
	for _, member := range template.At("containerSet", "containers").Items() {
		var own []call
		if calls != nil {
			own = []call{{name: member.At("name").String()}}
		}
		standIn{in, template, member, own}.move("")
	}
	for _, other := range template.At("initContainers").Items() {
		standIn{in, template, other, nil}.move("exit 0")
	}
	for _, sidecar := range template.At("sidecars").Items() {
		standIn{in, template, sidecar, nil}.move(serve)
	}
}

// move changes a container's image, and its command as far as need be. Fixed is the stand-in of one that takes no stub.
func (s standIn) move(fixed string) {
	if !s.container.IsMapping() {
		return
	}
	container, image, stubbed := s.container, s.container.At("image").String(), s.addresses() != nil
	if s.options.AsIs && !stubbed {
		return
	}
	if image != "" && image != scenario.Image {
		container.Set("image", text(scenario.Image)).Remove("imagePullPolicy")
		s.changed("The image %s is now %s.", image, scenario.Image)
	}
	line, lacked := s.portCommand(image)
	name := cmp.Or(s.template.At("name").String(), "given inline")
	switch {
	case stubbed:
		s.changed("The template %s has a stand-in, which does as the stubs say.", name)
	case lacked == "":
		if fixed == "" && !busybox.MatchString(image) && !slices.ContainsFunc(line, isExit127) && !isExit127(container.At("source").String()) {
			s.moved[name] = true
		}
		return
	default:
		s.changed("The template %s ran %s, which busybox lacks. Make its stand-in do what matters to the bug.", name, lacked)
	}
	// The rest of a script may be what the bug is about, so only the user or the status can say what it comes to.
	if lacked != "" && line != nil && s.reportedOutputs(name).ExitCode == nil {
		for _, c := range s.calls {
			if !slices.Contains(s.addresses(), c.name) {
				s.lack(cmp.Or(s.template.At("name").String(), c.name)+".exit=0", "the script of the template %s needs %s, which busybox lacks", name, lacked)
			}
		}
	}
	if fixed == "" {
		fixed = s.assemble(lacked == "" && line != nil)
	}
	s.replaceCommand(fixed, line)
}

func isExit127(script string) bool { return strings.Contains(script, "exit 127") }

// portCommand rewrites the command for busybox. It returns the new one if there is any, and what busybox lacks for it.
func (s standIn) portCommand(image string) (line []string, lacked string) {
	container := s.container
	line, hasCommand := commandLine(container, image), !container.At("command").IsEmpty()
	if script := container.At("source").String(); cowsay.MatchString(script) {
		container.Set("source", text(cowsay.ReplaceAllString(script, "echo")))
	}
	switch ported := port(line); {
	case len(line) == 0 && image == "", busybox.MatchString(image) && hasCommand:
		return line, ""
	case ported == nil && hasCommand:
		return nil, line[0]
	case ported == nil:
		return nil, "the entrypoint of " + image
	case !slices.Equal(ported, line) || !hasCommand:
		container.Set("command", words(ported...)).Remove("args")
		line = ported
	}
	return line, beyondBusybox(scriptOf(line, container.At("source").String()))
}

// unexpanded keeps the kubelet from reading $$ and $(NAME) in a command.
var unexpanded = strings.NewReplacer("$$", "$$$$", "$(", "$$(")

func (s standIn) replaceCommand(script string, own []string) {
	command := []string{"sh", "-c", unexpanded.Replace(script)}
	switch s.container.Remove("args"); {
	case strings.HasSuffix(script, ownCommand):
		s.container.Set("command", words(slices.Concat(command, []string{"sh"}, own)...))
		return
	case s.container.Has("source"):
		s.container.Set("command", words("sh")).Set("source", text(script))
	default:
		s.container.Set("command", words(command...))
	}
	s.container.Remove("readinessProbe", "livenessProbe", "startupProbe")
}

func commandLine(container node, image string) []string {
	var line []string
	if container.At("command").IsEmpty() && strings.Contains(image, "argosay") {
		line = []string{"argosay"}
	}
	for _, word := range slices.Concat(container.At("command").Items(), container.At("args").Items()) {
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
