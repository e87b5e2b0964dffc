//go:build linux

package main

import (
	"strings"
	"testing"
	"time"

	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/judge"
	player "github.com/wfconform/wfconform/harness/play"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/internal/simulation"
	"github.com/wfconform/wfconform/reports"
)

func simulate(t *testing.T, work workload) play {
	t.Helper()
	s, err := scenario.Compile(work[0])
	if err != nil {
		t.Fatal(err)
	}
	h := simulation.Play(t.Context(), player.Script{Scenario: s, Manifests: s.Instantiate(scenario.Instance{Token: "x"}), Scale: 1, Reaction: time.Second})
	if verdict := judge.Judge(s, h, judge.Options{Strict: true}); verdict.Outcome != judge.Passed {
		t.Fatalf("%s\n%s", verdict.Outcome, judge.Explain(s, h, verdict))
	}
	return play{s, h}
}

func TestWorkloadsPassAndHaveTheirPods(t *testing.T) {
	for pods, work := range map[int]workload{1: manyScenarios(2), 3: chain(3), 4: parallelWorkflows(1, 4), 5: fanOut(5), 6: layers(6, 2), 7: allEarlier(7), 12: parallelWorkflows(3, 4)} {
		if got := len(replay.Final(simulate(t, work).history).Pods); got != pods {
			t.Errorf("%d pods, want %d", got, pods)
		}
	}
}

// Allocation, unlike time, is the same on a busy machine.
func TestAFanOutAllocatesInProportionToItsWidth(t *testing.T) {
	var costs [2]map[string]cost
	for i, width := range []int{100, 1000} {
		var p play
		whole := costOf(func() { p = simulate(t, fanOut(width)) })
		recording, err := recordingCost([]play{p})
		if err != nil {
			t.Fatal(err)
		}
		costs[i] = map[string]cost{"simulation": whole, "recorder": recording, "judge": judgingCost([]play{p})}
	}
	for name, small := range costs[0] {
		large := costs[1][name]
		ratio := float64(large.bytes) / float64(small.bytes)
		if t.Logf("the %s: %+v, then %+v", name, small, large); ratio < 5 || ratio > 15 {
			t.Errorf("the %s allocates %.1f times as much for ten times the steps", name, ratio)
		}
	}
}

func TestOnlySharedScenariosAreCompared(t *testing.T) {
	own, theirs := []reports.Scenario{{ID: "a/1.0"}, {ID: "a/new"}, {ID: "b"}}, []reports.Scenario{{ID: "b"}, {ID: "gone"}, {ID: "a/1.0"}}
	if got := patternOfShared(own, theirs); got != `^(a/1\.0|b)$` {
		t.Errorf("got %s", got)
	}
}

func TestAnUnknownRowIsNamed(t *testing.T) {
	if _, err := chooseRows("chain,fanout"); err == nil || !strings.Contains(err.Error(), `"fanout"`) {
		t.Errorf("got %v", err)
	}
	if chosen, err := chooseRows("chain,suite"); err != nil || len(chosen) != 2 {
		t.Errorf("got %d rows, %v", len(chosen), err)
	}
}
