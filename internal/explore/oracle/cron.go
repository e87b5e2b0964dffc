package oracle

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/scenario/timing"
	"github.com/wfconform/wfconform/internal/explore/flow"
)

// awaitTick lets the CronWorkflow start one workflow. The play counts only if it is suspended well before the next tick.
func (u *user) awaitTick() {
	alias, submitted := history.MainWorkflow, timing.Point{Name: "submitted"}
	if len(u.started) > 0 {
		alias = "run-" + flow.Letters(len(u.started))
		submitted.Of = alias
	}
	u.started = append(u.started, alias)
	ticked, paused := fmt.Sprint("ticked", len(u.started)), fmt.Sprint("paused", len(u.started))
	u.add(scenario.Step{Await: &scenario.Await{Subject: scenario.Subject{As: ticked}, Event: &timing.Time{From: submitted}}})
	u.add(flow.SuspendCron(true, paused))
	u.premise = append(u.premise, scenario.Bound{
		Subject: timing.Point{Name: paused}, NotAfter: true, Limit: timing.Time{From: timing.Point{Name: ticked}, Offset: flow.Interval / 4},
	})
}

// tick resumes the CronWorkflow for one tick.
func (u *user) tick(state *replay.State) error {
	crons := state.ObjectsOf(history.KindCronWorkflow)
	if u.Cron == nil || len(crons) == 0 {
		return fmt.Errorf("%w: nothing is there to tick", ErrUnfit)
	}
	phase, _, _ := unstructured.NestedString(state.Object(crons[0].UID), "status", "phase")
	isBusy := slices.ContainsFunc(state.Workflows, func(w *replay.Workflow) bool { return !w.Over() && !slices.Contains(u.rivals, w.Alias()) })
	if phase != "Stopped" && (!isBusy || u.Cron.ConcurrencyPolicy != flow.Forbid) {
		u.add(flow.SuspendCron(false, ""))
		u.awaitTick()
		return nil
	}
	resumed := fmt.Sprint("resumed", len(u.steps))
	u.add(flow.SuspendCron(false, resumed))
	u.add(scenario.Step{Wait: &scenario.Wait{Until: &timing.Time{From: timing.Point{Name: resumed}, Offset: flow.Interval, Reactions: 2}}})
	u.add(flow.SuspendCron(true, ""))
	return nil
}

// endsTogether reports two workflows whose timestamps may not say which ended first.
func endsTogether(state *replay.State) bool {
	for i, one := range state.Workflows {
		for _, other := range state.Workflows[:i] {
			if one.Completed != nil && other.Completed != nil && between(other.Completed, one.Completed).Abs() < shortestWait {
				return true
			}
		}
	}
	return false
}
