package core

import (
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/pods"
)

// addContainers gives each container of a set a node, under its dependencies or else under the pod's node.
func (p *pass) addContainers(inv *invocation) {
	set, pod := inv.body.ContainerSet, inv.node
	nodeOf := func(container string) *api.Node { return p.node(pod.Name + "." + container) }
	if set == nil || nodeOf(set.Containers[0].Name) != nil {
		return
	}
	inside := &frame{boundary: pod, library: inv.library}
	for _, c := range set.Containers {
		p.add(&call{frame: inside, name: pod.Name + "." + c.Name, step: inv.step, flag: inv.flag}, api.NodeContainer, api.Pending)
	}
	for _, c := range set.Containers {
		if len(c.Dependencies) == 0 {
			link(pod, nodeOf(c.Name))
		}
		for _, dependency := range c.Dependencies {
			link(nodeOf(dependency), nodeOf(c.Name))
		}
	}
}

// containers returns the Container nodes of a Pod node, and the last among them.
func (p *pass) containers(pod *api.Node) (all, last []*api.Node) {
	seen := map[string]bool{}
	var visit func(*api.Node)
	visit = func(parent *api.Node) {
		isLast := parent != pod
		for _, child := range p.lookUp(parent.Children) {
			if child.Type != api.NodeContainer || child.BoundaryID != pod.ID {
				continue
			}
			if isLast = false; !seen[child.ID] {
				seen[child.ID], all = true, append(all, child)
				visit(child)
			}
		}
		if isLast {
			last = append(last, parent)
		}
	}
	visit(pod)
	return all, last
}

func (p *pass) followContainers(node *api.Node, pod *corev1.Pod) {
	containers, _ := p.containers(node)
	for _, container := range containers {
		switch phase, message := pods.AssessContainer(pod, strings.TrimPrefix(container.Name, node.Name+".")); {
		case phase.Finished():
			p.finish(container, phase, message)
		case phase == api.Running && !finished(container):
			container.Phase = phase
		}
	}
}

// endContainers gives the containers that have not ended by themselves the outcome of their pod.
func (p *pass) endContainers(pod *api.Node) {
	containers, _ := p.containers(pod)
	for _, container := range containers {
		p.finish(container, pod.Phase, pod.Message)
	}
}
