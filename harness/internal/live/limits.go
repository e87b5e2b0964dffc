package live

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
)

// sentinels is the owner of the sentinels. A play's Workflows are owned by its token, and a stranger's by "".
const sentinels = "the sentinels"

// limitTracker follows every Workflow that the watch shows, whoever made it, and so learns the installation's limits. Its times are the cluster's.
type limitTracker struct {
	// namespace is that of the run's controller, and reaction the time that it may take.
	namespace string
	reaction  time.Duration

	mutex   sync.Mutex
	tracked map[types.UID]*trackedWorkflow
	// lost holds the plays' finished Workflows that were deleted with no TTL due.
	lost map[types.UID]*trackedWorkflow
	// room is how many of our Workflows run at once, or 0 while none has had to wait.
	room int
	// kept has each phase whose sentinel was pushed out.
	kept     map[history.Phase]retentionLimit
	archived int
}

// retentionLimit bounds how many Workflows of a phase are kept, and says when that showed.
type retentionLimit struct {
	least, most int
	at          time.Time
}

type trackedWorkflow struct {
	name, namespace, owner string
	created, deleted       time.Time
	phase                  history.Phase
	// waitingSince is set while a limit holds it back, and measured once that wait has been learnt from.
	waitingSince       time.Time
	measured, archived bool
	// endedAs lists its own final phases, of which a retry can bring a second. others are the ends of the rest since it came.
	endedAs []history.Phase
	others  map[history.Phase][]ending
}

type ending struct {
	at time.Time
	// sibling reports a Workflow of the same play, and overtook one that was both made and finished later.
	sibling, overtook bool
}

func newLimitTracker(namespace string, reaction time.Duration) *limitTracker {
	return &limitTracker{
		namespace: namespace, reaction: reaction,
		tracked: map[types.UID]*trackedWorkflow{}, lost: map[types.UID]*trackedWorkflow{}, kept: map[history.Phase]retentionLimit{},
	}
}

func (c *limitTracker) see(workflow *unstructured.Unstructured, owner string, deleted bool, now time.Time) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	r := c.tracked[workflow.GetUID()]
	if deleted || workflow.GetDeletionTimestamp() != nil {
		delete(c.tracked, workflow.GetUID())
		if r != nil && owner != "" && r.phase.Final() && !hasExpired(workflow, r.phase, now) {
			c.seeLoss(workflow.GetUID(), r, now)
		}
		return
	}
	phase := history.Phase(text(workflow.Object, "status", "phase"))
	if r == nil {
		r = &trackedWorkflow{
			name: workflow.GetName(), namespace: workflow.GetNamespace(), created: workflow.GetCreationTimestamp().Time,
			phase: phase, others: map[history.Phase][]ending{},
		}
		c.tracked[workflow.GetUID()] = r
	}
	if r.owner = owner; phase.Final() && !r.phase.Final() {
		c.seeEnd(r, phase, now)
	}
	if r.phase = phase; owner == "" || !waitsForRoom(workflow, phase) {
		r.waitingSince, r.measured = time.Time{}, false
	} else if r.waitingSince.IsZero() {
		r.waitingSince = now
	}
	if owner != "" && !r.archived && workflow.GetLabels()[archiveLabel] != "" {
		r.archived = true
		c.archived++
	}
}

func (c *limitTracker) seeEnd(ended *trackedWorkflow, phase history.Phase, now time.Time) {
	ended.endedAs = append(ended.endedAs, phase)
	for _, r := range c.tracked {
		if r != ended && r.owner != "" && r.namespace == ended.namespace {
			r.others[phase] = append(r.others[phase], ending{now, r.owner == ended.owner, r.phase.Final() && ended.created.After(r.created)})
		}
	}
}

