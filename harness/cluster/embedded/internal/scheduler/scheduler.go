// Package scheduler binds pods to the embedded cluster's one node, or says why it cannot.
package scheduler

import (
	"cmp"
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/informers"
	coreinformers "k8s.io/client-go/informers/core/v1"
	"k8s.io/client-go/kubernetes"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/tools/record"
	"k8s.io/client-go/util/workqueue"
	podutil "k8s.io/kubernetes/pkg/api/v1/pod"
)

const workers = 4

type scheduler struct {
	client   kubernetes.Interface
	pods     corelisters.PodLister
	nodes    corelisters.NodeLister
	claims   corelisters.PersistentVolumeClaimLister
	events   record.EventRecorder
	nodeName string
	queue    workqueue.TypedRateLimitingInterface[cache.ObjectName]
}

// Start schedules pods from when the caller starts the informers until ctx ends.
func Start(ctx context.Context, client kubernetes.Interface, factory informers.SharedInformerFactory, events record.EventRecorder, nodeName string) error {
	pods, nodes, claims := factory.Core().V1().Pods(), factory.Core().V1().Nodes(), factory.Core().V1().PersistentVolumeClaims()
	s := &scheduler{
		client: client, pods: pods.Lister(), nodes: nodes.Lister(), claims: claims.Lister(), events: events, nodeName: nodeName,
		queue: workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[cache.ObjectName]()),
	}
	_, podsErr := pods.TypedInformer().AddTypedEventHandler(coreinformers.PodHandlerFuncs{
		AddFunc:    s.consider,
		UpdateFunc: func(_, pod *corev1.Pod) { s.consider(pod) },
	})
	_, nodesErr := nodes.TypedInformer().AddTypedEventHandler(coreinformers.NodeHandlerFuncs{
		AddFunc:    func(*corev1.Node) { s.considerAll() },
		UpdateFunc: func(_, _ *corev1.Node) { s.considerAll() },
	})
	_, claimsErr := claims.TypedInformer().AddTypedEventHandler(coreinformers.PersistentVolumeClaimHandlerFuncs{
		AddFunc:    func(*corev1.PersistentVolumeClaim) { s.considerAll() },
		UpdateFunc: func(_, _ *corev1.PersistentVolumeClaim) { s.considerAll() },
	})
	context.AfterFunc(ctx, s.queue.ShutDown)
	for range workers {
		go s.work(ctx)
	}
	return errors.Join(podsErr, nodesErr, claimsErr)
}

func (s *scheduler) consider(pod *corev1.Pod) {
	if awaitsScheduling(pod) {
		s.queue.Add(cache.MetaObjectToName(pod))
	}
}

func (s *scheduler) considerAll() {
	pods, _ := s.pods.List(labels.Everything()) // A cache cannot fail.
	for _, pod := range pods {
		s.consider(pod)
	}
}

func awaitsScheduling(pod *corev1.Pod) bool {
	return pod.Spec.NodeName == "" && pod.DeletionTimestamp == nil &&
		pod.Spec.SchedulerName == corev1.DefaultSchedulerName && len(pod.Spec.SchedulingGates) == 0
}

func (s *scheduler) work(ctx context.Context) {
	for {
		name, shutDown := s.queue.Get()
		if shutDown {
			return
		}
		if err := s.schedule(ctx, name); err != nil && !apierrors.IsNotFound(err) {
			s.queue.AddRateLimited(name)
		} else {
			s.queue.Forget(name)
		}
		s.queue.Done(name)
	}
}

func (s *scheduler) schedule(ctx context.Context, name cache.ObjectName) error {
	pod, err := s.pods.Pods(name.Namespace).Get(name.Name)
	if err != nil || !awaitsScheduling(pod) {
		return err
	}
	node, err := s.nodes.Get(s.nodeName)
	if err != nil {
		return s.refuse(ctx, pod, "no nodes available to schedule pods")
	}
	if reason := cmp.Or(lackingClaim(pod, s.claims), misfit(pod, node)); reason != "" {
		return s.refuse(ctx, pod, "0/1 nodes are available: "+reason+".")
	}
	err = s.client.CoreV1().Pods(pod.Namespace).Bind(ctx, &corev1.Binding{
		ObjectMeta: metav1.ObjectMeta{Name: pod.Name, UID: pod.UID},
		Target:     corev1.ObjectReference{Kind: "Node", Name: node.Name},
	}, metav1.CreateOptions{})
	if err == nil {
		s.events.Eventf(pod, corev1.EventTypeNormal, "Scheduled", "Successfully assigned %s to %s", name, node.Name)
	}
	return err
}

func (s *scheduler) refuse(ctx context.Context, pod *corev1.Pod, message string) error {
	pod = pod.DeepCopy()
	refusal := &corev1.PodCondition{Type: corev1.PodScheduled, Status: corev1.ConditionFalse, Reason: corev1.PodReasonUnschedulable, Message: message}
	if !podutil.UpdatePodCondition(&pod.Status, refusal) {
		return nil
	}
	s.events.Event(pod, corev1.EventTypeWarning, "FailedScheduling", message)
	_, err := s.client.CoreV1().Pods(pod.Namespace).UpdateStatus(ctx, pod, metav1.UpdateOptions{})
	return err
}
