package api

import (
	"hash/fnv"
	"strconv"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// NodeType says what a node stands for.
type NodeType string

// The node types.
const (
	NodePod       NodeType = "Pod"
	NodeContainer NodeType = "Container"
	NodeSteps     NodeType = "Steps"
	NodeStepGroup NodeType = "StepGroup"
	NodeDAG       NodeType = "DAG"
	NodeTaskGroup NodeType = "TaskGroup"
	NodeRetry     NodeType = "Retry"
	NodeSuspend   NodeType = "Suspend"
	NodeHTTP      NodeType = "HTTP"
	NodeSkipped   NodeType = "Skipped"
)

// Node is one entry of status.nodes.
type Node struct {
	ID            string       `json:"id"`
	Name          string       `json:"name"`
	DisplayName   string       `json:"displayName,omitempty"`
	Type          NodeType     `json:"type"`
	TemplateName  string       `json:"templateName,omitempty"`
	TemplateRef   *TemplateRef `json:"templateRef,omitempty"`
	TemplateScope string       `json:"templateScope,omitempty"`
	Phase         Phase        `json:"phase,omitempty"`
	BoundaryID    string       `json:"boundaryID,omitempty"`
	Message       string       `json:"message,omitempty"`
	StartedAt     metav1.Time  `json:"startedAt,omitzero"`
	FinishedAt    metav1.Time  `json:"finishedAt,omitzero"`
	Progress      string       `json:"progress,omitempty"`
	Flag          NodeFlag     `json:"nodeFlag,omitzero"`
	Inputs        *Inputs      `json:"inputs,omitempty"`
	Outputs       *Outputs     `json:"outputs,omitempty"`
	// Children are the nodes that run next, so a node can have several parents.
	Children []string `json:"children,omitempty"`
	// OutboundNodes are the last nodes of a finished Steps or DAG node.
	OutboundNodes []string `json:"outboundNodes,omitempty"`
	HostNodeName  string   `json:"hostNodeName,omitempty"`
	// Daemoned says that a daemon is ready, so that what follows it may start. PodIP is its address.
	Daemoned bool   `json:"daemoned,omitempty"`
	PodIP    string `json:"podIP,omitempty"`
	// Lock is set while the node waits for one.
	Lock NodeLock `json:"synchronizationStatus,omitzero"`
	// Memoization is set if the node's outputs come from a cache, or go into one.
	Memoization *Memoization `json:"memoizationStatus,omitempty"`
	// FailedPodRestarts counts the pods that were replaced before they ran. RestartingPodUID is the last of them.
	FailedPodRestarts int    `json:"failedPodRestarts,omitempty"`
	RestartingPodUID  string `json:"restartingPodUID,omitempty"`
}

// Finished reports whether there is a node, and its phase is final.
func (n *Node) Finished() bool { return n != nil && n.Phase.Finished() }

// Fulfilled reports whether what follows a node may start: it has ended, or it is a daemon that is ready.
func (n *Node) Fulfilled() bool { return n != nil && (n.Phase.Finished() || n.Daemoned) }

// Queued reports whether there is a node, and it waits for a lock.
func (n *Node) Queued() bool { return n != nil && n.Lock.Waiting != "" }

// DeferredMessage marks the node of a hook that has fired, but for which parallelism has no place yet.
const DeferredMessage = "Waiting for a place under parallelism"

// Deferred reports whether there is a node, and it is such a hook.
func (n *Node) Deferred() bool { return n != nil && n.Phase == Pending && n.Message == DeferredMessage }

// IsWork picks the nodes that count against parallelism.
func (n *Node) IsWork() bool { return n.Type.HasPod() || n.Type == NodeSteps || n.Type == NodeDAG }

// A hook's node is named after the node that it watches, with one of these.
const (
	ExitSuffix = ".onExit"
	HookInfix  = ".hooks."
)

// NodeFlag marks hooks and attempts. The attempts of a retried hook have both marks.
type NodeFlag struct {
	Hooked  bool `json:"hooked,omitempty"`
	Retried bool `json:"retried,omitempty"`
}

// NodeID returns the id of the node with the given name.
func NodeID(workflow, nodeName string) string {
	if nodeName == workflow {
		return workflow
	}
	return workflow + "-" + nameHash(nodeName)
}

// maxPodNamePrefix leaves room for a dash and a hash in a name of 253 characters.
const maxPodNamePrefix = 242

// The values of [AnnotationPodNameFormat].
const (
	PodNamesV1 = "v1" // the node's id
	PodNamesV2 = "v2" // with the template's name
)

// PodName returns the name of a Pod node's pod.
func PodName(wf *Workflow, node *Node) string {
	if node.Name == wf.Name || wf.Annotations[AnnotationPodNameFormat] == PodNamesV1 {
		return NodeID(wf.Name, node.Name)
	}
	prefix := wf.Name
	if template := node.Template(); template != "" {
		prefix += "-" + template
	}
	return strings.TrimRight(prefix[:min(len(prefix), maxPodNamePrefix)], ".") + "-" + nameHash(node.Name)
}

// Template returns the name of the node's template, which is empty for an inline one.
func (n *Node) Template() string {
	if n.TemplateRef != nil {
		return n.TemplateRef.Template
	}
	return n.TemplateName
}

// MemoizedPrefix starts the message of a Skipped node that stands for a pod of the workflow that was resubmitted.
const MemoizedPrefix = "original pod: "

// Outcome is the node's phase as later steps judge it: a memoized pod succeeded, though it is shown as Skipped.
func (n *Node) Outcome() Phase {
	if n.Phase == Skipped && strings.HasPrefix(n.Message, MemoizedPrefix) {
		return Succeeded
	}
	return n.Phase
}

func nameHash(name string) string {
	h := fnv.New32a()
	_, _ = h.Write([]byte(name)) // a hash never fails to write
	return strconv.FormatUint(uint64(h.Sum32()), 10)
}
