package record

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/wfconform/wfconform/harness/format/schema"
	"github.com/wfconform/wfconform/harness/history/replay"
)

// tidy takes out what a cluster added to a manifest and, unless it is to stay as it is, what ties it to that cluster.
func (in *Input) tidy(manifest node) {
	if shutdown := manifest.At("spec", "shutdown").String(); shutdown != "" && !manifest.At("status").IsEmpty() {
		manifest.At("spec").Remove("shutdown")
		in.changed("spec.shutdown is left out: to do as the reporter did, add a `%s` step.", strings.ToLower(shutdown))
	}
	manifest.Remove("status")
	tidyMetadata(manifest)
	if manifest.APIVersion() != schema.WorkflowAPI {
		return
	}
	eachObject(manifest, func(object node, s schema.Schema) {
		// Argo's types write these even when they are empty.
		for _, key := range []string{"inputs", "outputs", "metadata", "arguments", "resources", "name"} {
			if object.At(key).IsEmpty() {
				object.Remove(key)
			}
		}
		if !in.options.AsIs {
			in.detach(object, s)
		}
		if s.Has("containerSet") {
			in.moveToBusybox(object)
		}
	})
}

func (in *Input) detach(object node, s schema.Schema) {
	var keys []string
	if s.Has("schedulerName") {
		keys = []string{"serviceAccountName", "executor", "imagePullSecrets", "nodeSelector", "affinity", "schedulerName", "priorityClassName", "podPriorityClassName"}
	}
	if s.Has("artifactRepositoryRef") && !in.options.SideEffects {
		keys = append(keys, "artifactRepositoryRef")
	}
	if s.Has("database") {
		keys = []string{"namespace"}
	}
	for _, key := range keys {
		if !object.At(key).IsEmpty() && !object.At(key).Has(replay.NowhereLabel) {
			object.Remove(key)
			in.changed("%s is left out, as it belongs to the reporter's cluster.", key)
		}
	}
}

func tidyMetadata(manifest node) {
	metadata := manifest.At("metadata")
	if name := nameOf(manifest); !isWorkflow(manifest) && name != "" {
		metadata.Set("name", text(name)).Remove("generateName")
	} else if metadata.Has("generateName") && metadata.Has("uid") {
		metadata.Remove("name")
	}
	for _, key := range metadata.Keys() {
		if !slices.Contains([]string{"name", "generateName", "labels", "annotations"}, key) {
			metadata.Remove(key)
		}
	}
	for _, group := range []string{"labels", "annotations"} {
		entries := metadata.At(group)
		for _, key := range entries.Keys() {
			// Among these is the instance id, for which any other controller would ignore the Workflow.
			ofEngine := strings.HasPrefix(key, replay.Prefix) && !isReadBySpecs(key)
			if ofEngine || strings.HasPrefix(key, "kubectl.kubernetes.io/") {
				entries.Remove(key)
			} else if value := entries.At(key); !value.IsMapping() && !value.IsList() {
				entries.Set(key, text(value.String()))
			}
		}
		if entries.IsEmpty() {
			metadata.Remove(group)
		}
	}
}

var notInAlias = regexp.MustCompile(`[^a-z0-9]+`)

// giveAlias names a further Workflow so that expectations can tell it from the others.
func giveAlias(workflow node, taken map[string]bool) {
	stem := notInAlias.ReplaceAllString(strings.ToLower(nameOf(workflow)), "-")
	if stem = strings.Trim(stem[:min(len(stem), 24)], "-"); stem == "" {
		stem = "other"
	}
	alias := stem
	for i := 2; taken[alias]; i++ {
		alias = stem + "-" + strconv.Itoa(i)
	}
	taken[alias] = true
	workflow.Ensure("metadata", mapping()).Set("name", text(alias)).Remove("generateName")
}
