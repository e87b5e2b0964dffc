//go:build linux

package main

import (
	"context"
	"encoding/json"
	"fmt"
	"runtime"
	"syscall"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/judge"
)

func (b *bench) fanOut(ctx context.Context) ([]figure, error) {
	return b.growth(ctx, "Fan-out of %d", fanOut, b.sized(100))
}

func (b *bench) scenarios(ctx context.Context) ([]figure, error) {
	return b.growth(ctx, "%d scenarios", manyScenarios, b.sized(200))
}

// growth compares the cost of some work with that of ten times as much.
func (b *bench) growth(ctx context.Context, label string, work func(size int) workload, size int) ([]figure, error) {
	const most = 15
	names := []string{"engine", "recorder", "judge", "whole harness"}
	var costs [2][]cost
	for i, n := range []int{size, 10 * size} {
		o, err := b.play(ctx, fmt.Sprintf(label, n), work(n), "--cluster", "embedded")
		if err != nil {
			return nil, err
		}
		recording, err := recordingCost(o.plays)
		if err != nil {
			return nil, err
		}
		costs[i] = []cost{o.byPart[partEngine], recording, judgingCost(o.plays), o.byPart[partHarness]}
	}
	var figures []figure
	for i, name := range names {
		small, large := costs[0][i], costs[1][i]
		cpu, memory := large.cpuSeconds/small.cpuSeconds, float64(large.bytes)/float64(small.bytes)
		figures = append(figures, judged(fmt.Sprintf("At most %d times the cost in the %s", most, name), cpu <= most && memory <= most,
			"CPU %.3g s to %.3g s: %.1f times. Memory %s to %s: %.1f times",
			small.cpuSeconds, large.cpuSeconds, cpu, mebibytes(small.bytes), mebibytes(large.bytes), memory))
	}
	return figures, nil
}

func judgingCost(plays []play) cost {
	return costOf(func() {
		for _, p := range plays {
			judge.Judge(p.scenario, p.history, judge.Options{})
		}
	})
}

// recordingCost records the plays again, from the JSON of each revision as a watch delivers it.
func recordingCost(plays []play) (c cost, err error) {
	revisions := make([][][]byte, len(plays))
	for i, p := range plays {
		if revisions[i], err = revisionsOf(p.history); err != nil {
			return c, err
		}
	}
	c = costOf(func() {
		for i, p := range plays {
			recorder := replay.NewRecorder(p.history.Header)
			for _, revision := range revisions[i] {
				var object unstructured.Unstructured
				if err == nil {
					err = object.UnmarshalJSON(revision)
				}
				if err == nil {
					err = recorder.Observe(0, &object, false)
				}
			}
		}
	})
	return c, err
}

func revisionsOf(h *history.History) (revisions [][]byte, err error) {
	state := replay.NewState(h.Header)
	for _, event := range h.Events {
		if state.Apply(event); event.Change != nil {
			encoded, err := json.Marshal(state.Object(event.Change.UID))
			if err != nil {
				return nil, err
			}
			revisions = append(revisions, encoded)
		}
	}
	return revisions, nil
}

// costOf gives the processor time and the allocated bytes of one call, as the mean of enough calls to measure.
func costOf(work func()) cost {
	const enough = 500 * time.Millisecond
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	start, calls := ownCPU(), uint64(0)
	for ; ownCPU()-start < enough; calls++ {
		work()
	}
	spent := ownCPU() - start
	runtime.ReadMemStats(&after)
	return cost{spent.Seconds() / float64(calls), (after.TotalAlloc - before.TotalAlloc) / calls}
}

func ownCPU() time.Duration {
	var used syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &used) // it fails only for bad arguments
	return time.Duration(used.Utime.Nano() + used.Stime.Nano())
}
