package embedded

import (
	"context"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"

	"github.com/wfconform/wfconform/harness/cluster"
	"github.com/wfconform/wfconform/harness/cluster/embedded/internal/wire"
	"github.com/wfconform/wfconform/harness/cluster/internal/podstatus"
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

// LoseNode implements cluster.NodeFaults.
func (c *running) LoseNode(ctx context.Context, ref cluster.PodRef) error {
	pods, err := c.tellNode(ctx, ref, wire.OrderVanish, "true")
	if err != nil {
		return err
	}
	return podstatus.Fail(ctx, pods, ref, podstatus.Orphaned)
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
