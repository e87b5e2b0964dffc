package oracle

import (
	"context"
	"slices"
	"time"

	"github.com/wfconform/wfconform/engine/world"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/internal/explore/rewrite"
)

const (
	// slowPod lets whatever runs beside a pod overtake it, and slowPass lets a quick pod start and end unseen.
	slowPod, slowPass = 3 * time.Second, 700 * time.Millisecond
)

// NeedsLuck reports whether the reference engine's result changes with what no engine controls: which pod is slow, what
// a pass happens to see, and which of several steps is looked at first. No engine could be blamed for such a result.
func (t *Trial) NeedsLuck(ctx context.Context) bool {
	schedules := []world.Options{{EngineLag: slowPass, LastActionFirst: true}}
	for pod := range t.State.Pods {
		schedules = append(schedules, lagging(func(number int) bool { return number == pod }))
	}
	if len(t.State.Pods) > 2 {
		schedules = append(schedules, lagging(func(number int) bool { return number%2 == 0 }), lagging(func(number int) bool { return number%2 == 1 }))
	}
	differs := func(played Simulation) bool {
		verdict := judge.Judge(t.Scenario, played.History, judge.Options{})
		got := Observe(played.State, verdict)
		// A pod that is slow on purpose is the cluster's lag, which excuses a bound. Here it must hold all the same.
		missed := slices.ContainsFunc(verdict.Findings, func(f judge.Finding) bool { return f.Excuse != "" && !f.Advisory })
		return missed || len(Compare(t.Want, got)) != len(Compare(t.Want, t.Want)) || len(CompareResults(got, t.Want)) > 0
	}
	if slices.ContainsFunc(schedules, func(schedule world.Options) bool { return differs(Simulate(ctx, t.Scenario, schedule)) }) {
		return true
	}
	reordered := rewrite.Reordered(t.Case)
	if reordered == nil {
		return false
	}
	other := *t.Scenario
	other.Manifests = reordered.RenderAs(t.Case).Manifests
	return differs(Simulate(ctx, &other, world.Options{}))
}

func lagging(isSlow func(number int) bool) world.Options {
	number := -1
	return world.Options{PodLag: func() time.Duration {
		if number++; isSlow(number) {
			return slowPod
		}
		return 0
	}}
}
