package invariant

import (
	"fmt"

	"github.com/wfconform/wfconform/harness/history/replay"
)

// oneLivePod holds that a node has at most one live pod.
func oneLivePod() func(*replay.State, *replay.PodChange) string {
	latest := map[string]*replay.Pod{}
	return func(state *replay.State, change *replay.PodChange) string {
		pod := change.After
		if change.Before.Created != nil || pod.Node == "" {
			return ""
		}
		earlier := latest[pod.Node]
		latest[pod.Node] = pod
		if earlier == nil || !earlier.Live() {
			return ""
		}
		return fmt.Sprintf("node %s has two live pods, %s and %s", state.PodPath(pod), earlier.Name, pod.Name)
	}
}
