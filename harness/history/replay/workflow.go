package replay

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/wfconform/wfconform/harness/history"
)

// Workflow is the latest revision of a Workflow, with the moments of its life.
type Workflow struct {
	WorkflowStatus
	UID, Name       string
	ResourceVersion string
	Labels          map[string]string
	// Spec is left as decoded, since the harness reads little of it.
	Spec map[string]any
	// StoredSpec and StoredTemplates are what the engine has kept of a workflowTemplateRef and of each templateRef.
	StoredSpec, StoredTemplates map[string]any
	// Nodes is keyed as status.nodes is.
	Nodes map[string]*Node

	// Each is nil until it happens. Since is when the phase last changed.
	Submitted, Since, Completed, Deleted *history.Moment
	// DeletedByUser reports that the scenario itself deleted it.
	DeletedByUser bool
	// Gone reports that the object no longer exists. A finalizer may keep it long after Deleted.
	Gone bool

	alias string
	// retryAsked is set from a manual retry until the revision that shows it.
	retryAsked bool
}

// Node is the latest revision of a node.
type Node struct {
	NodeStatus
	Key string
	// Began is when the node appeared, and Since when its phase last changed.
	Began, Since *history.Moment
}

// Revision is how one event changed a Workflow.
type Revision struct {
	Workflow *Workflow
	Before   WorkflowStatus
	Nodes    []NodeChange
	// First is set on the Workflow's first revision, and Restarted on a manual retry's.
	First, Restarted bool
	// JustDeleted is set on the first revision that shows a deletion.
	JustDeleted bool
	SpecChanged bool
	// Malformed says which values had the wrong type.
	Malformed error
}

// NodeChange is a node that a revision added (Before is nil), changed or removed (After is nil).
type NodeChange struct{ Before, After *Node }

// Path is a node's name with the Workflow's generated name replaced by `$alias`.
func (w *Workflow) Path(nodeName string) string {
	if rest, ok := strings.CutPrefix(nodeName, w.Name); ok && w.alias != "" {
		return "$" + w.alias + rest
	}
	return nodeName
}

// Alias is the name by which the scenario knows the Workflow, or "".
func (w *Workflow) Alias() string { return w.alias }

// Over reports whether the Workflow has finished or is deleted.
func (w *Workflow) Over() bool { return w.Phase.Final() || w.Deleted != nil }

// Title is how messages name the Workflow.
func (w *Workflow) Title() string {
	if w.alias == history.MainWorkflow {
		return "the workflow"
	}
	return "workflow " + w.Path(w.Name)
}

// update reads only what the patch touches, so that a revision of a large Workflow stays cheap.
func (w *Workflow) update(object map[string]any, change *history.Change, seen sighting) *Revision {
	revision := &Revision{Workflow: w, Before: w.WorkflowStatus, First: w.Submitted == nil, SpecChanged: change.Patch["spec"] != nil}
	var meta metadata
	metaErr := decode(object["metadata"], &meta)
	w.Name, w.ResourceVersion, w.Spec = meta.Name, meta.ResourceVersion, field(object, "spec")
	w.StoredSpec, w.StoredTemplates = field(object, "status", "storedWorkflowTemplateSpec"), field(object, "status", "storedTemplates")
	labels := field(object, "metadata", "labels")
	w.Labels = make(map[string]string, len(labels))
	for key := range labels {
		w.Labels[key] = textAt(labels, key)
	}

	w.WorkflowStatus = WorkflowStatus{}
	revision.Malformed = errors.Join(metaErr, decode(field(object, "status"), &w.WorkflowStatus))
	w.updateNodes(field(object, "status", "nodes"), field(change.Patch, "status", "nodes"), seen, revision)

	if revision.First {
		w.Submitted = seen.byCluster(meta.CreationTimestamp)
	}
	if revision.First || w.Phase != revision.Before.Phase {
		w.Since, w.Completed = seen.byEngine(w.stamp()), nil
		if w.Phase.Final() {
			w.Completed = w.Since
		}
	}
	if w.retryAsked && revision.Before.Phase.Final() && !w.Phase.Final() {
		w.retryAsked, revision.Restarted = false, true
	}
	w.Gone = change.Deleted
	if w.Deleted == nil && (change.Deleted || !meta.DeletionTimestamp.IsZero()) {
		w.Deleted, revision.JustDeleted = seen.unstamped(), true
	}
	return revision
}

func (w *Workflow) updateNodes(nodes, patched map[string]any, seen sighting, revision *Revision) {
	keys := slices.Sorted(maps.Keys(patched))
	if nodes == nil {
		keys = slices.Sorted(maps.Keys(w.Nodes))
	}
	for _, key := range keys {
		before := w.Nodes[key]
		if nodes[key] == nil {
			if before != nil {
				delete(w.Nodes, key)
				revision.Nodes = append(revision.Nodes, NodeChange{Before: before})
			}
			continue
		}
		after := &Node{Key: key}
		if err := decode(nodes[key], &after.NodeStatus); err != nil {
			revision.Malformed = errors.Join(revision.Malformed, fmt.Errorf("node %s: %w", key, err))
		}
		after.Began, after.Since = seen.byEngine(after.StartedAt), seen.byEngine(after.stamp())
		if before != nil {
			after.Began = before.Began
			if before.Phase == after.Phase {
				after.Since = before.Since
			}
		}
		w.Nodes[key] = after
		revision.Nodes = append(revision.Nodes, NodeChange{before, after})
	}
	slices.SortStableFunc(revision.Nodes, func(a, b NodeChange) int { return strings.Compare(a.Node().Name, b.Node().Name) })
}

// Node is the node as it last was.
func (c NodeChange) Node() *Node {
	if c.After != nil {
		return c.After
	}
	return c.Before
}

// SpecWith is the Workflow's own spec if that sets a field, else the one that it took from a WorkflowTemplate.
func (w *Workflow) SpecWith(key string) map[string]any {
	if w.Spec[key] != nil {
		return w.Spec
	}
	return w.StoredSpec
}

// Setting is a field of the spec that is in force.
func (w *Workflow) Setting(key string) any { return w.SpecWith(key)[key] }

// Deadline is when activeDeadlineSeconds runs out, by the cluster's clock, if it is set.
func (w *Workflow) Deadline() (time.Time, bool) {
	var seconds int64
	if limit := w.Setting("activeDeadlineSeconds"); limit == nil || decode(limit, &seconds) != nil {
		return time.Time{}, false
	}
	return w.StartedAt.Add(time.Duration(seconds) * time.Second), true
}
