package explore

import (
	"slices"
	"testing"
	"time"

	"github.com/wfconform/wfconform/internal/explore/coverage"
	"github.com/wfconform/wfconform/internal/explore/oracle"
)

func TestTheTimeThatIsLeftDecidesWhatGoesOn(t *testing.T) {
	type allowed struct{ draws, startsToShrink, goesOnShrinking bool }
	for name, each := range map[string]struct {
		length, left time.Duration
		ready        int
		want         allowed
	}{
		"early":                               {time.Hour, 30 * time.Minute, 2, allowed{true, true, true}},
		"too late to settle a difference":     {time.Hour, 50 * time.Second, 2, allowed{true, false, true}},
		"only the time to confirm":            {time.Hour, 50 * time.Second, 9, allowed{}},
		"late, and with no finding so far":    {time.Hour, 50 * time.Second, 0, allowed{false, true, true}},
		"over, and with no finding so far":    {time.Hour, -time.Minute, 0, allowed{false, true, true}},
		"the start of a run of half a minute": {30 * time.Second, 29 * time.Second, 0, allowed{true, true, true}},
	} {
		deadline := time.Now().Add(each.left)
		x := &explorer{Options: Options{Deadline: deadline}, began: deadline.Add(-each.length), ready: make([]*cause, each.ready)}
		if got := (allowed{x.explores(), x.mayShrink(), !x.mustStopShrinking()}); got != each.want {
			t.Errorf("%s: %+v, not %+v", name, got, each.want)
		}
	}
}

func TestADifferenceThatSharesAGuiltyTraitIsShrunkLast(t *testing.T) {
	const common, guilty, other = 1, 2, 3
	x := &explorer{Options: Options{Deadline: time.Now().Add(time.Hour)}, began: time.Now(), causes: &causes{records: map[uint64]record{}}}
	differing := func(kind oracle.Kind, size int, traits ...uint64) *suspect {
		x.causes.noteDifference(traits)
		return &suspect{Candidate: &Candidate{Trial: &oracle.Trial{Size: size}, Features: coverage.Features{All: traits}}, symptoms: oracle.Symptoms{{Kind: kind}}}
	}
	for range 20 {
		x.causes.noteSound(coverage.Features{All: coverage.Set{common}})
	}
	x.shrinking = []*suspect{differing(oracle.Hang, 500, common, guilty), differing(oracle.Hang, 500, common, guilty)}
	alike, unlike, crash := differing(oracle.Hang, 300, common, guilty), differing(oracle.Hang, 900, common, other), differing(oracle.Crash, 3000, guilty)
	for name, each := range map[string]struct {
		waiting []*suspect
		want    *suspect
	}{
		"a larger one that is unlike": {[]*suspect{alike, unlike}, unlike},
		"drawing":                     {[]*suspect{alike}, nil},
		"a crash":                     {[]*suspect{unlike, crash}, crash},
	} {
		if x.waiting = each.waiting; x.nextToShrink() != each.want {
			t.Errorf("%s does not go first", name)
		}
	}
}

func TestACrashIsConfirmedBeforeAnyHangIsWaitedOut(t *testing.T) {
	of := func(kind oracle.Kind, hangsAfter time.Duration) *cause {
		return &cause{suspect: &suspect{symptoms: oracle.Symptoms{{Kind: kind}}, hangsAfter: hangsAfter}}
	}
	value, hang, crash := of(oracle.WrongValue, 0), of(oracle.Hang, time.Second), of(oracle.Crash, 0)
	if !slices.Equal(inTurn([]*cause{value, hang, crash}), []*cause{crash, hang, value}) {
		t.Error("the order is not crash, hang, wrong value")
	}
}
