package check

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/wfconform/wfconform/engine/world"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/internal/check/standin"
)

// Real time is dear, so every wait of a workflow becomes one of these.
const (
	realPause     = "2"
	realBackoff   = "4"
	realTimeLimit = 10
	// realStart is how long a pod may take on the way to the deadline, beyond realTimeLimit.
	realStart = 4
)

// scenario writes a finished play for a real engine, with no expectations. Pods stand in for HTTP, resource and data templates too.
func (p *play) scenario() *scenario.Scenario {
	s := &scenario.Scenario{ID: standin.Name, Steps: p.steps, Settings: p.setting.controller(), Timeout: scenario.Duration(2 * time.Minute)}
	for _, object := range slices.Concat([]standin.Object{p.workflow()}, p.neighbours(), p.followers(), p.bundle.Others) {
		manifest := scenario.Manifest{Unstructured: &unstructured.Unstructured{Object: standin.Copy(object)}}
		if manifest.GetKind() == history.KindWorkflow {
			manifest.Alias = manifest.GetName()
		}
		if manifest.Alias == standin.Name {
			manifest.Alias = history.MainWorkflow
		}
		if spec, _ := manifest.Object["spec"].(standin.Object); !strings.HasPrefix(manifest.Alias, rivalName) && strings.Contains(manifest.GetKind(), history.KindWorkflow) {
			p.makeReal(spec)
		}
		s.Manifests = append(s.Manifests, manifest)
	}
	for feature, field := range map[string]string{
		"artifacts": "artifacts", "artifact-gc": "artifactGC", "memoization": "memoize", "volume-claims": "volumeClaimTemplates", "disruption-budget": "podDisruptionBudget",
	} {
		if p.bundle.Mentions(field) {
			s.Features = append(s.Features, feature)
		}
	}
	if p.bundle.Mentions("artifacts") {
		s.Store = &scenario.Store{}
	}
	if p.bundle.Mentions("podDisruptionBudget") {
		s.Observes = []string{"PodDisruptionBudget"}
	}
	if s.Settings != nil {
		s.Features = append(s.Features, "controller-settings")
	}
	slices.Sort(s.Features)
	return s
}

// makeReal shortens the waits of a spec, drops the limits that the play did not reach, and gives each pod its script.
func (p *play) makeReal(spec standin.Object) {
	delete(spec, "ttlStrategy")
	unstructured.RemoveNestedField(spec, "podGC", "deleteDelayDuration")
	if delete(spec, "activeDeadlineSeconds"); p.hasPassedDeadline {
		before := slices.DeleteFunc(slices.Clone(p.runs), func(r *run) bool { return r.halt != "" })
		spec["activeDeadlineSeconds"] = int64(realTimeLimit + realStart*len(before))
	}
	defaults, _ := spec["templateDefaults"].(standin.Object)
	p.shortenRetries(spec)
	p.shorten(defaults)
	standin.EachTemplate(spec, func(name string, template standin.Object) {
		p.shorten(template)
		if number, found, _ := unstructured.NestedString(template, "metadata", "annotations", standin.LeafAnnotation); found {
			i, _ := strconv.Atoi(number) // The bundle wrote it.
			p.giveScripts(template, p.bundle.Leaves[i])
		} else if pause, isSuspend := template["suspend"].(standin.Object); isSuspend {
			p.shortenSuspension(name, template, pause)
		}
	})
}

func (p *play) hasDecided(kind string) bool {
	return slices.ContainsFunc(p.decisions, func(d world.Decision) bool { return string(d.Kind) == kind })
}

func (p *play) hasFate(kinds ...fateKind) bool {
	return slices.ContainsFunc(p.fates, func(f fate) bool { return slices.Contains(kinds, f.kind) })
}

// limit shortens a time limit if a pod of the play is to reach one, and otherwise drops it.
func (p *play) limit(owner standin.Object, field string, value any) {
	if owner[field] != nil && p.interrupt == nil && !p.hasPassedDeadline && p.hasFate(overruns, isStubborn, isStuck) {
		owner[field] = value
	} else {
		delete(owner, field)
	}
}

func (p *play) shorten(template standin.Object) {
	p.limit(template, "activeDeadlineSeconds", int64(realTimeLimit))
	p.limit(template, "timeout", fmt.Sprint(realTimeLimit, "s"))
	p.limit(template, "pendingTimeout", fmt.Sprint(realTimeLimit, "s"))
	p.shortenRetries(template)
}

