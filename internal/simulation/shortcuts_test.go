package simulation

import (
	"reflect"
	"testing"
	"time"

	"github.com/wfconform/wfconform/engine/world"
	"github.com/wfconform/wfconform/fixtures"
	"github.com/wfconform/wfconform/harness/play"
	"github.com/wfconform/wfconform/harness/scenario"
)

// What is kept from one revision or pass for the next must change nothing.
func TestShortcutsChangeNothing(t *testing.T) {
	scenarios, err := scenario.Load(fixtures.FS(), "fixtures")
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range scenarios {
		if lacking, _ := (Cluster{}).Lacks(t.Context(), s); lacking != "" {
			continue
		}
		sharing := wire{}
		options := world.Options{OnRevision: func(revision world.Revision) {
			got, _ := sharing.send(revision)
			if whole, _ := throughJSON(revision); revision.Other == nil && !reflect.DeepEqual(got, whole) {
				t.Fatalf("%s: a revision came out as\n%v\nand not as\n%v", s.ID, got, whole)
			}
		}}
		options.Engine = func(in world.Input) (world.Result, error) {
			got, err := world.Reconcile(in)
			in.Reuse = nil
			if afresh, _ := world.Reconcile(in); !reflect.DeepEqual(got, afresh) {
				t.Errorf("%s: a pass gave\n%v\nbut with nothing remembered\n%v", s.ID, got, afresh)
			}
			return got, err
		}
		script := play.Script{Scenario: s, Manifests: s.Instantiate(scenario.Instance{Token: "x"}), Token: "x", Scale: 1, Reaction: time.Second}
		playOn(t.Context(), script, options, func(*world.World) {})
	}
}
