package simulation

import (
	"bytes"
	"maps"
	"reflect"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	utiljson "k8s.io/apimachinery/pkg/util/json"

	"github.com/wfconform/wfconform/engine/world"
)

// wire sends revisions through JSON, so that the harness sees what it would see from an API server.
// A spec or a node that has not changed goes through only once, and later revisions share what came out.
type wire map[types.UID]sent

// sent is the last revision of an object, with its parts as they came out.
type sent struct {
	world.Revision
	spec  any
	nodes map[string]any
}

func (w wire) send(revision world.Revision) (*unstructured.Unstructured, error) {
	switch {
	case revision.Workflow != nil:
		return w.sendWorkflow(revision)
	case revision.Pod != nil:
		return w.sendPod(revision)
	}
	object, err := throughJSON(revision)
	// The world gives these no UID, by which a history knows an object.
	object.SetUID(types.UID(object.GetKind() + "-" + object.GetName()))
	return object, err
}

func (w wire) sendPod(revision world.Revision) (*unstructured.Unstructured, error) {
	news, last := *revision.Pod, w[revision.Pod.UID]
	sameSpec := last.Pod != nil && reflect.DeepEqual(&last.Pod.Spec, &revision.Pod.Spec)
	if sameSpec {
		news.Spec = corev1.PodSpec{}
	}
	object, err := throughJSON(world.Revision{Pod: &news})
	if sameSpec {
		object.Object["spec"] = last.spec
	}
	w[news.UID] = sent{Revision: revision, spec: object.Object["spec"]}
	return object, err
}

func (w wire) sendWorkflow(revision world.Revision) (*unstructured.Unstructured, error) {
	news, last := *revision.Workflow, w[revision.Workflow.UID]
	sameSpec := last.spec != nil && bytes.Equal(last.Workflow.Spec, news.Spec)
	if sameSpec {
		news.Spec = nil
	}
	nodes := make(map[string]any, len(news.Status.Nodes))
	if len(news.Status.Nodes) > 0 {
		news.Status.Nodes = map[string]world.NodeStatus{}
	}
	for id, node := range revision.Workflow.Status.Nodes {
		if known := last.nodes[id]; known != nil && reflect.DeepEqual(node, last.Workflow.Status.Nodes[id]) {
			nodes[id] = known
		} else {
			news.Status.Nodes[id] = node
		}
	}
	object, err := throughJSON(world.Revision{Workflow: &news})
	if sameSpec {
		object.Object["spec"] = last.spec
	}
	if status, _ := object.Object["status"].(map[string]any); len(revision.Workflow.Status.Nodes) > 0 && err == nil {
		changed, _ := status["nodes"].(map[string]any)
		maps.Copy(nodes, changed)
		status["nodes"] = nodes
	}
	w[news.UID] = sent{revision, object.Object["spec"], nodes}
	return object, err
}

func throughJSON(revision world.Revision) (*unstructured.Unstructured, error) {
	object := &unstructured.Unstructured{Object: map[string]any{}}
	encoded, err := revision.JSON()
	if err == nil {
		err = utiljson.Unmarshal(encoded, &object.Object)
	}
	return object, err
}
