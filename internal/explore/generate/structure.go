package generate

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/internal/explore/flow"
)

func (g *grower) addStep() {
	if parent := g.site(nests); parent != nil {
		g.focus = g.appendTo(parent.Template, g.oneIn(3))
		if g.oneIn(5) {
			g.focus.Template.Ending = flow.Fails
		}
	}
}

// appendTo adds a step or a task that follows the last one, or runs beside it.
func (g *grower) appendTo(t *flow.Template, beside bool) *flow.Call {
	call := &flow.Call{Name: g.newName(), Template: &flow.Template{}}
	switch last := t.Calls[len(t.Calls)-1]; {
	case t.Kind == flow.Steps:
		call.Parallel, call.AfterGap = beside, !beside && g.oneIn(30)
	case beside:
		call.Dependencies, call.Depends = slices.Clone(last.Dependencies), last.Depends
	default:
		names := slices.Compact([]string{last.Name, oneOf(g, t.Calls...).Name})
		if call.Dependencies = names; slices.ContainsFunc(t.Calls, func(other *flow.Call) bool { return other.Depends != "" }) {
			call.Dependencies, call.Depends = nil, strings.Join(names, " && ")
		}
	}
	t.Calls = append(t.Calls, call)
	return call
}

// nest puts a template of steps or tasks between a call and its template.
func (g *grower) nest() {
	site := g.site(func(s *flow.Site) bool { return s.Parent == nil || s.Parent.Parent == nil })
	if g.wrap(site); g.oneIn(2) {
		g.appendTo(site.Template, g.oneIn(3))
	}
}

func (g *grower) wrap(site *flow.Site) {
	inner := &flow.Call{Name: g.newName(), Template: site.Template}
	site.Template = &flow.Template{Kind: oneOf(g, flow.Steps, flow.DAG), Calls: []*flow.Call{inner}}
	for _, argument := range site.Arguments {
		site.Template.Inputs = append(site.Template.Inputs, &flow.Parameter{Name: argument.Name})
		inner.Arguments = append(inner.Arguments, &flow.Parameter{Name: argument.Name, Value: new("{{inputs.parameters." + argument.Name + "}}")})
	}
	for _, file := range site.Files {
		site.Template.Takes = append(site.Template.Takes, &flow.Artifact{Passing: flow.Passing{Name: file.Name, Optional: file.Optional}})
		inner.Files = append(inner.Files, &flow.Artifact{Passing: flow.Passing{Name: file.Name, Optional: file.Optional, From: "{{inputs.artifacts." + file.Name + "}}"}})
	}
	for _, file := range inner.Template.Gives {
		from := "{{steps." + inner.Name + ".outputs.artifacts." + file.Name + "}}"
		site.Template.Gives = append(site.Template.Gives, &flow.Artifact{Passing: flow.Passing{Name: file.Name, Optional: file.Optional, From: from}})
	}
	for _, output := range inner.Template.Outputs {
		site.Template.Outputs = append(site.Template.Outputs, &flow.Parameter{
			Name: output.Name, ValueFrom: &flow.ValueFrom{Parameter: "{{steps." + inner.Name + ".outputs.parameters." + output.Name + "}}"},
		})
	}
}

// repeatStep calls one template from two places.
func (g *grower) repeatStep() {
	if site := g.site((*flow.Site).IsStep); site != nil {
		g.repeat(site, g.oneIn(2))
	}
}

func (g *grower) repeat(step *flow.Site, beside bool) *flow.Call {
	again, copied := g.appendTo(step.Parent.Template, beside), flow.Clone(step.Call)
	again.Template, again.Arguments, again.Files, again.Via = copied.Template, copied.Arguments, copied.Files, copied.Via
	return again
}

// spoil makes a pod fail or err.
func (g *grower) spoil() {
	if site := g.site(isPod); site != nil {
		g.spoilPod(site)
	}
}

func (g *grower) spoilPod(site *flow.Site) {
	t := site.Template
	switch lot := g.random.IntN(12); {
	case lot < 3 && flow.Named(t.Outputs, "lost") == nil:
		t.Outputs = append(t.Outputs, &flow.Parameter{Name: "lost", ValueFrom: &flow.ValueFrom{Path: flow.MissingFile}})
	case lot == 3:
		t.Init = flow.Fails
	case lot < 8 && t.RetryStrategy != nil:
		succeedsAgain(t)
	case lot < 9 && t.Value != "":
		t.Ending = failsOn(oneOf(g, "a", "b", "0"))
	default:
		t.Ending = oneOf(g, flow.Fails, flow.Fails, flow.Fails, "exit 2")
	}
}

// failsOn is the ending of a pod that fails if it is given a value.
func failsOn(value string) string { return `test "$` + flow.Variable + `" != ` + value }

// failsAtFirst is the ending of a container that succeeds if it is tried again in place.
const failsAtFirst = "test -e /tmp/tried || { touch /tmp/tried; exit 1; }"

func (g *grower) changeKind() {
	site := g.site(isPod)
	if site == nil {
		return
	}
	switch t := site.Template; oneOf(g, flow.Script, flow.Set, flow.Suspend) {
	case flow.Script:
		t.Kind, t.Members, t.Retries = flow.Script, nil, nil
	case flow.Set:
		t.Kind, t.Members, t.Retries = flow.Set, nil, oneOf(g, nil, nil, nil, nil, new(0), new(2))
		if t.Retries != nil && g.oneIn(2) {
			t.Ending = failsAtFirst
		}
		for _, name := range []string{"left", "right"}[:oneOf(g, 0, 1, 1, 2)] {
			place := g.random.IntN(3)
			t.Members = append(t.Members, &flow.Member{Name: name, Ending: oneOf(g, "", flow.Fails), Before: place == 0, After: place == 1})
		}
	default:
		site.Template = &flow.Template{Kind: flow.Suspend, Inputs: t.Inputs, Duration: oneOf(g, "", "0", "1", "3s"), Options: flow.Options{RetryStrategy: t.RetryStrategy}}
		for _, output := range t.Outputs {
			output.ValueFrom = &flow.ValueFrom{Supplied: &struct{}{}, Default: oneOf(g, nil, new("unsupplied"), new("unsupplied"))}
			site.Template.Outputs = append(site.Template.Outputs, output)
		}
	}
}

