package flow

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/scenario"
)

type values struct {
	Parameters []*Parameter `json:"parameters,omitempty"`
	Artifacts  []artifact   `json:"artifacts,omitempty"`
}

func (v values) IsZero() bool { return len(v.Parameters)+len(v.Artifacts) == 0 }

type hooks struct {
	OnExit string           `json:"onExit,omitzero"`
	Hooks  map[string]*call `json:"hooks,omitzero"`
}

type call struct {
	Name        string       `json:"name,omitzero"`
	Template    string       `json:"template,omitzero"`
	TemplateRef *templateRef `json:"templateRef,omitzero"`
	Inline      *template    `json:"inline,omitzero"`
	Arguments   values       `json:"arguments,omitzero"`
	hooks
	Control
}

type templateRef struct {
	Name         string `json:"name"`
	Template     string `json:"template"`
	ClusterScope bool   `json:"clusterScope,omitzero"`
}

type template struct {
	Name           string        `json:"name,omitzero"`
	Inputs         values        `json:"inputs,omitzero"`
	Outputs        values        `json:"outputs,omitzero"`
	Container      *container    `json:"container,omitzero"`
	Script         *container    `json:"script,omitzero"`
	ContainerSet   *containerSet `json:"containerSet,omitzero"`
	Suspend        *suspension   `json:"suspend,omitzero"`
	Steps          [][]*call     `json:"steps,omitzero"`
	DAG            *dag          `json:"dag,omitzero"`
	Resource       *operation    `json:"resource,omitzero"`
	HTTP           *request      `json:"http,omitzero"`
	Data           *listing      `json:"data,omitzero"`
	Sidecars       []*container  `json:"sidecars,omitzero"`
	InitContainers []*container  `json:"initContainers,omitzero"`
	Options
}

type container struct {
	Name         string              `json:"name,omitzero"`
	Image        string              `json:"image"`
	Command      []string            `json:"command"`
	Source       string              `json:"source,omitzero"`
	Env          []*Parameter        `json:"env,omitzero"`
	Dependencies []string            `json:"dependencies,omitzero"`
	VolumeMounts []map[string]string `json:"volumeMounts,omitzero"`
}

type containerSet struct {
	Containers    []*container   `json:"containers"`
	RetryStrategy map[string]int `json:"retryStrategy,omitzero"`
}

type suspension struct {
	Duration string `json:"duration,omitzero"`
}

type dag struct {
	Tasks []*call `json:"tasks"`
	Plan
}

// scope is the templates of one manifest. Equal ones are written once.
type scope struct {
	templates []*template
	nameOf    map[string]string
	libraries map[Via]*scope
}

func newScope() *scope {
	libraries := map[Via]*scope{}
	for _, via := range []Via{Reference, ClusterReference} {
		libraries[via] = &scope{nameOf: map[string]string{}, libraries: libraries}
	}
	return &scope{nameOf: map[string]string{}, libraries: libraries}
}

// add returns the template's name, which starts with word.
func (s *scope) add(t *Template, word string) string {
	text := Text(t)
	if name, exists := s.nameOf[text]; exists {
		return name
	}
	written := &template{Name: word}
	for n := 2; slices.ContainsFunc(s.templates, func(other *template) bool { return other.Name == written.Name }); n++ {
		written.Name = fmt.Sprint(word, n)
	}
	s.templates, s.nameOf[text] = append(s.templates, written), written.Name
	s.fill(written, t)
	return written.Name
}

