package world

import (
	"bytes"
	"encoding/json"
	"iter"
	"time"

	"github.com/wfconform/wfconform/engine/internal/api"
	virtual "github.com/wfconform/wfconform/engine/internal/world"
)

// Revision is one state of a Workflow or a Pod. It stays valid while the world goes on.
type Revision struct {
	Time time.Time
	// Kind is "Workflow" or "Pod".
	Kind    string
	Name    string
	Deleted bool

	inner virtual.Revision
}

func revisionOf(inner virtual.Revision) Revision {
	r := Revision{Time: inner.Time, Deleted: inner.Deleted, inner: inner}
	if inner.Pod != nil {
		r.Kind, r.Name = "Pod", inner.Pod.Name
	} else {
		r.Kind, r.Name = "Workflow", inner.Workflow.Name
	}
	return r
}

// JSON encodes the object as an API server would send it.
func (r Revision) JSON() ([]byte, error) {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	var err error
	if r.inner.Pod != nil {
		err = encoder.Encode(r.inner.Pod)
	} else {
		err = encoder.Encode(r.inner.Workflow)
	}
	return encoded.Bytes(), err
}

// Nodes lists a Workflow's nodes in no order, at far less cost than decoding [Revision.JSON].
func (r Revision) Nodes() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		if r.inner.Workflow == nil {
			return
		}
		for _, node := range r.inner.Workflow.Status.Nodes {
			if !yield(nodeOf(r.inner.Workflow, &node)) {
				return
			}
		}
	}
}

// Node identifies an entry of a Workflow's status.nodes.
type Node struct {
	Workflow, Name string
	// Template is empty for an inline one.
	Template string
	// Pod is the name that its pod has or will have. It is empty for a node of another type.
	Pod string
	// Attempt says that the node is one try under a retryStrategy.
	Attempt bool
}

func nodeOf(wf *api.Workflow, node *api.Node) Node {
	n := Node{Workflow: wf.Name, Name: node.Name, Template: node.Template(), Attempt: node.Flag.Retried}
	if node.Type == api.NodePod {
		n.Pod = api.PodName(wf, node)
	}
	return n
}
