package cluster

import "context"

// NodeFaults is what a Cluster implements if its node can be made to misbehave towards one pod.
type NodeFaults interface {
	// KillContainer sends SIGKILL from outside the container.
	KillContainer(ctx context.Context, pod PodRef, container string) error
	// LoseNode ends the pod's processes unreported. The pod is then marked Failed, as the control plane does when a node is gone.
	LoseNode(ctx context.Context, pod PodRef) error
	// EvictForPressure has the node evict the pod, as it does when short of memory.
	EvictForPressure(ctx context.Context, pod PodRef) error
}

// PodRef names one pod, and no later one of the same name.
type PodRef struct{ Namespace, Name, UID string }
