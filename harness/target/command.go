package target

import (
	"fmt"
	"maps"
	"os/exec"
	"path/filepath"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/wfconform/wfconform/harness/scenario"
)

// Command is a program to run.
type Command struct {
	Args []string
	// Env is added to what the command inherits. See Target.Environ.
	Env []string
}

func (t *Target) command(args []string, env map[string]string, more Variables) (Command, error) {
	if len(args) == 0 {
		return Command{}, fmt.Errorf("the target %s has an empty command", t.Name)
	}
	program, err := t.file(args[0], more)
	if err != nil {
		return Command{}, err
	}
	if _, err := exec.LookPath(program); err != nil {
		return Command{}, fmt.Errorf("the target %s needs a program that is missing or cannot be run: %w", t.Name, err)
	}
	variables := Variables(merge(t.variables, more))
	command := Command{Args: []string{program}, Env: []string{"KUBECONFIG=" + variables["kubeconfig"]}}
	command.add(args[1:], env, variables)
	return command, nil
}

func (c *Command) add(args []string, env map[string]string, variables Variables) {
	for _, arg := range args {
		c.Args = append(c.Args, variables.fill(arg))
	}
	for _, name := range slices.Sorted(maps.Keys(env)) {
		c.Env = append(c.Env, name+"="+variables.fill(env[name]))
	}
}

// Controller is the command of a local controller.
func (t *Target) Controller(place Variables) (Command, error) {
	return t.command(slices.Concat(t.Start.Local.Command, t.Start.Local.Namespaced), t.Start.Local.Env, place)
}

// Configure adds a setting to the controller's command, and returns the objects that it needs.
func (t *Target) Configure(command *Command, setting Setting, value string, place Variables) ([]*unstructured.Unstructured, error) {
	variables := Variables(merge(merge(t.variables, place), Variables{"value": value}))
	command.add(setting.Args, setting.Env, variables)
	return t.Manifests(setting.Manifests, variables)
}

// Client is the command of a user action on a Workflow.
func (t *Target) Client(verb, workflow string, options []scenario.Option, place Variables) (Command, error) {
	place = merge(place, Variables{"workflow": workflow})
	command, err := t.command(t.Actions[verb].Command, t.ClientEnv, place)
	for _, option := range options {
		command.add(t.Actions[verb].Options[option.Name], nil, merge(place, Variables{"value": option.Value}))
	}
	return command, err
}

// ClientWords is the command of a user action as a person would type it, with the client in their PATH. The target must have the action.
func (t *Target) ClientWords(verb string, options []scenario.Option, place Variables) []string {
	action, variables := t.Actions[verb], Variables(merge(t.variables, place))
	command := Command{Args: []string{filepath.Base(action.Command[0])}}
	command.add(action.Command[1:], nil, variables)
	for _, option := range options {
		command.add(action.Options[option.Name], nil, merge(variables, Variables{"value": option.Value}))
	}
	return command.Args
}

// LacksAction names what the target lacks for a user action, or returns "".
func (t *Target) LacksAction(verb string, options []scenario.Option) string {
	action := t.Actions[verb]
	if len(action.Command) == 0 {
		return "the action " + verb
	}
	for _, option := range options {
		if len(action.Options[option.Name]) == 0 {
			return fmt.Sprintf("the option %s of the action %s", option.Name, verb)
		}
	}
	return ""
}

// Programs lists the engine's files on this machine: its clients and, if wanted, its controller and what its images are made of.
// It leaves out what is missing, and a shell that only runs something else.
func (t *Target) Programs(withController bool) []string {
	var files []string
	commands := t.commands()
	if t.Start.Local != nil && !withController {
		commands = commands[1:]
	}
	for _, command := range commands {
		if len(command) > 0 && !slices.Contains([]string{"sh", "bash", "env"}, filepath.Base(command[0])) {
			if file, err := exec.LookPath(t.variables.fill(command[0])); err == nil {
				files = append(files, file)
			}
		}
	}
	if withController {
		images, _ := t.LocalImages()
		for _, image := range images {
			files = slices.AppendSeq(files, maps.Values(image.Files))
		}
	}
	slices.Sort(files)
	return slices.Compact(files)
}
