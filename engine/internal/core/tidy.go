package core

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/wfconform/wfconform/engine/internal/api"
)

// sortPods tells this run's pods from those of a run before a manual retry, or of a deleted workflow of the same name.
func (p *pass) sortPods() {
	p.pods, p.leftovers = make(map[string]*corev1.Pod, len(p.in.Pods)), map[string]*corev1.Pod{}
	run := runOf(p.wf)
	for _, pod := range p.in.Pods {
		id, owned := pod.Annotations[api.AnnotationNodeID], metav1.IsControlledBy(pod, p.wf)
		switch {
		case owned && runOf(pod) == run:
			p.pods[id] = pod
		case !owned || runOf(pod) < run:
			p.leftovers[id] = pod
		}
	}
}

// tidyPods asks for whatever brings the pods into line with their nodes.
func (p *pass) tidyPods() {
	gc := p.newCollector()
	for _, id := range slices.Sorted(maps.Keys(p.leftovers)) {
		pod, node := p.leftovers[id], p.nodes[id]
		owned := metav1.IsControlledBy(pod, p.wf)
		if node != nil && !finished(node) || node == nil && owned {
			p.deletePod(pod)
		} else if owned {
			p.retire(gc, node, pod)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(p.pods)) {
		if pod, node := p.pods[id], p.nodes[id]; node != nil && isReplaced(node, pod) {
			p.deletePod(pod)
		} else if finished(node) || p.wf.Status.Phase.Finished() {
			p.retire(gc, node, pod)
		}
	}
	for _, id := range p.podOrder {
		if pod := p.newPods[id]; !finished(p.nodes[id]) && p.leftovers[id] == nil {
			p.actions = append(p.actions, Action{Kind: CreatePod, Name: pod.Name, Pod: pod})
		}
	}
}

// retire ends the pod of a finished node if it is still alive, and labels or collects it once it is not.
func (p *pass) retire(gc collector, node *api.Node, pod *corev1.Pod) {
	switch deadline := pod.Spec.ActiveDeadlineSeconds; {
	case pod.DeletionTimestamp != nil:
	case pod.Status.Phase == corev1.PodSucceeded || pod.Status.Phase == corev1.PodFailed:
		if p.collectable(gc, node, pod) {
			p.deletePod(pod)
		} else if pod.Labels[api.LabelCompleted] != "true" {
			p.act(LabelPod, pod)
		}
	case pod.Status.Phase != corev1.PodRunning:
		p.deletePod(pod)
	case deadline == nil || *deadline > KillDeadlineSeconds:
		p.act(KillPod, pod)
	}
}

func (p *pass) deletePod(pod *corev1.Pod) {
	if pod.DeletionTimestamp == nil {
		p.act(DeletePod, pod)
	}
}

func (p *pass) act(kind ActionKind, pod *corev1.Pod) {
	p.actions = append(p.actions, Action{Kind: kind, Name: pod.Name, UID: pod.UID})
}
