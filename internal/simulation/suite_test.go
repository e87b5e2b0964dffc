package simulation

import (
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/wfconform/wfconform/fixtures"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/play"
	"github.com/wfconform/wfconform/harness/scenario"
)

func playSmoke(tb testing.TB) (played int) {
	scenarios, err := scenario.Load(fixtures.FS(), "fixtures")
	if err != nil {
		tb.Fatal(err)
	}
	for _, s := range scenarios {
		if !slices.Contains(s.Labels, "smoke") {
			continue
		}
		h := Play(tb.Context(), play.Script{Scenario: s, Manifests: s.Instantiate(scenario.Instance{Token: "x"}), Token: "x", Scale: 1, Reaction: time.Second})
		if verdict := judge.Judge(s, h, judge.Options{Strict: true}); verdict.Outcome != judge.Passed {
			tb.Errorf("%s: %s\n%s", s.ID, verdict.Outcome, judge.Explain(s, h, verdict))
		}
		played++
	}
	return played
}

func TestSmokeScenariosPass(t *testing.T) {
	if played := playSmoke(t); played < 9 {
		t.Errorf("only %d smoke scenarios were played", played)
	}
}

func allocatedBy(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

// One invariant that is slow on one odd tree, such as a very deep one, can double the cost of a whole run.
// Allocation, unlike time, is the same on a busy machine.
func TestJudgingAllocatesInProportionToPlaying(t *testing.T) {
	const most = 10
	scenarios, err := scenario.Load(fixtures.FS(), "fixtures")
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range scenarios {
		if lack, _ := (Cluster{}).Lacks(t.Context(), s); lack != "" {
			continue
		}
		var h *history.History
		playing := allocatedBy(func() {
			h = Play(t.Context(), play.Script{Scenario: s, Manifests: s.Instantiate(scenario.Instance{Token: "x"}), Token: "x", Scale: 1, Reaction: time.Second})
		})
		if judging := allocatedBy(func() { judge.Judge(s, h, judge.Options{}) }); judging > most*playing {
			t.Errorf("%s: judging allocates %d bytes, and playing %d", s.ID, judging, playing)
		}
	}
}

// BenchmarkSmoke loads, plays and judges the smoke scenarios, one after another.
func BenchmarkSmoke(b *testing.B) {
	for b.Loop() {
		playSmoke(b)
	}
}