func (c *limitTracker) seeLoss(uid types.UID, r *trackedWorkflow, now time.Time) {
	if r.deleted = now; r.owner != sentinels {
		c.lost[uid] = r
		return
	}
	// A sentinel that goes with no other to push it out is the engine's doing.
	if others := r.others[r.phase]; len(others) > 0 {
		outlived := slices.DeleteFunc(slices.Clone(others), func(other ending) bool { return !other.overtook || now.Sub(other.at) <= c.reaction })
		c.kept[r.phase] = retentionLimit{min(len(outlived)+1, len(others)), len(others), now}
	}
}

// explain returns the evidence if a retention limit explains the deletion of a play's Workflow.
// Deletions overtake each other, so without any it says until when a sentinel's may still bring some.
func (c *limitTracker) explain(uid types.UID) (evidence *history.Retention, openUntil time.Time) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	r := c.lost[uid]
	if r == nil {
		return nil, openUntil
	}
	until := r.deleted.Add(2 * c.reaction)
	for _, phase := range r.endedAs {
		others := r.others[phase]
		limit, isKnown := c.kept[phase]
		// A play's own Workflows are beside it even when it runs alone, so they must be enough to reach the limit.
		enough := len(others) >= limit.least || slices.ContainsFunc(others, func(other ending) bool { return !other.sibling })
		if isKnown && enough && !limit.at.After(until) {
			return &history.Retention{Workflow: r.name, Phase: phase, Others: len(others)}, time.Time{}
		} else if !isKnown && len(others) > 0 {
			openUntil = until
		}
	}
	return nil, openUntil
}

// measureRoom counts those that run while others queue. An engine may postpone a workflow for a moment with no limit at all.
// Nothing is learnt while more are unfinished than are already known to fit.
func (c *limitTracker) measureRoom(now time.Time) {
	const queue = 3
	unfinished, running, fresh, long := 0, 0, 0, false
	for _, r := range c.tracked {
		if r.owner == "" || r.namespace != c.namespace || r.phase.Final() {
			continue
		}
		if unfinished++; r.waitingSince.IsZero() {
			running++
		} else if !r.measured {
			fresh++
			long = long || now.Sub(r.waitingSince) > 5*c.reaction
		}
	}
	if fresh < queue && !long {
		return
	}
	for _, r := range c.tracked {
		r.measured = !r.waitingSince.IsZero()
	}
	if c.room == 0 || unfinished <= c.room {
		c.room = max(running, 1)
	}
}

func (c *limitTracker) limits(now time.Time) (running, kept int) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.measureRoom(now)
	for _, limit := range c.kept {
		kept = min(cmp.Or(kept, limit.most), limit.most)
	}
	return c.room, kept
}

func waitsForRoom(workflow *unstructured.Unstructured, phase history.Phase) bool {
	status, _ := workflow.Object["status"].(map[string]any)
	nodes, _ := status["nodes"].(map[string]any)
	for _, node := range nodes {
		if fields, _ := node.(map[string]any); text(fields, "phase") == string(history.Pending) && replay.OverQuota(text(fields, "message")) {
			return true
		}
	}
	return replay.Postponed(phase, text(status, "message"))
}

// hasExpired reports whether the Workflow's TTL, or else its template's, was due.
func hasExpired(workflow *unstructured.Unstructured, phase history.Phase, now time.Time) bool {
	finished, _ := time.Parse(time.RFC3339, text(workflow.Object, "status", "finishedAt"))
	specific := map[history.Phase]string{history.Succeeded: "secondsAfterSuccess", history.Failed: "secondsAfterFailure"}[phase]
	for _, spec := range [][]string{{"spec"}, {"status", "storedWorkflowTemplateSpec"}} {
		for _, field := range []string{specific, "secondsAfterCompletion"} {
			if seconds, isSet, _ := unstructured.NestedInt64(workflow.Object, slices.Concat(spec, []string{"ttlStrategy", field})...); isSet {
				return !now.Before(finished.Add(time.Duration(seconds)*time.Second - history.Resolution))
			}
		}
	}
	return false
}

func text(object map[string]any, path ...string) string {
	value, _, _ := unstructured.NestedString(object, path...)
	return value
}
