package locks_test

import (
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/locks"
)

const mutex, semaphore = "ns/Mutex/m", "ns/ConfigMap/c/k"

var both = []locks.Lock{{Name: mutex, Limit: 1}, {Name: semaphore, Limit: 2}}

func running() *api.Workflow {
	return &api.Workflow{ObjectMeta: metav1.ObjectMeta{Namespace: "ns", Name: "w"}, Status: api.Status{Phase: api.Running}}
}

func TestLocksAreTakenAllOrNone(t *testing.T) {
	for name, c := range map[string]struct {
		rival   locks.Standing
		blocker string
	}{
		"a semaphore with room":  {locks.Standing{Holds: map[string][]string{semaphore: {"ns/v"}}}, ""},
		"a full one":             {locks.Standing{Holds: map[string][]string{semaphore: {"ns/v/1", "ns/v/2"}}}, semaphore},
		"a rival that is ahead":  {locks.Standing{Workflow: "ns/x", Priority: 1, Waits: []string{mutex}}, mutex},
		"a rival that is behind": {locks.Standing{Workflow: "ns/v", Priority: -1, Waits: []string{mutex}}, ""},
		"a tie goes by name":     {locks.Standing{Workflow: "ns/v", Waits: []string{mutex}}, mutex},
	} {
		wf := running()
		table := locks.NewTable(wf, func() []locks.Standing { return []locks.Standing{c.rival} })
		claim := table.Acquire("node", both)
		table.Record()
		standing, taken := locks.StandingOf(wf), c.blocker == ""
		if claim.Blocker != c.blocker || (standing.Holds[mutex] != nil) != taken || (standing.Holds[semaphore] != nil) != taken || (len(standing.Waits) == 2) == taken {
			t.Errorf("%s: got %+v and %+v", name, claim, standing)
		}
	}
}

func TestAHolderOutlastsARestartUntilItsNodeEnds(t *testing.T) {
	wf := running()
	before := locks.NewTable(wf, func() []locks.Standing { return nil })
	before.Acquire("node", both)
	before.Record()
	for phase, want := range map[api.Phase]bool{api.Running: true, api.Failed: false} {
		after := locks.NewTable(wf, nil)
		if after.ReleaseEnded(func(string) *api.Node { return &api.Node{Phase: phase} }); after.Holds("node") != want {
			t.Errorf("a node that is %s holds its locks: %t", phase, !want)
		}
	}
}
