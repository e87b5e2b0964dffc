package oracle

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/scenario/timing"
	"github.com/wfconform/wfconform/internal/explore/flow"
)

func (u *user) mentions(words ...string) bool {
	text := flow.Text(u.Case)
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
}

// losesPods reports that the engine may delete pods, or their Workflow.
func (u *user) losesPods() bool { return u.Cron != nil || u.mentions("ttlStrategy", "podGC") }

// aftermath is how long, besides its reaction times, the engine may be at work once a workflow has ended.
func (u *user) aftermath() (wait time.Duration, hasAny bool) {
	if u.mentions("ttlStrategy", "podGC", "artifactGC") {
		return lingering, true
	}
	return 0, u.tidiesUp()
}

// tidiesUp reports work that follows each end of a workflow, and that the user's next step must not race.
func (u *user) tidiesUp() bool {
	return u.Cron != nil || u.mentions("artifactGC", "volumeClaimTemplates", "podDisruptionBudget")
}

// later lists the workflows that came after the first, apart from copies.
func (u *user) later() []string { return slices.Concat(u.rivals, u.started[min(1, len(u.started)):]) }

func (u *user) waitsAfterEnd(wait time.Duration) (steps []scenario.Step) {
	for _, alias := range slices.Concat([]string{""}, u.later(), u.copies) {
		steps = append(steps, scenario.Step{Wait: &scenario.Wait{
			Subject: scenario.Subject{Workflow: alias}, Until: &timing.Time{From: timing.Point{Name: "completed"}, Offset: wait, Reactions: leeway},
		}})
	}
	return steps
}

// settle waits for that work before the next step, and reports whether it has added to the steps.
func (u *user) settle() bool {
	if u.isSettled = !u.isSettled && (u.tidiesUp() || len(u.actions) == 0); u.isSettled {
		wait, _ := u.aftermath()
		u.steps = append(u.steps, u.waitsAfterEnd(wait)...)
	}
	return u.isSettled
}

func (u *user) deleteFirst(state *replay.State) error {
	if state.Workflows[0].Deleted != nil {
		return fmt.Errorf("%w: nothing is there to delete", ErrUnfit)
	}
	const mark = "removed"
	u.hasDeleted = true
	u.add(scenario.Step{Delete: &scenario.Subject{As: mark}})
	u.add(scenario.Step{Wait: &scenario.Wait{Until: &timing.Time{From: timing.Point{Name: mark}, Offset: lingering, Reactions: leeway}}})
	return nil
}