func (p *play) shortenRetries(owner standin.Object) {
	strategy, _ := owner["retryStrategy"].(standin.Object)
	// With one node, a later attempt would wait for ever.
	delete(strategy, "affinity")
	if backoff, _ := strategy["backoff"].(standin.Object); backoff != nil {
		hasWaited, hasRetried := p.hasDecided("backoff"), p.hasDecided("retry")
		p.limit(backoff, "maxDuration", fmt.Sprint(2*realTimeLimit, "s"))
		if delete(backoff, "factor"); backoff["duration"] != nil && hasWaited && !p.hasPassedDeadline {
			backoff["duration"] = realBackoff
		} else if backoff["duration"] != nil && !hasRetried {
			backoff["duration"] = "1h"
		}
		delete(backoff, "cap")
	}
}

// shortenSuspension also makes a default of each value that the user gave, since a step of a scenario cannot.
func (p *play) shortenSuspension(name string, template, pause standin.Object) {
	isTimed := pause["duration"] != nil
	if isTimed && fmt.Sprint(pause["duration"]) != "0" {
		pause["duration"] = realPause
	}
	outputs, _, _ := unstructured.NestedFieldNoCopy(template, "outputs", "parameters")
	for _, r := range p.runs {
		if r.leaf != nil || r.template != name {
			continue
		}
		if isTimed && r.fate == overruns {
			delete(pause, "duration")
		}
		for _, output := range standin.Objects(outputs) {
			from, _ := output["valueFrom"].(standin.Object)
			if name, _ := output["name"].(string); from != nil && r.supplied[name] != "" {
				from["default"] = r.supplied[name]
			}
		}
	}
}

// giveScripts makes each container of a template do, for each node, what its stub did.
func (p *play) giveScripts(template standin.Object, leaf *standin.Leaf) {
	if leaf.Task {
		maps.DeleteFunc(template, func(field string, _ any) bool { return field == "http" || field == "resource" || field == "data" })
		template["container"] = standin.Container()
	}
	outputs, _, _ := unstructured.NestedFieldNoCopy(template, "outputs", "parameters")
	for _, output := range standin.Objects(outputs) {
		if name, _ := output["name"].(string); leaf.Task && leaf.Outputs[name] != "" {
			output["valueFrom"] = standin.Object{"path": leaf.Outputs[name]}
		}
	}
	runs := slices.DeleteFunc(slices.Clone(p.runs), func(r *run) bool { return r.leaf != leaf })
	tags, _, _ := unstructured.NestedString(template, "metadata", "annotations", standin.TagsAnnotation)
	delete(template, "metadata")
	members, _, _ := unstructured.NestedFieldNoCopy(template, "containerSet", "containers")
	for _, container := range standin.Objects([]any{template["container"], members}) {
		name, _ := container["name"].(string)
		own := slices.DeleteFunc(slices.Clone(runs), func(r *run) bool { return name != "" && r.node != r.pod+"."+name })
		setScript(container, p.script(leaf, own, name == "" || name == "main"), tags)
	}
	letErr(template, runs)
	if p.hasFate(isStubborn) {
		template["podSpecPatch"] = `{"terminationGracePeriodSeconds": 3}`
	}
	for _, f := range p.fates {
		if f.kind == isStuck && f.leaf == leaf {
			template["nodeSelector"] = standin.Object{"wfconform/nowhere": "true"}
		}
	}
}

// letErr gives a template an output that the pods which are to err do not write.
// A set may have no container that can have outputs, so there an init container fails instead.
func letErr(template standin.Object, runs []*run) {
	arms := map[string]string{}
	for _, r := range runs {
		if r.fate == errs {
			arms[r.pod] = "exit 1"
		}
	}
	switch {
	case len(arms) == 0:
	case template["containerSet"] == nil:
		standin.Add(template, standin.Object{"name": "wfconform-sound", "valueFrom": standin.Object{"path": soundFile}}, "outputs", "parameters")
	default:
		first := standin.Object{"name": "errs", "image": scenario.Image}
		setScript(first, dispatch(arms, "exit 0"), "")
		template["initContainers"] = []any{first}
	}
}
