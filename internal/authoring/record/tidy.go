package record

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/wfconform/wfconform/harness/format/schema"
	"github.com/wfconform/wfconform/harness/history/replay"
)

// tidy takes out what a cluster added to a manifest and, unless it is to stay as it is, what ties it to that cluster.
func (in *Input) tidy(manifest node) {
	if shutdown := manifest.at("spec", "shutdown").String(); shutdown != "" && !manifest.at("status").isEmpty() {
		manifest.at("spec").remove("shutdown")
		in.changed("spec.shutdown is left out: to do as the reporter did, add a `%s` step.", strings.ToLower(shutdown))
	}
	manifest.remove("status")
	tidyMetadata(manifest)
	if manifest.at("apiVersion").String() != schema.WorkflowAPI {
		return
	}
	manifest.each(shapeOf(manifest), func(object node, s *schema.Shape) {
		// Argo's types write these even when they are empty.
		for _, key := range []string{"inputs", "outputs", "metadata", "arguments", "resources", "name"} {
			if object.at(key).isEmpty() {
				object.remove(key)
			}
		}
		if !in.options.AsIs {
			in.detach(object, s)
		}
		if _, isTemplate := s.Fields["containerSet"]; isTemplate {
			in.moveToBusybox(object)
		}
	})
}

func (in *Input) detach(object node, s *schema.Shape) {
	var keys []string
	if _, placesPods := s.Fields["schedulerName"]; placesPods {
		keys = []string{"serviceAccountName", "executor", "imagePullSecrets", "nodeSelector", "affinity", "schedulerName", "priorityClassName", "podPriorityClassName"}
	}
	if _, isLock := s.Fields["database"]; isLock {
		keys = []string{"namespace"}
	}
	for _, key := range keys {
		if !object.at(key).isEmpty() && object.at(key, replay.NowhereLabel).Node == nil {
			object.remove(key)
			in.changed("%s is left out, as it belongs to the reporter's cluster.", key)
		}
	}
}

func tidyMetadata(manifest node) {
	metadata := manifest.at("metadata")
	if name := nameOf(manifest); !isWorkflow(manifest) && name != "" {
		metadata.set("name", text(name)).remove("generateName")
	} else if metadata.at("generateName").Node != nil && metadata.at("uid").Node != nil {
		metadata.remove("name")
	}
	for _, key := range metadata.keys() {
		if !slices.Contains([]string{"name", "generateName", "labels", "annotations"}, key) {
			metadata.remove(key)
		}
	}
	for _, group := range []string{"labels", "annotations"} {
		entries := metadata.at(group)
		for _, key := range entries.keys() {
			// Among these is the instance id, for which any other controller would ignore the Workflow.
			ofEngine := strings.HasPrefix(key, replay.Prefix) && key != replay.Prefix+"configmap-type"
			if ofEngine || strings.HasPrefix(key, "kubectl.kubernetes.io/") {
				entries.remove(key)
			} else if entries.at(key).is(yaml.ScalarNode) {
				entries.set(key, text(entries.at(key).String()))
			}
		}
		if entries.isEmpty() {
			metadata.remove(group)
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
	workflow.child("metadata", yaml.MappingNode).set("name", text(alias)).remove("generateName")
}
