package live

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/internal/harness/replay"
)

// role is what a Workflow is to the run.
type role int

const (
	stranger role = iota
	player
	witness
)

// census follows every Workflow that the watch shows, whoever made it, and so learns the installation's limits.
type census struct {
	// namespace is that of the run's controller, and reaction the time that it may take.
	namespace string
	reaction  time.Duration

	mutex     sync.Mutex
	residents map[types.UID]*resident
	// room is how many of our Workflows run at once, or 0 while none has had to wait.
	room int
	// kept has each phase whose witness was pushed out.
	kept     map[history.Phase]estimate
	archived int
}

// estimate bounds a number.
type estimate struct{ least, most int }

// resident is a Workflow that exists.
type resident struct {
	role      role
	namespace string
	created   time.Time
	phase     history.Phase
	// waits reports that a limit holds it back.
	waits, archived bool
	// endedAs lists its own final phases, of which a retry can bring a second. others are the ends of the rest since it came.
	endedAs []history.Phase
	others  []ending
}

type ending struct {
	phase history.Phase
	at    time.Time
	// overtook reports a Workflow that was both made and finished after the one that notes it.
	overtook bool
}

// see takes in a revision at a time of the cluster's clock. It returns the evidence if a retention limit explains a player's deletion.
func (c *census) see(workflow *unstructured.Unstructured, role role, deleted bool, now time.Time) *history.Retention {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	r := c.residents[workflow.GetUID()]
	if deleted || workflow.GetDeletionTimestamp() != nil {
		delete(c.residents, workflow.GetUID())
		return c.seeDeletion(r, workflow, role, now)
	}
	phase := history.Phase(text(workflow.Object, "status", "phase"))
	if r == nil {
		r = &resident{namespace: workflow.GetNamespace(), created: workflow.GetCreationTimestamp().Time, phase: phase}
		c.residents[workflow.GetUID()] = r
	}
	if phase.Final() && !r.phase.Final() {
		c.seeEnd(r, phase, now)
	}
	waited := r.waits
	r.role, r.phase, r.waits = role, phase, role != stranger && waitsForRoom(workflow, phase)
	if r.waits && !waited && role == player && r.namespace == c.namespace {
		c.measureRoom()
	}
	if role != stranger && !r.archived && workflow.GetLabels()[archiveLabel] != "" {
		r.archived = true
		c.archived++
	}
	return nil
}

func (c *census) seeEnd(ended *resident, phase history.Phase, now time.Time) {
	ended.endedAs = append(ended.endedAs, phase)
	for _, r := range c.residents {
		if r != ended && r.role != stranger && r.namespace == ended.namespace {
			r.others = append(r.others, ending{phase, now, r.phase.Final() && ended.created.After(r.created)})
		}
	}
}

func (c *census) seeDeletion(r *resident, workflow *unstructured.Unstructured, role role, now time.Time) *history.Retention {
	if r == nil || role == stranger || !r.phase.Final() || hasExpired(workflow, r.phase, now) {
		return nil
	}
	for _, phase := range r.endedAs {
		others, outlived := 0, 0
		for _, other := range r.others {
			if other.phase != phase {
				continue
			}
			if others++; other.overtook && now.Sub(other.at) > c.reaction {
				outlived++
			}
		}
		// A Workflow that goes with no other to push it out is the engine's doing.
		if limit, isKnown := c.kept[phase]; role == player && isKnown && others >= limit.least {
			return &history.Retention{Workflow: workflow.GetName(), Phase: phase, Others: others}
		} else if role == witness && others > 0 {
			c.kept[phase] = estimate{min(outlived+1, others), others}
		}
	}
	return nil
}

// measureRoom counts those that run while one waits. It learns nothing while more are in flight than it already knows to fit.
func (c *census) measureRoom() {
	inFlight, running := 0, 0
	for _, r := range c.residents {
		if r.role != stranger && r.namespace == c.namespace && !r.phase.Final() {
			if inFlight++; !r.waits {
				running++
			}
		}
	}
	if c.room == 0 || inFlight <= c.room {
		c.room = max(running, 1)
	}
}

// Limits says how many Workflows the installation has been seen to run at once, and to keep once they have finished. 0 means no limit so far.
func (v *Venue) Limits() (running, kept int) { return v.census.limits() }

func (c *census) limits() (running, kept int) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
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
