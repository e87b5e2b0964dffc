package run

import (
	"testing"

	"github.com/wfconform/wfconform/harness"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/target"
)

func TestOnlyARunThatMayLeaveCachesBehindSaysSo(t *testing.T) {
	argo, err := target.Load("argo", target.Options{Version: "v4.1.2"})
	if err != nil {
		t.Fatal(err)
	}
	memoizing := []*scenario.Scenario{{}, {Features: []string{"memoization"}}}
	if leftovers(harness.Options{Cluster: harness.Existing}, argo, memoizing) == "" {
		t.Error("nothing is said on an existing cluster")
	}
	for name, said := range map[string]string{
		"a cluster that is thrown away":  leftovers(harness.Options{Cluster: harness.Embedded}, argo, memoizing),
		"an engine that the run removes": leftovers(harness.Options{Cluster: harness.Existing, Install: true}, argo, memoizing),
		"other scenarios":                leftovers(harness.Options{Cluster: harness.Existing}, argo, memoizing[:1]),
		"a target without the feature":   leftovers(harness.Options{Cluster: harness.Existing}, &target.Target{}, memoizing),
	} {
		if said != "" {
			t.Errorf("%s: %s", name, said)
		}
	}
}
