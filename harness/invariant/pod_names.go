package invariant

import (
	"fmt"
	"strings"

	"github.com/wfconform/wfconform/harness/history/replay"
)

// podNames holds that a pod's name follows from its node's.
func podNames(state *replay.State, change *replay.PodChange) string {
	pod := change.After
	isRoot := pod.Node == pod.Workflow && pod.Name == pod.Workflow
	hashed := strings.HasPrefix(pod.Name, pod.Workflow+"-") && strings.HasSuffix(pod.Name, fmt.Sprintf("-%d", nameHash(pod.Node)))
	if change.Before.Created != nil || pod.Node == "" || isRoot || hashed {
		return ""
	}
	return fmt.Sprintf("the pod of %s is named %s, not after its workflow and the hash of its node's name", state.PodPath(pod), pod.Name)
}
