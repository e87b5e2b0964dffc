package standin

import (
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/scenario"
)

// The annotations of a stand-in's pod. The second has the tags of the fields that were left out, which an engine must still resolve.
const (
	LeafAnnotation = "wfconform/stand-in"
	TagsAnnotation = "wfconform/tags"
)

// The folders of a stand-in's outputs. The second is a volume.
const (
	OwnFolder    = "/tmp/own"
	SharedFolder = "/tmp/shared"
)

// Leaf is a template that has a pod.
type Leaf struct {
	// Name is the template's, or that of its step if it is inline.
	Name string
	// Outputs has the path of each output parameter, and Files those of the output artifacts.
	Outputs map[string]string
	Files   []string
	Daemon  bool
	// Task says that it is an HTTP, resource or data template.
	Task bool
}

var controlFields = []string{
	"name", "inputs", "outputs", "daemon", "retryStrategy", "parallelism", "failFast", "timeout", "pendingTimeout", "activeDeadlineSeconds", "memoize", "synchronization",
}

// Container is one that does nothing.
func Container() Object { return Object{"image": scenario.Image, "command": []any{"true"}} }

func (b *Bundle) rewriteTemplate(name string, template Object) {
	b.rewriteLimits(template)
	for _, input := range Objects(at(template, "inputs")["parameters"]) {
		b.resolve(input, "default")
		b.shorten(input)
	}
	if !slices.ContainsFunc([]string{"steps", "dag", "suspend"}, func(kind string) bool { return template[kind] != nil }) {
		b.rewriteLeaf(name, template)
		return
	}
	keep(template, append([]string{"steps", "dag", "suspend"}, controlFields...)...)
	for _, input := range Objects(at(template, "inputs")["artifacts"]) {
		rewriteSource(input)
	}
	for _, output := range Objects(at(template, "outputs")["artifacts"]) {
		rewriteSource(output)
	}
	for _, step := range stepsOf(template) {
		name := text(step["name"])
		b.rewriteCall(name, step)
		b.cutLoop(name, step)
		if when := text(step["when"]); when != "" && !strings.Contains(when, "{{") {
			b.Never = append(b.Never, name)
		}
		if inline := at(step, "inline"); inline != nil {
			b.rewriteTemplate(name, inline)
		}
	}
}

// rewriteCall takes a spec or a step, with its hooks.
func (b *Bundle) rewriteCall(name string, call Object) {
	for _, each := range append(hooksOf(call), call) {
		for _, parameter := range Objects(at(each, "arguments")["parameters"]) {
			b.resolve(parameter, "value")
			b.shorten(parameter)
		}
		for _, argument := range Objects(at(each, "arguments")["artifacts"]) {
			if rewriteSource(argument); firstOf(argument["from"], argument["fromExpression"]) == nil {
				argument["raw"] = rawContent()
			}
		}
	}
	for _, hook := range slices.Sorted(maps.Keys(at(call, "hooks"))) {
		if hook != "exit" {
			b.Hooks[name] = appendNew(b.Hooks[name], hook)
		}
	}
}

// resolve puts into a field the value that a parameter would take from a ConfigMap or an event.
func (b *Bundle) resolve(parameter Object, field string) {
	from := at(parameter, "valueFrom")
	if from == nil {
		return
	}
	name := text(parameter["name"])
	value := firstOf(b.entryOf(at(from, "configMapKeyRef")), parameter[field], from["default"], parameter["default"])
	if value == nil && parameter["value"] == nil {
		value, b.MadeUp = b.Values.Choices(Parameter(name))[0], append(b.MadeUp, name)
		b.note("the source of the parameter %s is not among the files given, so %q stands in", name, value)
	}
	if delete(parameter, "valueFrom"); value != nil {
		parameter[field] = value
	}
}

func (b *Bundle) entryOf(reference Object) any {
	return at(b.given.Find("ConfigMap", text(reference["name"])), "data")[text(reference["key"])]
}

func rawContent() Object { return Object{"data": "stand-in"} }

var artifactFields = []string{"name", "path", "from", "fromExpression", "subPath", "optional", "globalName", "archive", "artifactGC"}

// rewriteSource cuts an artifact off from any store. A stand-in's output has no parts, so only an optional one is still asked for.
func rewriteSource(artifact Object) (hadLocation bool) {
	hadLocation = slices.ContainsFunc([]string{"s3", "gcs", "azure", "oss", "hdfs", "git", "http", "artifactory", "raw", "plugin"}, func(kind string) bool { return artifact[kind] != nil })
	keep(artifact, artifactFields...)
	keep(at(artifact, "artifactGC"), "strategy")
	if artifact["optional"] != true || hadLocation {
		delete(artifact, "subPath")
	}
	if hadLocation {
		artifact["raw"] = rawContent()
	}
	return hadLocation
}

