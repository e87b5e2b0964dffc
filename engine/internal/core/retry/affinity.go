package retry

import (
	"slices"

	"github.com/wfconform/wfconform/engine/internal/core/frame"
	"github.com/wfconform/wfconform/engine/internal/core/tree"
)

// HostsToAvoid applies the anti-affinity of a pod's own Retry node or, if it has none, of its template's.
func HostsToAvoid(c *frame.Call) []string {
	retry := c.AvoidHostsOf
	if c.Attempt != nil {
		retry = c.AntiAffinity
	}
	if retry == nil {
		return nil
	}
	var hosts []string
	for _, node := range c.Tree.RecentOrFailed() {
		if node.Phase.Unsuccessful() && node.HostNodeName != "" && tree.IsInside(node, retry) {
			hosts = append(hosts, node.HostNodeName)
		}
	}
	slices.Sort(hosts)
	return slices.Compact(hosts)
}
