// Package podstatus writes the status that a pod has after a fault of its node.
package podstatus

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/util/retry"

	"github.com/wfconform/wfconform/harness/cluster"
)

// EvictionMessage is a kubelet's, when it is short of memory.
const EvictionMessage = "The node was low on resource: memory. Threshold quantity: 100Mi, available: 0. "

// Fail marks a pod Failed, in the way of how. A pod that has no node yet is first bound to one that never reports on it.
func Fail(ctx context.Context, pods corev1client.PodInterface, ref cluster.PodRef, how func(*corev1.PodStatus)) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		pod, err := pods.Get(ctx, ref.Name, metav1.GetOptions{})
		if err == nil && pod.Spec.NodeName == "" {
			binding := &corev1.Binding{ObjectMeta: metav1.ObjectMeta{Name: pod.Name, UID: types.UID(ref.UID)}, Target: corev1.ObjectReference{Kind: "Node", Name: "lost"}}
			if err = pods.Bind(ctx, binding, metav1.CreateOptions{}); err == nil {
				pod, err = pods.Get(ctx, ref.Name, metav1.GetOptions{})
			}
		}
		if err != nil {
			return err
		}
		pod.UID, pod.Status.Phase = types.UID(ref.UID), corev1.PodFailed
		how(&pod.Status)
		_, err = pods.UpdateStatus(ctx, pod, metav1.UpdateOptions{})
		return err
	})
}

// Orphaned writes what the node lifecycle controller and the pod garbage collector do. Neither touches the containers' states.
func Orphaned(status *corev1.PodStatus) {
	falsify(status, "", corev1.PodReady)
	disrupt(status, "DeletionByPodGC", "PodGC: node no longer exists")
}

// Evicted writes what a kubelet does once it has stopped the pod. exitCodes are those of the containers that ran, by their ids.
func Evicted(exitCodes map[string]int32) func(*corev1.PodStatus) {
	return func(status *corev1.PodStatus) {
		status.Reason, status.Message = "Evicted", EvictionMessage
		falsify(status, "PodFailed", corev1.PodReady, corev1.ContainersReady)
		falsify(status, "", corev1.PodReadyToStartContainers)
		disrupt(status, corev1.PodReasonTerminationByKubelet, EvictionMessage)
		for _, containers := range [][]corev1.ContainerStatus{status.InitContainerStatuses, status.ContainerStatuses} {
			for i := range containers {
				container := &containers[i]
				code, hasEnded := exitCodes[container.ContainerID]
				if !hasEnded || container.State.Running == nil {
					continue
				}
				end := &corev1.ContainerStateTerminated{
					ExitCode: code, Reason: "Error", ContainerID: container.ContainerID, StartedAt: container.State.Running.StartedAt, FinishedAt: metav1.Now(),
				}
				if code == 0 {
					end.Reason = "Completed"
				}
				container.State, container.Ready, container.Started = corev1.ContainerState{Terminated: end}, false, new(false)
			}
		}
	}
}

func falsify(status *corev1.PodStatus, reason string, kinds ...corev1.PodConditionType) {
	for i := range status.Conditions {
		if condition := &status.Conditions[i]; slices.Contains(kinds, condition.Type) {
			condition.Status, condition.Reason, condition.Message, condition.LastTransitionTime = corev1.ConditionFalse, reason, "", metav1.Now()
		}
	}
}

func disrupt(status *corev1.PodStatus, reason, message string) {
	status.Conditions = append(
		slices.DeleteFunc(status.Conditions, func(c corev1.PodCondition) bool { return c.Type == corev1.DisruptionTarget }),
		corev1.PodCondition{Type: corev1.DisruptionTarget, Status: corev1.ConditionTrue, LastTransitionTime: metav1.Now(), Reason: reason, Message: message})
}
