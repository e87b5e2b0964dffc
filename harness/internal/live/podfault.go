package live

import (
	"context"
	"errors"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/wfconform/wfconform/harness/cluster"
	"github.com/wfconform/wfconform/harness/history/replay"
)

// SetImage implements play.Faults. A pod that the engine has deleted needs no image.
func (s *stage) SetImage(ctx context.Context, pod *replay.Pod, container, image string) error {
	if pod.Gone {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	patch := fmt.Appendf(nil, `{"metadata":{"uid":%q},"spec":{"containers":[{"name":%q,"image":%q}]}}`, pod.UID, container, image)
	_, err := s.clients.CoreV1().Pods(s.namespace).Patch(ctx, pod.Name, types.StrategicMergePatchType, patch, metav1.PatchOptions{})
	if apierrors.IsNotFound(err) {
		return nil
	}
	return err
}

// KillContainer implements play.Faults.
func (s *stage) KillContainer(ctx context.Context, pod *replay.Pod, container string) error {
	return s.onNode(ctx, pod, func(node cluster.NodeFaults, ctx context.Context, ref cluster.PodRef) error {
		return node.KillContainer(ctx, ref, container)
	})
}

// LoseNode implements play.Faults.
func (s *stage) LoseNode(ctx context.Context, pod *replay.Pod) error {
	return s.onNode(ctx, pod, cluster.NodeFaults.LoseNode)
}

// EvictForPressure implements play.Faults.
func (s *stage) EvictForPressure(ctx context.Context, pod *replay.Pod) error {
	return s.onNode(ctx, pod, cluster.NodeFaults.EvictForPressure)
}

func (s *stage) onNode(ctx context.Context, pod *replay.Pod, do func(cluster.NodeFaults, context.Context, cluster.PodRef) error) error {
	node, hasFaults := s.shared.cluster.(cluster.NodeFaults)
	if !hasFaults {
		return errors.New("this cluster has no node faults")
	}
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	return do(node, ctx, cluster.PodRef{Namespace: s.namespace, Name: pod.Name, UID: pod.UID})
}
