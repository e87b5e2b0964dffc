package embedded

import (
	"context"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/util/retry"

	"github.com/wfconform/wfconform/harness/cluster"
	"github.com/wfconform/wfconform/harness/cluster/embedded/internal/wire"
)

// KillContainer implements cluster.NodeFaults.
func (c *running) KillContainer(ctx context.Context, pod cluster.PodRef, container string) error {
	_, err := c.tellNode(ctx, pod, wire.OrderKill, container)
	return err
}

// EvictForPressure implements cluster.NodeFaults.
func (c *running) EvictForPressure(ctx context.Context, pod cluster.PodRef) error {
	_, err := c.tellNode(ctx, pod, wire.OrderEvict, "true")
	return err
}

// LoseNode implements cluster.NodeFaults. A pod that has no node yet is bound to one that never reports on it.
func (c *running) LoseNode(ctx context.Context, ref cluster.PodRef) error {
	pods, err := c.tellNode(ctx, ref, wire.OrderVanish, "true")
	if err != nil {
		return err
	}
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		pod, err := pods.Get(ctx, ref.Name, metav1.GetOptions{})
		if err == nil && pod.Spec.NodeName == "" {
			binding := &corev1.Binding{ObjectMeta: metav1.ObjectMeta{Name: pod.Name, UID: pod.UID}, Target: corev1.ObjectReference{Kind: "Node", Name: "lost"}}
			if err = pods.Bind(ctx, binding, metav1.CreateOptions{}); err == nil {
				pod, err = pods.Get(ctx, ref.Name, metav1.GetOptions{})
			}
		}
		if err != nil {
			return err
		}
		pod.UID = types.UID(ref.UID)
		markOrphaned(&pod.Status)
		_, err = pods.UpdateStatus(ctx, pod, metav1.UpdateOptions{})
		return err
	})
}

// markOrphaned writes what the node lifecycle controller and the pod garbage collector do. Neither touches the containers' states.
func markOrphaned(status *corev1.PodStatus) {
	if i := slices.IndexFunc(status.Conditions, func(c corev1.PodCondition) bool { return c.Type == corev1.PodReady }); i >= 0 {
		status.Conditions[i].Status, status.Conditions[i].LastTransitionTime = corev1.ConditionFalse, metav1.Now()
	}
	status.Phase = corev1.PodFailed
	status.Conditions = append(status.Conditions, corev1.PodCondition{
		Type: corev1.DisruptionTarget, Status: corev1.ConditionTrue, LastTransitionTime: metav1.Now(),
		Reason: "DeletionByPodGC", Message: "PodGC: node no longer exists",
	})
}

func (c *running) tellNode(ctx context.Context, pod cluster.PodRef, order, value string) (corev1client.PodInterface, error) {
	client, err := corev1client.NewForConfig(c.config)
	if err != nil {
		return nil, err
	}
	patch := fmt.Appendf(nil, `{"metadata":{"uid":%q,"annotations":{%q:%q}}}`, pod.UID, order, value)
	_, err = client.Pods(pod.Namespace).Patch(ctx, pod.Name, types.MergePatchType, patch, metav1.PatchOptions{})
	return client.Pods(pod.Namespace), err
}