func (s *scope) fill(written *template, t *Template) {
	written.Inputs, written.Outputs, written.Options = valuesOf(t.Inputs, t.Takes), valuesOf(t.Outputs, t.Gives), t.Options
	switch t.Kind {
	case Steps:
		written.Steps = s.groups(t.Calls)
	case DAG:
		written.DAG = &dag{Plan: t.Plan}
		for _, task := range t.Calls {
			written.DAG.Tasks = append(written.DAG.Tasks, s.call(task))
		}
	case Suspend:
		written.Suspend = &suspension{t.Duration}
	case Resource:
		written.Resource = t.operation()
	case HTTP:
		written.HTTP = t.request()
	case Data:
		written.Data = t.listing()
	case Script:
		written.Script = t.main()
		written.Script.Command, written.Script.Source = []string{"sh"}, cmp.Or(t.script(), "true")
	case Set:
		written.ContainerSet = t.set()
	default:
		written.Container = t.main()
	}
	if t.Sidecar != "" {
		written.Sidecars = []*container{running("side", t.Sidecar)}
	}
	if t.Init != "" {
		written.InitContainers = []*container{running("first", t.Init)}
	}
}

func (s *scope) groups(steps []*Call) (groups [][]*call) {
	for i, step := range steps {
		if i == 0 || !step.Parallel {
			if step.AfterGap {
				groups = append(groups, []*call{})
			}
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], s.call(step))
	}
	return groups
}

func (s *scope) call(c *Call) *call {
	written := &call{Name: c.Name, Arguments: valuesOf(c.Arguments, c.Files), Control: c.Control}
	switch c.Via {
	case Inline:
		written.Inline = &template{}
		s.fill(written.Inline, c.Template)
	case Reference:
		written.TemplateRef = &templateRef{library, s.libraries[c.Via].add(c.Template, c.Template.word()), false}
	case ClusterReference:
		written.TemplateRef = &templateRef{clusterLibrary, s.libraries[c.Via].add(c.Template, c.Template.word()), true}
	default:
		written.Template = s.add(c.Template, c.Template.word())
	}
	written.hooks = s.hooksOf(c)
	return written
}

func (s *scope) hooksOf(c *Call) (written hooks) {
	for _, hook := range c.Hooks {
		if hook.Name == OnExit {
			written.OnExit = s.add(hook.Template, hook.Template.word())
			continue
		}
		if written.Hooks == nil {
			written.Hooks = map[string]*call{}
		}
		written.Hooks[hook.Name] = s.call(hook)
		written.Hooks[hook.Name].Name = ""
	}
	return written
}

// word says what a template does.
func (t *Template) word() string {
	switch {
	case t.Nests():
		return "inner"
	case t.Kind == Suspend:
		return "pause"
	case !t.IsPod():
		return "task"
	case t.Ending == Held:
		return "held"
	case t.Ending == Forever:
		return "serve"
	case strings.HasPrefix(t.Ending, "exit"):
		return "fail"
	case t.Ending != "":
		return "check"
	case t.Prints || len(t.Outputs)+len(t.Gives) > 0:
		return "produce"
	}
	return "pass"
}

func (t *Template) script() string {
	commands := t.fileCommands()
	if t.Prints {
		commands = append(commands, `printf '%s\n' "$`+Variable+`"`)
	}
	if t.Ending != "" {
		commands = append(commands, t.Ending)
	}
	return strings.Join(commands, "; ")
}

func (t *Template) main() *container {
	main := running("", t.script())
	if t.Value != "" {
		main.Env = []*Parameter{{Name: Variable, Value: &t.Value}}
	}
	if t.Mounts {
		main.VolumeMounts = []map[string]string{{"name": claimName, "mountPath": mountPath}}
	}
	return main
}

func running(name, script string) *container {
	command := []string{"sh", "-c", script}
	if script == "" {
		command = []string{"true"}
	}
	return &container{Name: name, Image: scenario.Image, Command: command}
}

func (t *Template) set() *containerSet {
	main := t.main()
	main.Name = replay.MainContainer
	set := &containerSet{Containers: []*container{main}}
	if t.Retries != nil {
		set.RetryStrategy = map[string]int{"retries": *t.Retries}
	}
	for _, member := range t.Members {
		written := running(member.Name, member.Ending)
		if set.Containers = append(set.Containers, written); member.Before {
			main.Dependencies = append(main.Dependencies, member.Name)
		} else if member.After {
			written.Dependencies = []string{main.Name}
		}
	}
	return set
}
