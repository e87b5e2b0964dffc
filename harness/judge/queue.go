package judge

import (
	"fmt"
	"slices"
	"time"

	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/scenario"
)

// queue lists the times that a Workflow waited for the controller's limit on running workflows.
type queue []*stay

type stay struct {
	workflow  *replay.Workflow
	from, to  time.Duration
	isOver    bool
	ranBefore bool
}

func (q *queue) note(workflow *replay.Workflow, now time.Duration) {
	open := slices.IndexFunc(*q, func(s *stay) bool { return s.workflow == workflow && !s.isOver })
	switch waits := replay.Postponed(workflow.Phase, workflow.Message); {
	case waits && open < 0:
		*q = append(*q, &stay{workflow: workflow, from: now, ranBefore: len(workflow.Nodes) > 0})
	case !waits && open >= 0:
		(*q)[open].to, (*q)[open].isOver = now, true
	}
}

// postponement is a stay in the queue that could explain the findings.
//
// An engine with no limit at all may put a retried workflow off until its next pass. That is no sign
// of a limit, and it would hide every fault of a manual retry. So it explains only what depends on time.
func (e *evidence) postponement(s *scenario.Scenario, findings []Finding) *Obstacle {
	if _, isOwn := s.Settings["parallelism"]; isOwn {
		return nil
	}
	timeMatters := len(s.Scaled) > 0 || slices.ContainsFunc(findings, func(f Finding) bool { return harmOfCheck(s, e.state, f.Check) == Late })
	for _, stay := range e.queue {
		if isOnePass := stay.ranBefore && stay.isOver && stay.to-stay.from <= 2*e.state.Reaction; timeMatters || !isOnePass {
			return &Obstacle{
				fmt.Sprintf("the controller's limit on running workflows held %s back", stay.workflow.Title()),
				"raise that limit, or let other workflows finish; in Argo it is `parallelism` or `namespaceParallelism`",
			}
		}
	}
	return nil
}
