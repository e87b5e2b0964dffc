package tree

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/decision"
)

// MarkDaemon lets the steps after a Pod or Retry node start.
func (t *Tree) MarkDaemon(node *api.Node, ip string) {
	if !node.Daemoned {
		node.Daemoned, node.PodIP, t.daemons = true, ip, append(t.daemons, node)
		t.Changes++
		t.release(node.ID)
	}
}

// HasDaemon reports whether a step or task of the given template is a daemon that still runs.
func (t *Tree) HasDaemon(boundary *api.Node) bool {
	return slices.ContainsFunc(t.daemons, func(daemon *api.Node) bool { return daemon.Daemoned && daemon.BoundaryID == boundary.ID })
}

// EndDaemons lets the daemons inside a node succeed, or all of them if it is nil. The core then ends their pods.
func (t *Tree) EndDaemons(owner *api.Node) {
	for _, daemon := range t.daemons {
		if !daemon.Daemoned || owner != nil && !IsInside(daemon, owner) {
			continue
		}
		if t.Finish(daemon, api.Succeeded, ""); daemon.Type == api.NodePod {
			t.log.Add(decision.Kill, daemon, decision.Daemon).Say("the daemon is stopped, because its template has ended")
		}
	}
}

// LoseDaemon reopens what had counted a daemon as done, now that it has died, so that it is retried or fails its group.
func (t *Tree) LoseDaemon(daemon *api.Node) {
	clear(t.index.bookmarks)
	for _, node := range t.All() {
		switch {
		case node.Type != api.NodeRetry && node.Type != api.NodeStepGroup || !slices.Contains(t.Members(node), daemon):
		case node.Type == api.NodeRetry:
			node.Daemoned, node.PodIP = false, ""
			t.LoseDaemon(node)
		case node.Phase == api.Succeeded && !t.Node(node.BoundaryID).Finished():
			node.Phase, node.FinishedAt = api.Running, metav1.Time{}
		}
	}
}