// moveTemplate writes a template inline, or into a WorkflowTemplate.
func (g *grower) moveTemplate() {
	site := g.site(func(s *flow.Site) bool { return s.Call != g.Root && s.Name != flow.OnExit })
	if site == nil {
		return
	}
	if site.Via = oneOf(g, flow.Reference, flow.Reference, flow.Reference, flow.ClusterReference); site.IsStep() && g.oneIn(2) {
		site.Via = flow.Inline
	}
}

// storeSpec moves the spec into a WorkflowTemplate. That may be edited while the workflow runs, or the Workflow has values of its own.
func (g *grower) storeSpec() {
	g.Stored = true
	switch pod := g.site(func(s *flow.Site) bool { return isPod(s) && s.IsStep() }); g.random.IntN(6) {
	case 0:
	case 1:
		if pod != nil {
			g.hold(pod)
			g.appendTo(pod.Parent.Template, false)
			g.Actions = append(g.Actions, &flow.Action{Name: flow.EditSpec})
		}
	case 2:
		if pod != nil {
			g.give(pod, "{{"+g.globalVariable(pod, word)+"}}")
		}
		g.override(func(*grower) {})
	default:
		g.override(oneOf(g, (*grower).expire, (*grower).expire, (*grower).collect, (*grower).dressPod, (*grower).retry, (*grower).setDeadline, (*grower).limit))
	}
}

// override gives the Workflow its own arguments, and the settings of a growth. Mostly that growth sets the stored ones too.
func (g *grower) override(grow func(*grower)) {
	g.Override = &flow.Override{}
	for _, argument := range g.Root.Arguments {
		g.Override.Arguments = append(g.Override.Arguments, g.argumentFor(argument.Name, "own"))
	}
	if !g.oneIn(3) {
		grow(g)
	}
	stored := g.Settings
	g.Settings = flow.Settings{}
	grow(g)
	g.Override.Settings, g.Settings = g.Settings, stored
}

// nameByParameter adds a step with a tag in its name.
func (g *grower) nameByParameter() {
	if parent := g.site(nests); parent != nil {
		variable := g.variableWithin(parent, word)
		g.appendTo(parent.Template, g.oneIn(3)).Name += "-{{" + variable + "}}"
	}
}

// addHelper adds a container that runs beside a step, or makes the step a daemon.
func (g *grower) addHelper() {
	site := g.site(isPod)
	switch {
	case site == nil:
	case site.IsStep() && !g.oneIn(3):
		site.Template.Daemon, site.Template.Ending = true, flow.Forever
		if calls := site.Parent.Template.Calls; site.Call == calls[len(calls)-1] {
			g.appendTo(site.Parent.Template, false)
		}
	case g.oneIn(4):
		site.Template.Init = "true"
	default:
		site.Template.Sidecar = flow.Forever
	}
}

// dressPod sets a pod's label or variable from one or several of the places that can.
func (g *grower) dressPod() {
	site := g.site(isPod)
	if site == nil {
		return
	}
	labelled := func(value string) *flow.Metadata { return &flow.Metadata{Labels: map[string]string{flow.Label: value}} }
	patch := func(value string) string {
		return `{"containers": [{"name": "main", "env": [{"name": "` + flow.Variable + `", "value": "` + value + `"}]}]}`
	}
	own := oneOf(g, "own", "own", "{{"+g.variableWithin(site, word)+"}}")
	if g.oneIn(2) {
		site.Template.Metadata, g.Settings.PodMetadata = oneOf(g, nil, labelled(own), labelled(own)), labelled("common")
	} else {
		site.Template.PodSpecPatch, g.Settings.PodSpecPatch = oneOf(g, "", patch(own), patch(own)), oneOf(g, "", patch("common"))
	}
	if g.oneIn(4) {
		g.Settings.TemplateDefaults = &flow.Options{Metadata: labelled("default")}
	}
}

// slip makes one of the mistakes that authors make. An engine must not then report success.
func (g *grower) slip() {
	site := g.site((*flow.Site).IsStep)
	if site == nil {
		return
	}
	switch g.random.IntN(11) {
	case 0:
		g.appendTo(site.Parent.Template, true).Name = site.Name
	case 1:
		site.WithItems, site.WithSequence = []json.RawMessage{number(1)}, &flow.Sequence{Count: "1"}
	case 2:
		site.Template.Parallelism = 1
	case 3:
		site.Template.Inputs = append(site.Template.Inputs, &flow.Parameter{Name: "forgotten"})
	case 4:
		g.Spare = true
	case 5:
		// A name may start with a digit, but not beside dependencies.
		added := g.appendTo(site.Parent.Template, false)
		if added.Name = "1" + added.Name; g.oneIn(2) {
			useDepends(site.Parent.Template)
		}
	case 6:
		site.WithItems, site.WithSequence, site.WithParam = nil, nil, g.literal(list)
		g.give(site, "{{item.gone}}")
	case 7:
		g.strategyFor(site).RetryPolicy = "OnFailed"
	default:
		g.give(site, "{{"+oneOf(g, "workflow.labels.gone", "workflow.parameters.gone", "inputs.parameters.gone", "workflow.failures", "item", "item.gone")+"}}")
	}
}
