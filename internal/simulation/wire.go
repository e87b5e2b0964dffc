package simulation

import (
	"maps"
	"reflect"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	utiljson "k8s.io/apimachinery/pkg/util/json"

	"github.com/wfconform/wfconform/engine/world"
)

// wire sends revisions through JSON, so that the harness sees what it would see from an API server.
// A large part that has not changed goes through only once, and later revisions share what came out.
type wire map[types.UID]sent

// sent is the last revision of an object, and how it and its nodes came out.
type sent struct {
	world.Revision
	object, nodes map[string]any
}

func (w wire) send(revision world.Revision) (*unstructured.Unstructured, error) {
	switch {
	case revision.Workflow != nil:
		return w.sendWorkflow(revision)
	case revision.Pod != nil:
		return w.sendPod(revision)
	}
	return throughJSON(revision)
}

func (w wire) sendPod(revision world.Revision) (*unstructured.Unstructured, error) {
	news, last := *revision.Pod, w[revision.Pod.UID]
	var same omitted
	if old := last.Pod; old != nil {
		omit(&same, &news.Spec, &old.Spec, "", "spec")
		omit(&same, &news.Labels, &old.Labels, "metadata", "labels")
		omit(&same, &news.Annotations, &old.Annotations, "metadata", "annotations")
		omit(&same, &news.OwnerReferences, &old.OwnerReferences, "metadata", "ownerReferences")
		omit(&same, &news.Status.Conditions, &old.Status.Conditions, "status", "conditions")
		omit(&same, &news.Status.InitContainerStatuses, &old.Status.InitContainerStatuses, "status", "initContainerStatuses")
		omit(&same, &news.Status.ContainerStatuses, &old.Status.ContainerStatuses, "status", "containerStatuses")
	}
	object, err := throughJSON(world.Revision{Pod: &news})
	same.restore(object.Object, last.object)
	w[news.UID] = sent{Revision: revision, object: object.Object}
	return object, err
}

func (w wire) sendWorkflow(revision world.Revision) (*unstructured.Unstructured, error) {
	news, last := *revision.Workflow, w[revision.Workflow.UID]
	var same omitted
	nodes := make(map[string]any, len(news.Status.Nodes))
	if old := last.Workflow; old != nil {
		omit(&same, &news.Spec, &old.Spec, "", "spec")
		omit(&same, &news.Status.StoredSpec, &old.Status.StoredSpec, "status", "storedWorkflowTemplateSpec")
		omit(&same, &news.Status.StoredTemplates, &old.Status.StoredTemplates, "status", "storedTemplates")
		omit(&same, &news.Labels, &old.Labels, "metadata", "labels")
		omit(&same, &news.Annotations, &old.Annotations, "metadata", "annotations")
		omit(&same, &news.Status.Conditions, &old.Status.Conditions, "status", "conditions")
		if len(news.Status.Nodes) > 0 {
			news.Status.Nodes = map[string]world.NodeStatus{}
		}
		var node, before world.NodeStatus // Comparing them by address saves a copy of each.
		for id := range revision.Workflow.Status.Nodes {
			if node, before = revision.Workflow.Status.Nodes[id], old.Status.Nodes[id]; last.nodes[id] != nil && reflect.DeepEqual(&node, &before) {
				nodes[id] = last.nodes[id]
			} else {
				news.Status.Nodes[id] = node
			}
		}
	}
	object, err := throughJSON(world.Revision{Workflow: &news})
	same.restore(object.Object, last.object)
	if len(revision.Workflow.Status.Nodes) > 0 {
		status := section(object.Object, "status")
		maps.Copy(nodes, section(status, "nodes"))
		status["nodes"] = nodes
	}
	w[news.UID] = sent{revision, object.Object, nodes}
	return object, err
}

// omitted lists the parts that were left out of a revision, each by its section and its key there.
type omitted [][2]string

// omit empties a part that is as it was.
func omit[T any](same *omitted, part, old *T, section, key string) {
	if reflect.DeepEqual(part, old) {
		*part, *same = *new(T), append(*same, [2]string{section, key})
	}
}

func (same omitted) restore(object, last map[string]any) {
	for _, place := range same {
		from := last
		if place[0] != "" {
			from, _ = last[place[0]].(map[string]any)
		}
		if part, isSet := from[place[1]]; isSet {
			section(object, place[0])[place[1]] = part
		}
	}
}

// section is the mapping at a key, which it makes if need be. The key "" is the object itself.
func section(object map[string]any, key string) map[string]any {
	if key == "" {
		return object
	}
	inner, isSet := object[key].(map[string]any)
	if !isSet {
		inner = map[string]any{}
		object[key] = inner
	}
	return inner
}

func throughJSON(revision world.Revision) (*unstructured.Unstructured, error) {
	object := &unstructured.Unstructured{Object: map[string]any{}}
	encoded, err := revision.JSON()
	if err == nil {
		err = utiljson.Unmarshal(encoded, &object.Object)
	}
	return object, err
}
