package schedule

import (
	"slices"

	"github.com/wfconform/wfconform/harness/scenario"
)

func usesClaims(s *scenario.Scenario) bool { return slices.Contains(s.Features, "volume-claims") }

// letWriteToClaims is for an overlay that runs pods as another user. Most storage gives a new volume to root, unless the pod names a group.
func letWriteToClaims(manifest scenario.Manifest) {
	security, _ := scenario.WorkflowSpec(manifest.Unstructured)["securityContext"].(map[string]any)
	if user := security["runAsUser"]; user != nil && security["fsGroup"] == nil {
		security["fsGroup"] = user
	}
}