func (b *Bundle) rewriteLeaf(name string, template Object) {
	leaf, number := &Leaf{Name: name, Outputs: map[string]string{}, Daemon: template["daemon"] == true}, len(b.Leaves)
	b.Leaves = append(b.Leaves, leaf)
	old := maps.Clone(template)
	keep(template, controlFields...)
	annotations := Object{LeafAnnotation: strconv.Itoa(number)}
	if tags := tagsIn(old); tags != "" {
		annotations[TagsAnnotation] = tags
	}
	template["metadata"] = Object{"annotations": annotations}
	leaf.Task = giveBody(template, old)
	if old["plugin"] != nil {
		b.note("a pod stands in for the plugin template %s", name)
	}
	for i, input := range Objects(at(template, "inputs")["artifacts"]) {
		if rewriteSource(input); input["path"] != nil {
			input["path"] = fmt.Sprintf("/tmp/in/%d", i)
		}
	}
	b.rewriteOutputs(leaf, template, old)
	if slices.ContainsFunc(append(slices.Collect(maps.Values(leaf.Outputs)), leaf.Files...), func(file string) bool { return strings.HasPrefix(file, SharedFolder) }) {
		template["volumes"] = []any{Object{"name": "shared", "emptyDir": Object{}}}
		for _, body := range Objects([]any{template["container"], template["containerSet"]}) {
			body["volumeMounts"] = []any{Object{"name": "shared", "mountPath": SharedFolder}}
		}
	}
}

// giveBody keeps the kind of a template, and of its fields those that say how an engine goes about it.
func giveBody(template, old Object) (isTask bool) {
	switch {
	case old["containerSet"] != nil:
		set := at(old, "containerSet")
		keep(set, "containers", "retryStrategy")
		for _, container := range Objects(set["containers"]) {
			keep(container, "name", "dependencies")
			maps.Copy(container, Container())
		}
		template["containerSet"] = set
	case old["http"] != nil:
		template["http"] = Object{"url": "http://stand-in.invalid", "timeoutSeconds": at(old, "http")["timeoutSeconds"]}
		keep(at(template, "http"), "url", "timeoutSeconds")
	case old["resource"] != nil:
		resource := Object{"action": "get", "manifest": "{apiVersion: v1, kind: ConfigMap, metadata: {name: stand-in}}"}
		if from := at(old, "resource", "manifestFrom", "artifact"); from != nil {
			resource = Object{"action": "create", "manifestFrom": Object{"artifact": Object{"name": from["name"]}}, "setOwnerReference": at(old, "resource")["setOwnerReference"] == true}
		}
		template["resource"] = resource
	case old["data"] != nil:
		source, place := at(old, "data", "source", "artifactPaths", "s3"), Object{"key": "stand-in"}
		for _, field := range []string{"endpoint", "bucket"} {
			if source == nil || source[field] != nil {
				place[field] = "stand-in.invalid"
			}
		}
		template["data"] = Object{"source": Object{"artifactPaths": Object{"name": "files", "s3": place}}}
	default:
		template["container"] = Container()
	}
	return template["container"] == nil && template["containerSet"] == nil
}

func (b *Bundle) rewriteOutputs(leaf *Leaf, template, old Object) {
	outputs, folder := at(template, "outputs"), OwnFolder
	if template["containerSet"] != nil {
		folder = SharedFolder
	}
	keep(outputs, "parameters", "artifacts")
	for i, output := range Objects(outputs["parameters"]) {
		if from := at(output, "valueFrom"); from != nil {
			file := fmt.Sprintf("%s/p%d", folder, i)
			keep(from, "default")
			if leaf.Outputs[text(output["name"])], from["path"] = file, file; template["resource"] != nil {
				output["valueFrom"] = Object{"jsonPath": "{.metadata.name}"}
			}
		}
	}
	for i, output := range Objects(outputs["artifacts"]) {
		// Two outputs have the same file name here only if they had before.
		file, place := text(output["path"]), folder
		if isMounted(file, old) && !leaf.Task {
			place = SharedFolder
		}
		file = fmt.Sprintf("%s/%d/%s", place, i, digest(path.Base(file)))
		if rewriteSource(output) {
			delete(output, "raw")
			output["s3"] = Object{"key": fmt.Sprintf("{{workflow.name}}/%d-%d-%s", len(b.Leaves), i, digest(file))}
		}
		output["path"], leaf.Files = file, append(leaf.Files, file)
	}
}

func isMounted(file string, template Object) bool {
	mounts := Objects([]any{at(template, "container")["volumeMounts"], at(template, "script")["volumeMounts"]})
	return slices.ContainsFunc(mounts, func(mount Object) bool {
		return strings.HasPrefix(file+"/", strings.TrimSuffix(text(mount["mountPath"]), "/")+"/")
	})
}

func digest(text string) string { return format.ShortDigest(format.Digest([]byte(text)))[:6] }

// rewriteDefaults keeps of a default body only that there is one.
func (b *Bundle) rewriteDefaults(defaults Object) {
	container, script := defaults["container"] != nil, defaults["script"] != nil
	keep(defaults, "daemon", "retryStrategy", "parallelism", "failFast", "timeout", "pendingTimeout", "activeDeadlineSeconds", "memoize", "synchronization")
	if b.rewriteLimits(defaults); container {
		defaults["container"] = Container()
	} else if script {
		defaults["script"] = Object{"image": scenario.Image, "command": []any{"true"}, "source": "true"}
	}
}

var engineTag = regexp.MustCompile(`(?s)\{\{=.*?\}\}|\{\{\s*(?:(?:inputs|workflow|steps|tasks|item|pod|node|lastRetry)\.[^{}]*|item\s*|retries\s*)\}\}`)

// tagsIn lists the engine's tags in those fields of a template that its stand-in lacks.
func tagsIn(template Object) string {
	var tags []string
	for field, value := range template {
		if slices.Contains(controlFields, field) || field == "metrics" {
			continue
		}
		for _, inner := range format.Within(value) {
			tags = append(tags, engineTag.FindAllString(text(inner), -1)...)
		}
	}
	slices.Sort(tags)
	return strings.Join(slices.Compact(tags), " ")
}
