package run

import (
	"slices"

	"github.com/wfconform/wfconform/harness"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/target"
)

// leftovers says what the scenarios may leave where the harness cannot delete it. It is empty if there is nothing.
func leftovers(options harness.Options, t *target.Target, scenarios []*scenario.Scenario) string {
	const feature = "memoization"
	memoizes := slices.ContainsFunc(scenarios, func(s *scenario.Scenario) bool { return slices.Contains(s.Features, feature) })
	if options.Cluster != harness.Existing || options.Install || !memoizes || !t.Claims(feature) {
		return ""
	}
	return "an engine that keeps its caches in the controller's namespace, as Argo does, will be left with ConfigMaps there that are named " +
		"wfconform-memo-*: delete them afterwards, or give --label-filter '!" + feature + "'"
}
