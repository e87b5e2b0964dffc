package core

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/wfconform/wfconform/engine/internal/api"
)

// fulfilled reports whether what follows a node may start: it has ended, or it is a daemon that is ready.
func fulfilled(node *api.Node) bool { return node != nil && (node.Phase.Finished() || node.Daemoned) }

// markDaemon lets the steps after a Pod or Retry node start.
func (p *pass) markDaemon(node *api.Node, ip string) {
	if !node.Daemoned {
		node.Daemoned, node.PodIP, p.daemons, p.moved = true, ip, append(p.daemons, node), true
		p.release(node)
	}
}

// endDaemons lets the daemons inside a node succeed, or all of them if it is nil. tidyPods then ends their pods.
func (p *pass) endDaemons(owner *api.Node) {
	for _, daemon := range p.daemons {
		if !daemon.Daemoned || owner != nil && !isInside(daemon, owner) {
			continue
		}
		if p.finish(daemon, api.Succeeded, ""); daemon.Type == api.NodePod {
			p.decide(DecisionKill, daemon.Name, "the daemon is stopped, because its template has ended")
		}
	}
}

// loseDaemon reopens what had counted a daemon as done, now that it has died, so that it is retried or fails its group.
func (p *pass) loseDaemon(daemon *api.Node) {
	for _, node := range p.nodes {
		switch {
		case node.Type != api.NodeRetry && node.Type != api.NodeStepGroup || !slices.Contains(p.members(node), daemon):
		case node.Type == api.NodeRetry:
			node.Daemoned, node.PodIP = false, ""
			p.loseDaemon(node)
		case node.Phase == api.Succeeded && !finished(p.nodes[node.BoundaryID]):
			node.Phase, node.FinishedAt = api.Running, metav1.Time{}
		}
	}
}
