package world

import (
	"encoding/json"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/wfconform/wfconform/engine/internal/api"
)

type (
	// Workflow is the object, as the reference engine reads it.
	Workflow = api.Workflow
	// NodeStatus is an entry of its status.nodes.
	NodeStatus = api.Node
)

// FindNode returns the node with that name. Its fields are empty if there is none.
func FindNode(wf *Workflow, name string) *NodeStatus {
	return new(wf.Status.Nodes[api.NodeID(wf.Name, name)])
}

// PodName is the name that a node's pod has or will have. It is empty for a node of another type.
func PodName(wf *Workflow, node NodeStatus) string {
	if !node.Type.HasPod() || node.IsHit() {
		return ""
	}
	return api.PodName(wf, &node)
}

// Revision is one state of an object. It stays valid while the world goes on, and nobody may change the object.
type Revision struct {
	Time time.Time
	// One of these three is set. Other is the JSON of any other kind.
	Workflow *Workflow
	Pod      *corev1.Pod
	Other    json.RawMessage
	Deleted  bool
}

// JSON encodes the object as an API server would send it.
func (r Revision) JSON() ([]byte, error) {
	switch {
	case r.Pod != nil:
		return json.Marshal(r.Pod)
	case r.Workflow != nil:
		return json.Marshal(r.Workflow)
	}
	return r.Other, nil
}

func (w *World) emit(revision Revision) {
	w.wakeWatchers(revision)
	w.tellCron(revision)
	if revision.Time = w.Now(); w.options.OnRevision != nil {
		w.options.OnRevision(revision)
	}
}
