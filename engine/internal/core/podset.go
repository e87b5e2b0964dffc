package core

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/cleanup"
	"github.com/wfconform/wfconform/engine/internal/core/deadlines"
	"github.com/wfconform/wfconform/engine/internal/core/tree"
	"github.com/wfconform/wfconform/engine/internal/pods"
	"github.com/wfconform/wfconform/engine/internal/reuse"
)

// podSet is a workflow's pods, by node id.
type podSet struct {
	wf *api.Workflow
	// current are those of this run, and leftovers those of a run before a manual retry, or of a deleted workflow of the same name.
	current, leftovers map[string]*corev1.Pod
	// collectors delete artifacts. They have no node, and go by name.
	collectors map[string]*corev1.Pod
	// wanted are to be created, in order.
	wanted  map[string]*corev1.Pod
	order   []string
	actions []Action
	reuse   reuse.Table
	// Of all pods, those that are resting are in none of the maps above until the workflow ends.
	all     []*corev1.Pod
	resting map[*corev1.Pod]bool
}

func newPodSet(wf *api.Workflow, all []*corev1.Pod, resting map[*corev1.Pod]bool, known reuse.Table) *podSet {
	s := &podSet{
		wf: wf, reuse: known, all: all, resting: resting,
		current: map[string]*corev1.Pod{}, leftovers: map[string]*corev1.Pod{}, collectors: map[string]*corev1.Pod{}, wanted: map[string]*corev1.Pod{},
	}
	if s.resting == nil {
		s.resting = map[*corev1.Pod]bool{}
	}
	s.classify()
	return s
}

func (s *podSet) classify() {
	run := runOf(s.wf)
	for _, pod := range s.all {
		if s.resting[pod] {
			continue
		}
		id, owned := pod.Annotations[api.AnnotationNodeID], metav1.IsControlledBy(pod, s.wf)
		switch {
		case pods.IsCollector(pod):
			if owned {
				s.collectors[pod.Name] = pod
			}
		case owned && runOf(pod) == run:
			s.current[id] = pod
		case !owned || runOf(pod) < run:
			s.leftovers[id] = pod
		}
	}
}

func (s *podSet) want(id string, pod *corev1.Pod) { s.wanted[id], s.order = pod, append(s.order, id) }

// tidy returns the actions that bring the pods into line with their nodes.
func (s *podSet) tidy(nodes *tree.Tree, clock *deadlines.Clock) []Action {
	if s.wf.Status.Phase.Finished() && len(s.resting) > 0 {
		clear(s.resting)
		s.classify()
	}
	var gc cleanup.Collector
	if len(s.current)+len(s.leftovers) > 0 {
		gc, _ = reuse.Of(s.reuse, reuse.BytesOf(s.wf.SpecInForce()), func() (cleanup.Collector, error) { return cleanup.NewCollector(s.wf), nil })
	}
	for _, id := range slices.Sorted(maps.Keys(s.leftovers)) {
		pod, node := s.leftovers[id], nodes.Node(id)
		owned := metav1.IsControlledBy(pod, s.wf)
		if node != nil && !node.Finished() || node == nil && owned {
			s.delete(pod)
		} else if owned {
			s.retire(gc, clock, node, pod)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(s.current)) {
		if pod, node := s.current[id], nodes.Node(id); node != nil && isReplaced(node, pod) {
			s.delete(pod)
		} else if node.Finished() || s.wf.Status.Phase.Finished() {
			s.retire(gc, clock, node, pod)
		}
	}
	for _, id := range s.order {
		if pod := s.wanted[id]; !nodes.Node(id).Finished() && s.leftovers[id] == nil {
			s.actions = append(s.actions, Action{Kind: CreatePod, Name: pod.Name, Pod: pod})
		}
	}
	return s.actions
}

// retire ends the pod of a finished node if it is still alive, and labels or collects it once it is not.
func (s *podSet) retire(gc cleanup.Collector, clock *deadlines.Clock, node *api.Node, pod *corev1.Pod) {
	switch {
	case pod.DeletionTimestamp != nil:
	case !pods.HasEnded(pod):
		s.end(pod)
	case gc.Due(clock, &s.wf.Status, node, pod):
		s.delete(pod)
	case pod.Labels[api.LabelCompleted] != "true":
		s.act(LabelPod, pod)
	case node != nil && !gc.Awaits(node):
		s.resting[pod] = true
	}
}

// end stops a pod that is alive. One that has started stays, for its logs.
func (s *podSet) end(pod *corev1.Pod) {
	switch deadline := pod.Spec.ActiveDeadlineSeconds; {
	case pod.DeletionTimestamp != nil:
	case pod.Status.Phase != corev1.PodRunning:
		s.delete(pod)
	case deadline == nil || *deadline > KillDeadlineSeconds:
		s.act(KillPod, pod)
	}
}

func (s *podSet) delete(pod *corev1.Pod) {
	if pod.DeletionTimestamp == nil {
		s.act(DeletePod, pod)
	}
}

func (s *podSet) act(kind ActionKind, pod *corev1.Pod) {
	s.actions = append(s.actions, Action{Kind: kind, Name: pod.Name, UID: pod.UID})
}
