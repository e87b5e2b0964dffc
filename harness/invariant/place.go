package invariant

import (
	"strconv"
	"strings"

	"github.com/wfconform/wfconform/harness/history"
)

// role is what the last part of a node's name makes it.
type role int

const (
	asRoot role = iota
	asGroup
	asStep
	asTask
	asItem
	asAttempt
	asHook
	asExitHook
	asContainer
)

// place is where a node's name leads in the spec. Names decide this, not what an engine says of its nodes.
type place struct {
	name string
	role role
	// outer is the place of the name without its last part.
	outer *place
	// call is the step, task or hook as written, and template what it runs. That is nil if only a run can tell.
	call, template object
	// library starts the keys of the stored templates that names in the template mean. It is "" for the Workflow's own.
	library string
	// group is the number of a step group.
	group int
}

// placeOf follows a node's name through the spec. It returns nil where it loses the way, and then nothing is held against the node.
func (w run) placeOf(name string) *place {
	if !strings.HasPrefix(name, w.Name) {
		return nil
	}
	p := &place{name: w.Name, call: object{"template": w.Setting("entrypoint"), "onExit": w.Setting("onExit"), "hooks": w.Setting("hooks")}}
	p.template, _ = w.resolve(p.call, "")
	for p != nil && len(p.name) < len(name) {
		p = w.enter(p, name[:len(p.name)+len(firstPart(name[len(p.name):]))])
	}
	return p
}

// firstPart is the `[0]`, `(1:item)`, `.name` or `.hooks.name` that the rest of a name starts with.
func firstPart(rest string) string {
	from, ends := 1, ".(["
	if strings.HasPrefix(rest, ".hooks.") {
		from = len(".hooks.")
	} else if rest[0] == '(' {
		from = strings.IndexByte(rest, ')') + 1
	}
	if length := strings.IndexAny(rest[from:], ends); from > 0 && length >= 0 {
		return rest[:from+length]
	}
	return rest
}

// enter goes to the place whose name is the outer one's and one part more.
func (w run) enter(outer *place, name string) *place {
	part := name[len(outer.name):]
	p := &place{name: name, outer: outer, call: outer.call, template: outer.template, library: outer.library}
	switch {
	case part[0] == '(' && strings.Contains(part, ":"):
		p.role = asItem
	case part[0] == '(':
		p.role = asAttempt
	case part[0] == '[':
		number, err := strconv.Atoi(strings.Trim(part, "[]"))
		if p.role, p.group = asGroup, number; err != nil || outer.steps(number) == nil {
			return nil
		}
	case outer.role != asGroup && named(outer.template.at("containerSet")["containers"], part[1:]) != nil:
		p.role = asContainer
	default:
		library := outer.library
		if p.role, p.call = outer.callee(part[1:]); p.call == nil {
			return nil
		} else if p.role == asHook || p.role == asExitHook {
			library = outer.callersLibrary()
		}
		p.template, p.library = w.resolve(p.call, library)
	}
	return p
}

func (p *place) callee(name string) (role, object) {
	if p.role == asGroup {
		return asStep, named(p.steps(p.group), name)
	}
	if task := named(p.tasks(), name); task != nil {
		return asTask, task
	}
	if hook, isHook := strings.CutPrefix(name, "hooks."); isHook {
		return asHook, p.call.at("hooks", hook)
	}
	if name == "onExit" {
		return asExitHook, exitHookOf(p.call)
	}
	return asTask, nil
}

func exitHookOf(call object) object {
	if template := call.text("onExit"); template != "" {
		return object{"template": template}
	}
	return call.at("hooks", "exit")
}

// resolve finds the template of a call that is written in a library, and the library that the template is in.
func (w run) resolve(call object, library string) (object, string) {
	name := call.text("template")
	if inline := call.at("inline"); inline != nil {
		return inline, library
	}
	if ref := call.at("templateRef"); ref != nil {
		name, library = ref.text("template"), "namespaced/"+ref.text("name")+"/"
		if ref["clusterScope"] == true {
			library = "cluster/" + ref.text("name") + "/"
		}
	}
	if library != "" {
		return asObject(w.StoredTemplates[library+name]), library
	}
	if own := named(w.Spec["templates"], name); own != nil {
		return own, ""
	}
	return named(w.StoredSpec["templates"], name), ""
}

// written is the step, task or hook of which this is an item or an attempt, else the place itself.
func (p *place) written() *place {
	for p.role == asItem || p.role == asAttempt {
		p = p.outer
	}
	return p
}

func (p *place) callersLibrary() string {
	if caller := p.written().outer; caller != nil {
		return caller.library
	}
	return ""
}

// steps lists a group of the template. Some clients store a group as an object.
func (p *place) steps(group int) []any {
	groups := asList(p.template["steps"])
	if group < 0 || group >= len(groups) {
		return nil
	}
	if list := asList(groups[group]); list != nil {
		return list
	}
	return asList(asObject(groups[group])["steps"])
}

func (p *place) tasks() []any { return asList(p.template.at("dag")["tasks"]) }

// mayBeDaemon reports what counts as done while it runs, and may fail afterwards.
func (p *place) mayBeDaemon() bool { return p.template == nil || p.template["daemon"] == true }

// loops is false for an empty withItems or withParam, which the API does not tell from none.
func loops(call object) bool {
	return len(asList(call["withItems"])) > 0 || call.text("withParam") != "" || call["withSequence"] != nil
}

func continuesOn(call object, phase history.Phase) bool {
	return phase == history.Failed && call.at("continueOn")["failed"] == true || phase == history.Error && call.at("continueOn")["error"] == true
}

// retryStrategy is the one that governs a place, or nil if it is not sure.
func (w run) retryStrategy(p *place) object {
	if p == nil || p.template == nil {
		return nil
	}
	if own := p.template.at("retryStrategy"); own != nil || p.library != "" {
		return own
	}
	if inherited := asObject(w.Setting("templateDefaults")).at("retryStrategy"); inherited != nil {
		return inherited
	}
	return asObject(w.Setting("retryStrategy"))
}
