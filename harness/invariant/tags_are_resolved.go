package invariant

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
)

var (
	anyTag = regexp.MustCompile(`\{\{[^{}]+\}\}`)
	// earlyTag matches a tag or an expression that names what is known when a node begins, and podTag what only its pod is told.
	earlyTag = regexp.MustCompile(`^\{\{(\s*|=(.*[^\w.'"-])?)((inputs|workflow)[.\[]|(steps|tasks)(\.[\w-]+[.\[]|\[)|item([^\w-]))`)
	podTag   = regexp.MustCompile(`^\{\{(\s*|=(.*[^\w.'"-])?)(retries[^\w.-]|lastRetry\.|(pod|node|steps|tasks)\.name[^\w.-])`)
	// attemptTag and itemTag match what exists only under a retry strategy, and only in a loop.
	attemptTag = regexp.MustCompile(`^\{\{\s*(retries\s*\}|lastRetry\.)`)
	itemTag    = regexp.MustCompile(`^\{\{\s*item\s*\}`)
)

// tagsAreResolved holds that no tag of the API's own scopes reaches a container's command, arguments, environment or script.
func tagsAreResolved(state *replay.State, change *replay.PodChange) string {
	if change.Before.Created != nil || change.After.Node == "" {
		return ""
	}
	workflow := state.Named(change.After.Workflow)
	if workflow == nil {
		return ""
	}
	spec := object(state.Object(change.After.UID)).at("spec")
	for _, container := range slices.Concat(asList(spec["containers"]), asList(spec["initContainers"])) {
		container := asObject(container)
		values := slices.Concat(asList(container["command"]), asList(container["args"]))
		for _, variable := range asList(container["env"]) {
			values = append(values, asObject(variable)["value"])
		}
		for _, value := range values {
			text, _ := value.(string)
			if !strings.Contains(text, "{{") {
				continue
			}
			if tag := runOf(state, workflow).unresolved(forTheStep(text), change.After.Node, true); tag != "" {
				return fmt.Sprintf("the pod of %s was given %s unresolved", state.PodPath(change.After), tag)
			}
		}
	}
	return ""
}

// forTheStep leaves only the script of a JSON object. That is how an engine instructs its executor, and the rest may hold tags for later.
func forTheStep(text string) string {
	var instructions map[string]any
	if json.Unmarshal([]byte(text), &instructions) != nil {
		return text
	}
	return object(instructions).text("script") + object(instructions).at("script").text("source")
}

// outputsAreResolved holds the same of the outputs that a steps or DAG template works out.
func outputsAreResolved(state *replay.State, r *replay.Revision, change replay.NodeChange) string {
	if !became(change, history.Succeeded) || change.After.Type != "Steps" && change.After.Type != "DAG" {
		return ""
	}
	return unresolvedIn(state, r, change, "output", change.After.Outputs)
}

// inputsAreResolved holds the same of the inputs that a node shows. Those of a Retry node are for its attempts to complete.
func inputsAreResolved(state *replay.State, r *replay.Revision, change replay.NodeChange) string {
	if !became(change, history.Succeeded) || change.After.Type == replay.TypeRetry {
		return ""
	}
	return unresolvedIn(state, r, change, "input", change.After.Inputs)
}

func unresolvedIn(state *replay.State, r *replay.Revision, change replay.NodeChange, kind string, values replay.Values) string {
	for _, parameter := range values.Parameters {
		if parameter.Value == nil {
			continue
		}
		if tag := runOf(state, r.Workflow).unresolved(*parameter.Value, change.After.Name, false); tag != "" {
			return fmt.Sprintf("the %s %q of %s holds %s unresolved", kind, parameter.Name, pathOf(r, change), tag)
		}
	}
	return ""
}

// unresolved returns the first tag in a node's text that the engine should have replaced, or "".
func (w run) unresolved(text, node string, inPod bool) string {
	for _, tag := range anyTag.FindAllString(text, -1) {
		isOwn := earlyTag.MatchString(tag)
		if forPod := podTag.MatchString(tag); inPod {
			isOwn = isOwn || forPod
		} else {
			isOwn = isOwn && !forPod
		}
		if isOwn && w.isWritten(tag) && w.isVariableAt(node, tag) && !w.isPassedAsText(tag) {
			return tag
		}
	}
	return ""
}

// isVariableAt is false for a tag of an attempt, an item or a tick where there is none. The API leaves that in the text, for another program.
func (w run) isVariableAt(node, tag string) bool {
	switch p := w.placeOf(node); {
	case attemptTag.MatchString(tag):
		return p != nil && (p.role == asAttempt || p.isWrittenInAttempt(tag))
	case itemTag.MatchString(tag):
		return p.isWrittenInLoop(tag)
	case strings.Contains(tag, "workflow.scheduledTime"):
		return object(w.state.Object(w.UID)).at("metadata", "annotations")[replay.Prefix+"scheduled-time"] != nil
	}
	return true
}

// isWrittenInAttempt asks the innermost template that has the tag. An inline one sees its caller's attempt.
func (p *place) isWrittenInAttempt(tag string) bool {
	for ; p != nil; p = p.outer {
		if p.role != asGroup && format.Mentions(map[string]any(p.template), tag) && (p.role == asAttempt || p.call["inline"] == nil) {
			return p.role == asAttempt
		}
	}
	return false
}

func (p *place) isWrittenInLoop(tag string) bool {
	return p != nil && (loops(p.call) && format.Mentions(map[string]any(p.call), tag) || p.outer.isWrittenInLoop(tag))
}

// isWritten tells a tag of the spec from text that only came to look like one.
func (w run) isWritten(tag string) bool {
	return format.Mentions(allWritten(w.Workflow), tag)
}

// isPassedAsText reports a tag that is also in an argument of the Workflow, in a ConfigMap, or in what a step put out.
func (w run) isPassedAsText(tag string) bool {
	texts := []any{w.Spec["arguments"], w.StoredSpec["arguments"]}
	for _, other := range w.state.Objects {
		if other.Kind == "ConfigMap" {
			texts = append(texts, w.state.Object(other.UID)["data"])
		}
	}
	for key, node := range w.Nodes {
		if node.Type == replay.TypePod || node.Type == "Suspend" {
			texts = append(texts, w.status.at("nodes", key)["outputs"])
		}
	}
	return format.Mentions(texts, tag)
}
