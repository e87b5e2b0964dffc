// Package standin rewrites a user's workflow so that it keeps its control flow and can do nothing else.
//
// It copies only the fields that it lists. So no image, command, volume, address or credential gets through,
// whatever the API may add. What is missing, such as a parameter or an output, gets a value that suits its use.
package standin

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/harness/format/schema"
	"github.com/wfconform/wfconform/harness/history"
)

// Object is a part of a manifest. Whatever has the wrong shape is left for the engine to refuse.
type Object = map[string]any

// Name is that of the Workflow.
const Name = "check"

// Given is what the user has. Nothing changes it.
type Given struct {
	// Subject is a Workflow, a CronWorkflow or a template of either scope.
	Subject Object
	// Entrypoint replaces the subject's, if it is set.
	Entrypoint string
	Parameters map[string]string
	// Find returns another manifest, or nil. Holders lists the names of all templates of a kind.
	Find    func(kind, name string) Object
	Holders func(kind string) []string
}

// Bundle is a workflow that is safe to play, with all that it needs.
type Bundle struct {
	Workflow Object
	// Cron is the subject, if that is a CronWorkflow.
	Cron Object
	// Others are the templates, and the ConfigMap of the semaphores.
	Others []Object
	// Leaves are the templates that have a pod, by the number in the annotation [LeafAnnotation].
	Leaves []*Leaf
	Values *Values
	// Parameters has the workflow's, and MadeUp names those that are not the user's.
	Parameters map[string]string
	MadeUp     []string
	// Hooks names, by step or by "" for the workflow, the hooks that have an expression.
	Hooks map[string][]string
	// Never has the steps whose condition is a constant.
	Never []string
	// Notes tell what stands in for what, and Gaps what cannot be walked for want of a file.
	Notes, Gaps []string

	given Given
	// base is the spec of the workflowTemplateRef, or nil.
	base Object
	// limits has those of the semaphores, by key.
	limits map[string]any
	// mostItems is how many a loop keeps.
	mostItems int
	text      string
}

// Make returns an error if there is nothing to run.
func Make(given Given) (*Bundle, error) {
	b := &Bundle{given: given, Values: newValues(), Parameters: map[string]string{}, Hooks: map[string][]string{}, limits: Object{}}
	subject := Copy(given.Subject)
	spec := at(subject, "spec")
	switch kind := text(subject["kind"]); {
	case kind == history.KindCronWorkflow:
		spec = at(spec, "workflowSpec")
	case kind != history.KindWorkflow && spec != nil:
		spec = Object{"workflowTemplateRef": Object{"name": nameOf(subject), "clusterScope": kind == ClusterTemplate}}
	}
	if spec == nil {
		return nil, fmt.Errorf("the %s has no spec", subject["kind"])
	}
	if given.Entrypoint != "" {
		spec["entrypoint"] = given.Entrypoint
	}
	if err := b.gather(spec); err != nil {
		return nil, err
	}
	specs := []Object{spec}
	for _, holder := range b.Others {
		specs = append(specs, at(holder, "spec"))
	}
	b.mostItems = mostItems(specs)
	for _, each := range specs {
		b.Values.learn(each)
	}
	delete(b.base, "suspend") // A resume could not undo it.
	for _, each := range specs {
		b.rewriteSpec(each)
	}
	b.text = encode(specs)
	b.supplyArguments(spec, b.base)
	b.Workflow = Manifest(history.KindWorkflow, Name, spec)
	b.Workflow["metadata"] = b.metadata(subject)
	if subject["kind"] == history.KindCronWorkflow {
		b.Cron = cronOf(subject, spec)
	}
	if len(b.limits) > 0 {
		b.Others = append(b.Others, Object{"apiVersion": "v1", "kind": "ConfigMap", "metadata": Object{"name": LimitsName}, "data": b.limits})
	}
	return b, nil
}

// Mentions reports whether the specs have any of the fields.
func (b *Bundle) Mentions(fields ...string) bool {
	return slices.ContainsFunc(fields, func(field string) bool { return strings.Contains(b.text, `"`+field+`":`) })
}

