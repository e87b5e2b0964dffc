package kind

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/wfconform/wfconform/harness/cluster"
	"github.com/wfconform/wfconform/harness/cluster/internal/podstatus"
)

// A node serves many scenarios, and a kubelet cannot be made to fail just one pod. So a fault silences the kubelet about that pod,
// signals the pod's processes on the node, and writes the status that Kubernetes would.

var _ cluster.NodeFaults = (*Cluster)(nil)

// leastGrace is what a kubelet allows when a hard threshold is passed.
const leastGrace = 2 * time.Second

// KillContainer implements cluster.NodeFaults.
func (c *Cluster) KillContainer(ctx context.Context, ref cluster.PodRef, container string) error {
	pod, err := c.client.CoreV1().Pods(ref.Namespace).Get(ctx, ref.Name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	return c.signal(ctx, pod.Spec.NodeName, "KILL", fmt.Sprintf(`%s,labels."io.kubernetes.container.name"==%s`, containersOf(ref), container))
}

// LoseNode implements cluster.NodeFaults.
func (c *Cluster) LoseNode(ctx context.Context, ref cluster.PodRef) error {
	pod, err := silence(ctx, c.client, ref)
	if err == nil {
		err = c.signal(ctx, pod.Spec.NodeName, "KILL", containersOf(ref))
	}
	if err != nil {
		return err
	}
	return podstatus.Fail(ctx, c.client.CoreV1().Pods(ref.Namespace), ref, podstatus.Orphaned)
}

// EvictForPressure implements cluster.NodeFaults.
func (c *Cluster) EvictForPressure(ctx context.Context, ref cluster.PodRef) error {
	pod, err := silence(ctx, c.client, ref)
	if err != nil {
		return err
	}
	if err := c.signal(ctx, pod.Spec.NodeName, "TERM", containersOf(ref)); err != nil {
		return err
	}
	exitCodes, killAt := map[string]int32{}, time.Now().Add(leastGrace)
	err = wait.PollUntilContextCancel(ctx, 100*time.Millisecond, true, func(ctx context.Context) (bool, error) {
		if time.Now().After(killAt) {
			if err := c.signal(ctx, pod.Spec.NodeName, "KILL", containersOf(ref)); err != nil {
				return false, err
			}
		}
		return c.readExitCodes(ctx, pod, exitCodes)
	})
	if err != nil {
		return err
	}
	return podstatus.Fail(ctx, c.client.CoreV1().Pods(ref.Namespace), ref, podstatus.Evicted(exitCodes))
}

// containersOf is containerd's filter for a pod's containers.
func containersOf(ref cluster.PodRef) string {
	return fmt.Sprintf(`labels."io.kubernetes.pod.uid"==%s,labels."io.cri-containerd.kind"==container`, ref.UID)
}

// signalAll signals with one command, so that no container has the time to tell of another's end.
// One may end by itself meanwhile, which fails the kill.
const signalAll = `set -e
ids=$(ctr --namespace=k8s.io containers list --quiet "$2")
tasks=$(ctr --namespace=k8s.io tasks list)
[ -z "$ids" ] || kill -s "$1" $(echo "$tasks" | grep -F "$ids" | awk '$3 == "RUNNING" { print $2 }') 2>/dev/null || true`

// signal sends a signal to the first process of each container that a filter selects. An unscheduled pod has none.
func (c *Cluster) signal(ctx context.Context, node, signal, filter string) (err error) {
	if node != "" {
		_, err = c.engine.run(ctx, "exec", node, "sh", "-c", signalAll, "sh", signal, filter)
	}
	return err
}

// readExitCodes adds those of the containers that the pod shows as running, by their ids, and reports whether all have ended.
// It reads what containerd keeps for the kubelet, since not every node has crictl.
func (c *Cluster) readExitCodes(ctx context.Context, pod *corev1.Pod, exitCodes map[string]int32) (bool, error) {
	for _, container := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
		if _, isKnown := exitCodes[container.ContainerID]; isKnown || container.State.Running == nil {
			continue
		}
		file := "/var/lib/containerd/io.containerd.grpc.v1.cri/containers/" + strings.TrimPrefix(container.ContainerID, "containerd://") + "/status"
		text, err := c.engine.run(ctx, "exec", pod.Spec.NodeName, "cat", file)
		var status struct {
			FinishedAt int64
			ExitCode   int32
		}
		if err == nil {
			err = json.Unmarshal([]byte(text), &status)
		}
		if err != nil || status.FinishedAt == 0 {
			return false, err
		}
		exitCodes[container.ContainerID] = status.ExitCode
	}
	return true, nil
}
