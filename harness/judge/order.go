package judge

import (
	"slices"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/scenario/timing"
)

// standing is what a history shows of the claim that one thing came before another.
type standing int

const (
	unknown standing = iota
	inOrder
	reversed
	// together is for things that one revision showed, neither of which had to come first.
	together
)

// occurrence is a point that has come.
type occurrence struct {
	point timing.Point
	*history.Moment
	workflow *replay.Workflow
	// node and pod are those that the point's address names, or nil.
	node *replay.Node
	pod  *replay.Pod
}

func (o occurrence) is(events ...string) bool { return slices.Contains(events, o.point.Name) }

func (c *checklist) occurrenceOf(point timing.Point, moment *history.Moment) occurrence {
	o := occurrence{point: point, Moment: moment, workflow: c.state.Workflow(point.Alias(c.alias))}
	if address := point.Node(); address != "" {
		o.node, o.pod = c.state.Node(c.alias, address), c.state.LastPod(c.alias, address)
	}
	return o
}

func (c *checklist) checkOrder(check string, order timing.Order) {
	chain := make([]occurrence, len(order))
	for i, point := range order {
		chain[i] = c.occurrenceOf(point, c.moment(check, point))
	}
	for i := 1; i < len(chain); i++ {
		first, second := chain[i-1], chain[i]
		if first.Moment != nil && second.Moment != nil && c.checkNotBefore(check, first, second) == together {
			c.fail(check, "%s should come before %s", first.point, second.point).Excuse = "one revision showed both, and neither had to come first"
		}
	}
}

// checkNotBefore lets nothing pass that may have come before first.
func (c *checklist) checkNotBefore(check string, first, second occurrence) standing {
	found, excuse := c.standingOf(first, second), ""
	if found == unknown {
		// Only the clock is left.
		if first.Latest < second.Earliest {
			return inOrder
		}
		if miss, lag := c.early(second.Moment, first.Moment, 0); miss > 0 {
			found, excuse = reversed, lag
		}
	}
	switch told := c.tell(second.point, second.Moment, first.point, first.Moment); {
	case found == unknown:
		c.fail(check, "%s should come before %s", first.point, second.point).Excuse = "the history cannot show which came first, as one may already have been on its way: " + told
	case found == reversed && second.Latest >= first.Latest:
		c.fail(check, "%s came at %s, just before `%s`, and should not come before it", second.point, replay.Clock(second.Latest), first.point).Excuse = excuse
	case found == reversed:
		c.fail(check, "%s, and should not come before it", told).Excuse = excuse
	}
	return found
}

// standingOf goes by the order in which the API server stored things, which needs no clock.
func (c *checklist) standingOf(first, second occurrence) standing {
	switch {
	case first.Watch == "" || second.Watch == "":
		return c.besideStep(first, second)
	case stampedBefore(first, second):
		return inOrder
	case stampedBefore(second, first):
		return reversed
	case first.Sequence == second.Sequence:
		return inOneRevision(first, second)
	case first.Watch == second.Watch:
		return inOrderIf(first.Sequence < second.Sequence)
	case !c.state.OneStore():
		return unknown
	case first.Watch == history.KindPod:
		return c.podFirst(first, second)
	}
	if found := c.podFirst(second, first); found != unknown {
		return inOrderIf(found == reversed)
	}
	return unknown
}

func inOrderIf(holds bool) standing {
	if holds {
		return inOrder
	}
	return reversed
}

// stampedBefore reports a container's start or exit whose timestamp lies a whole second before the other's, however late the node reported it.
func stampedBefore(o, other occurrence) bool {
	return o.is("started", "exited") && o.Doubt == 0 && other.Doubt == 0 && o.Earliest+history.Resolution <= other.Earliest
}

// besideStep places something against a step of the harness, which lasts from its action to its mark.
func (c *checklist) besideStep(first, second occurrence) standing {
	switch {
	case first.Watch == "" && second.Watch == "":
		return inOrderIf(first.Sequence <= second.Sequence)
	case second.Watch == "" && first.Sequence < second.Sequence:
		return inOrder
	case second.Watch == "":
		// What a watch showed after the step may have been on its way.
		return unknown
	case second.Sequence < c.state.StepBegan(first.Moment):
		return reversed
	}
	start := first.Earliest + history.Resolution
	if c.excuse(second.Latest-start, start, second.Latest, inObservation) != "" {
		return unknown
	}
	return inOrder
}

// podFirst says whether an event of a pod came before one of a Workflow. An engine may act and then write,
// and so create a pod because of something that only its next revision of the Workflow shows.
func (c *checklist) podFirst(ofPod, ofWorkflow occurrence) standing {
	version, write := c.state.WriteOf(ofPod.Moment).Version, c.state.WriteOf(ofWorkflow.Moment)
	if version > write.Version {
		return reversed
	}
	if !ofPod.is("created") || write.Previous == 0 || ofWorkflow.is("deleted") || c.followsExitAfter(ofWorkflow, version) {
		return inOrder
	}
	if node := nodeOf(ofPod); node != nil && node.Began.Sequence == ofWorkflow.Sequence {
		// That revision is the record of the pod's creation too.
		began := occurrence{point: timing.Point{Name: "began"}, Moment: node.Began, workflow: ofPod.workflow, node: node}
		if ofWorkflow.point.IsMark() || precedes(ofWorkflow, began) || ofWorkflow.is("began") && ofWorkflow.node == node {
			return reversed
		}
		return inOrder
	}
	if version > write.Previous {
		return unknown
	}
	return inOrder
}

// followsExitAfter reports the finish of a node whose container was still running at a version.
func (c *checklist) followsExitAfter(o occurrence, version uint64) bool {
	if !o.is("finished") || o.pod == nil || o.pod.Exited == nil {
		return false
	}
	exit := c.state.WriteOf(o.pod.Exited).Version
	return version < exit && exit < c.state.WriteOf(o.Moment).Version
}

// nodeOf is the node that a pod runs for, which for a retried task is an attempt.
func nodeOf(o occurrence) *replay.Node {
	for _, node := range o.workflow.Nodes {
		if node.Name == o.pod.Node {
			return node
		}
	}
	return nil
}
