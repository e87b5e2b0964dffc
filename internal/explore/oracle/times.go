package oracle

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/scenario/timing"
)

const (
	// shortestWait is the least that timestamps can show.
	shortestWait = 2 * time.Second
	// leeway is how many reaction times a wait may take longer than it should.
	leeway = 5
	// lingering is by when a short TTL, delay of podGC or time limit has run out.
	lingering = 9 * time.Second
)

// expectedTimes turns the waits of a simulation, in which all else takes no time, into bounds for a real engine.
func expectedTimes(played Simulation, hasSteps bool) (expected scenario.Expectations) {
	state := played.State
	workflow := state.Workflow(history.MainWorkflow)
	if workflow == nil || workflow.Completed == nil {
		return expected
	}
	completed := timing.Point{Name: "completed"}
	if workflow.Deleted != nil && !workflow.DeletedByUser && state.ObjectsOf(history.KindCronWorkflow) == nil {
		// The reference engine waits up to a second more than the TTL, as a timestamp has no fraction.
		if kept := (workflow.Deleted.Latest - workflow.Completed.Latest - time.Millisecond).Truncate(time.Second); kept >= shortestWait {
			expected.KeptUntil = &timing.Time{From: completed, Offset: kept}
		}
	}
	expected.Timing = collections(played, workflow)
	// What follows a step of the play may have waited for that step.
	if hasSteps {
		return expected
	}
	expected.Timing = append(expected.Timing, backoffs(state, workflow)...)
	if least := leastLength(played.History, workflow.Completed.Latest); least >= shortestWait {
		expected.Timing = append(expected.Timing, scenario.Bound{Subject: completed, Limit: timing.Time{From: timing.Point{Name: "submitted"}, Offset: least}})
	}
	return expected
}

func between(from, to *history.Moment) time.Duration {
	return (to.Latest - from.Latest).Round(time.Second)
}

// collections says that a strategy of podGC which waits for the workflow's end deletes no pod sooner. After a manual retry, there are two ends.
func collections(played Simulation, workflow *replay.Workflow) (bounds []scenario.Bound) {
	strategy, _, _ := unstructured.NestedString(workflow.Spec, "podGC", "strategy")
	retried := slices.ContainsFunc(played.History.Events, func(e history.Event) bool { return e.Action != nil && e.Action.Verb == history.VerbRetry })
	if !strings.HasPrefix(strategy, "OnWorkflow") || retried || workflow.Deleted != nil {
		return nil
	}
	for _, pod := range played.State.Pods {
		if pod.Workflow == workflow.Name && !pod.Auxiliary && pod.Exited != nil && pod.Deleted != nil && pod.Deleted.Sequence > workflow.Completed.Sequence {
			bounds = append(bounds, scenario.Bound{
				Subject: timing.Point{Name: "podDeleted", Of: workflow.Path(pod.Node)},
				Limit:   timing.Time{From: timing.Point{Name: "completed"}, Offset: -history.Resolution},
			})
		}
	}
	return bounds
}

func backoffs(state *replay.State, workflow *replay.Workflow) (bounds []scenario.Bound) {
	for i, pod := range state.Pods {
		for _, next := range state.Pods[i+1:] {
			if pod.Auxiliary || pod.Exited == nil || !isNextAttempt(pod.Node, next.Node) || between(pod.Exited, next.Created) < shortestWait {
				continue
			}
			created := timing.Point{Name: "created", Of: workflow.Path(next.Node)}
			due := timing.Time{From: timing.Point{Name: "exited", Of: workflow.Path(pod.Node)}, Offset: between(pod.Exited, next.Created)}
			late := due
			late.Reactions = leeway
			bounds = append(bounds, scenario.Bound{Subject: created, Limit: due}, scenario.Bound{Subject: created, NotAfter: true, Limit: late})
		}
	}
	return bounds
}

func isNextAttempt(node, next string) bool {
	for number := range mostPods {
		if end := len(node) - len("(0)"); end > 0 && node[end:] == fmt.Sprintf("(%d)", number) {
			return next == fmt.Sprintf("%s(%d)", node[:end], number+1)
		}
	}
	return false
}

// leastLength adds up the silences of a history, each less the second by which a timer may be early. No engine can be done sooner.
func leastLength(h *history.History, until time.Duration) (least time.Duration) {
	for i := 1; i < len(h.Events) && h.Events[i].At <= until; i++ {
		least += max((h.Events[i].At-h.Events[i-1].At).Round(time.Second)-history.Resolution, 0)
	}
	return least
}
