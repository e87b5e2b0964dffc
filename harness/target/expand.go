package target

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/wfconform/wfconform/harness/cluster"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/internal/programs"
)

// Variables are the values of `${name}` in a target's commands, paths and manifests.
type Variables map[string]string

var reference = regexp.MustCompile(`\$\{(\w+)\}`)

// fill leaves other references alone, since a manifest or a command may hold a shell script.
func (v Variables) fill(text string) string {
	return reference.ReplaceAllStringFunc(text, func(match string) string {
		if value, isSet := v[match[2:len(match)-1]]; isSet {
			return value
		}
		return match
	})
}

// file fills in a path, in which every reference must be known. A companion program must be the right one.
func (t *Target) file(path string, more Variables) (string, error) {
	variables := merge(t.variables, more)
	for _, match := range reference.FindAllStringSubmatch(path, -1) {
		if _, isSet := variables[match[1]]; isSet {
			continue
		}
		if match[1] == "engineDir" {
			return "", fmt.Errorf("the target %s needs %s: give --engine-dir, or `engineDir` in a target file", t.Name, path)
		}
		return "", fmt.Errorf("the target %s uses the unknown variable %s in %s", t.Name, match[0], path)
	}
	filled := Variables(variables).fill(path)
	if name, inBin := strings.CutPrefix(path, "${bin}/"); inBin && slices.Contains(programs.Companions(), name) {
		return filled, programs.Check(filled)
	}
	return filled, nil
}

// Command is a program to run.
type Command struct {
	Args []string
	// Env is added to the harness's own environment.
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

// Configure adds one of Local.Settings to the controller's command, and returns the objects that it needs.
func (t *Target) Configure(command *Command, name, value string, place Variables) ([]*unstructured.Unstructured, error) {
	setting, variables := t.Start.Local.Settings[name], Variables(merge(merge(t.variables, place), Variables{"value": value}))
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

// LocalImages returns the images with their names and files resolved. A later one replaces its namesake.
func (t *Target) LocalImages() ([]cluster.Image, error) {
	var images []cluster.Image
	for _, image := range slices.Backward(t.Images) {
		resolved := cluster.Image{Name: t.variables.fill(image.Name), Files: map[string]string{}, Entrypoint: image.Entrypoint}
		if slices.ContainsFunc(images, func(other cluster.Image) bool { return other.Name == resolved.Name }) {
			continue
		}
		for inside, path := range image.Files {
			file, err := t.file(path, nil)
			if err != nil {
				return nil, err
			}
			if _, err := os.Stat(file); err != nil {
				return nil, fmt.Errorf("the target %s needs a file that is missing: %w", t.Name, err)
			}
			resolved.Files[inside] = file
		}
		images = append(images, resolved)
	}
	return images, nil
}

// imageTag changes with the images' files, so that a reused cluster never runs a stale build.
func (t *Target) imageTag() string {
	hash := sha256.New()
	for _, image := range t.Images {
		for _, inside := range slices.Sorted(maps.Keys(image.Files)) {
			if info, err := os.Stat(t.variables.fill(image.Files[inside])); err == nil {
				_, _ = fmt.Fprintln(hash, inside, info.Size(), info.ModTime().UnixNano())
			}
		}
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:6])
}
