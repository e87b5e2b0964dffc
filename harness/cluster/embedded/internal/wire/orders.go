package wire

// The annotations of a pod by which the harness orders a fault of the node.
const (
	// OrderKill names a container to kill. It is obeyed once for each value.
	OrderKill = "wfconform/kill"
	// OrderEvict evicts the pod as if the node were short of memory.
	OrderEvict = "wfconform/evict"
	// OrderVanish kills the pod, and ends all reports on it.
	OrderVanish = "wfconform/vanish"
)
