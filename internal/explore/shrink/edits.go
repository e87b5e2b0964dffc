package shrink

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/internal/explore/flow"
	"github.com/wfconform/wfconform/internal/explore/rewrite"
)

// edit changes the case that it was listed for. Its name is the same in a copy, and after other edits.
type edit struct {
	name  string
	apply func()
}

type edits []edit

func (e *edits) add(name string, apply func()) { *e = append(*e, edit{name, apply}) }

// cuts take whole calls, templates, actions and settings away.
func cuts(c *flow.Case) []edit {
	var list edits
	for _, site := range c.Sites() {
		call, path, t := site.Call, site.Path(), site.Template
		if subject := site.Subject; subject != nil {
			list.add("remove "+path, func() {
				subject.Hooks = slices.DeleteFunc(subject.Hooks, func(hook *flow.Call) bool { return hook == call })
			})
		} else if site.IsStep() {
			around := site.Parent.Template
			list.add("remove "+path, func() {
				if len(around.Calls) > 1 {
					around.Remove(call)
				}
			})
		}
		if t.Nests() {
			list.add("pass "+path, func() { call.Template = &flow.Template{} })
			list.add("fail "+path, func() { call.Template = &flow.Template{Ending: flow.Fails} })
		}
		for _, inner := range t.Calls {
			list.add("hoist "+inner.Name, func() { hoist(site, inner) })
		}
	}
	for _, action := range c.Actions {
		list.add("remove "+action.Name, func() {
			c.Actions = slices.DeleteFunc(c.Actions, func(other *flow.Action) bool { return other == action })
		})
	}
	list.add("settings", func() { c.Settings, c.Stored, c.Override = flow.Settings{}, false, nil })
	return list
}

// hoist puts a step in the place of the call around it, and keeps what either has.
func hoist(outer *flow.Site, inner *flow.Call) {
	outer.Template = inner.Template
	for _, argument := range inner.Arguments {
		if flow.Named(outer.Arguments, argument.Name) == nil {
			outer.Arguments = append(outer.Arguments, argument)
		}
	}
	for _, file := range inner.Files {
		if flow.NamedArtifact(outer.Files, file.Name) == nil {
			outer.Files = append(outer.Files, file)
		}
	}
	if !outer.IsStep() {
		return
	}
	if outer.Hooks == nil && outer.When == "" && !outer.Loops() && outer.ContinueOn == nil && outer.Via == "" {
		dependencies, depends := outer.Dependencies, outer.Depends
		renamed := strings.ReplaceAll(flow.Text(inner), inner.Name, outer.Name)
		parallel := outer.Parallel
		*outer.Call = flow.Call{}
		_ = json.Unmarshal([]byte(renamed), outer.Call) // It was just encoded.
		outer.Dependencies, outer.Depends, outer.Parallel = dependencies, depends, parallel
	}
}

// trims unset single fields, and put plainer things in the place of others.
func trims(c *flow.Case) []edit {
	var list edits
	list.addFields("", c)
	if own := c.Override; own != nil {
		list.add("in one spec", func() { c.Settings, c.Stored = own.Settings, false })
	}
	for _, site := range c.Sites() {
		call, path, t := site.Call, site.Path(), site.Template
		list.addFields(path, call)
		list.addFields(path+" template", t)
		list.add(path+" as steps", func() { rewrite.DAGAsSteps(c, site) })
		if !t.Nests() {
			list.add(path+" as a container", func() { asContainer(t) })
			list.add(path+" just fails", func() { justFail(t) })
		}
		for i, dependency := range terms.FindAllString(call.Depends, -1) {
			list.add(path+" depends on "+flow.Letters(i), func() { call.Depends = dependency })
		}
		list.add(path+" skipped", func() { call.When = ifSet(call.When, "false") })
		list.add(path+" always", func() { call.Expression = ifSet(call.Expression, "true") })
		if call.Loops() {
			for _, items := range slices.Compact([]string{`[1]`, `[1,2]`, literalOr(call.WithParam, `[1,2]`)}) {
				list.add(path+" over "+items, func() {
					call.WithItems, call.WithParam, call.WithSequence = nil, "", nil
					_ = json.Unmarshal([]byte(items), &call.WithItems) // These are lists.
				})
			}
		}
		if strategy := t.RetryStrategy; strategy != nil {
			list.add(path+" retried once", func() { strategy.Limit = json.RawMessage("1") })
		}
	}
	return list
}

var terms = regexp.MustCompile(`@[a-z]+(\.\w+)?`)

// literalOr returns a list that is written out, and otherwise another.
func literalOr(list, other string) string {
	if strings.HasPrefix(list, "[") && json.Valid([]byte(list)) {
		return list
	}
	return other
}

// ifSet replaces a text that is set.
func ifSet(text, plainer string) string {
	if text == "" {
		return ""
	}
	return plainer
}

func asContainer(t *flow.Template) {
	if !t.IsPod() {
		for _, output := range t.Outputs {
			output.ValueFrom = &flow.ValueFrom{Path: flow.OutputFile}
		}
	}
	t.Operation, t.Request, t.Listing = flow.Operation{}, flow.Request{}, flow.Listing{}
	t.Kind, t.Members, t.Retries, t.Duration = "", nil, nil, ""
}

// justFail replaces any other way of not succeeding.
func justFail(t *flow.Template) {
	asContainer(t)
	t.Ending, t.Init = flow.Fails, ""
	t.Outputs = slices.DeleteFunc(t.Outputs, func(output *flow.Parameter) bool { return output.Name == "lost" })
}

// tidy drops what an edit has left without a use.
func tidy(c *flow.Case) {
	for _, site := range c.Sites() {
		if site.Call != c.Root {
			site.Arguments = slices.DeleteFunc(site.Arguments, func(argument *flow.Parameter) bool { return flow.Named(site.Template.Inputs, argument.Name) == nil })
		}
		site.Files = slices.DeleteFunc(site.Files, func(file *flow.Artifact) bool { return flow.NamedArtifact(site.Template.Takes, file.Name) == nil })
		if len(site.Template.Calls) > 0 {
			site.Template.Calls[0].Parallel = false
		}
		dropEmptyLists(site.Call)
		dropEmptyLists(site.Template)
	}
	if !c.Stored {
		c.Override = nil
	}
	dropEmptyLists(c)
}