func (b *Bundle) note(format string, args ...any) {
	b.Notes = appendNew(b.Notes, fmt.Sprintf(format, args...))
}

func (b *Bundle) rewriteSpec(spec Object) {
	keep(spec, "entrypoint", "arguments", "templates", "templateDefaults", "workflowTemplateRef", "workflowMetadata", "onExit", "hooks", "retryStrategy",
		"activeDeadlineSeconds", "ttlStrategy", "podGC", "suspend", "parallelism", "priority", "synchronization", "artifactGC",
		"volumeClaimTemplates", "volumeClaimGC", "podDisruptionBudget")
	keep(at(spec, "artifactGC"), "strategy", "forceFinalizerRemoval")
	keep(at(spec, "podGC"), "strategy", "deleteDelayDuration")
	for _, kind := range []string{"labels", "annotations", "labelsFrom"} {
		maps.DeleteFunc(at(spec, "workflowMetadata", kind), func(key string, _ any) bool { return isSteering(key) })
	}
	if spec["podDisruptionBudget"] != nil {
		spec["podDisruptionBudget"] = Object{"minAvailable": int64(1)}
	}
	for _, claim := range Objects(spec["volumeClaimTemplates"]) {
		claim["metadata"] = Object{"name": nameOf(claim)}
		claim["spec"] = Object{"accessModes": []any{"ReadWriteOnce"}, "resources": Object{"requests": Object{"storage": "1Mi"}}}
		keep(claim, "metadata", "spec")
	}
	b.rewriteCall("", spec)
	b.rewriteLimits(spec)
	for _, template := range Objects(spec["templates"]) {
		b.rewriteTemplate(text(template["name"]), template)
	}
	b.rewriteDefaults(at(spec, "templateDefaults"))
}

var metadataTag = regexp.MustCompile(`workflow\.(labels|annotations)(?:\.([\w./-]+)|\[\\?['"]([\w./-]+))`)

// metadata has only the labels and annotations that the specs read. Those that a client or a CronWorkflow adds are made up.
func (b *Bundle) metadata(subject Object) Object {
	metadata := Object{"name": Name}
	add := func(kind, key string, value any) {
		if metadata[kind] == nil {
			metadata[kind] = Object{}
		}
		at(metadata, kind)[key] = value
	}
	for _, match := range metadataTag.FindAllStringSubmatch(b.text, -1) {
		kind, key := match[1], match[2]+match[3]
		if value := at(subject, "metadata", kind)[key]; key != "json" && !isSteering(key) && value != nil {
			add(kind, key, value)
		} else if key != "json" && !isSteering(key) {
			add(kind, key, plainValue)
		}
	}
	if strings.Contains(b.text, "workflow.scheduledTime") {
		add("annotations", "workflows.argoproj.io/scheduled-time", "2030-01-01T00:00:00Z")
	}
	return metadata
}

// isSteering reports a label that would hand the workflow to another controller, or hide it from its own.
func isSteering(key string) bool {
	return slices.Contains([]string{"workflows.argoproj.io/controller-instanceid", "workflows.argoproj.io/completed"}, key)
}

func cronOf(subject, spec Object) Object {
	own := maps.Clone(at(subject, "spec"))
	delete(own, "suspend")
	own["workflowSpec"] = spec
	cron := Manifest(history.KindCronWorkflow, Name, own)
	for _, kind := range []string{"labels", "annotations"} {
		if entries := at(subject, "metadata", kind); entries != nil {
			at(cron, "metadata")[kind] = entries
		}
	}
	return cron
}

// Manifest makes one of the Workflow API.
func Manifest(kind, name string, spec Object) Object {
	return Object{"apiVersion": schema.WorkflowAPI, "kind": kind, "metadata": Object{"name": name}, "spec": spec}
}

func encode(value any) string {
	encoded, _ := json.Marshal(value) // It was decoded from YAML.
	return string(encoded)
}
