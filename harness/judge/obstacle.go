package judge

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/scenario"
)

// Obstacle is something that the installation or the cluster did to a play, and that a sound engine cannot help.
type Obstacle struct {
	Cause, Remedy string
}

func (h *Obstacle) Error() string { return h.Cause + ". Remedy: " + h.Remedy }

// obstacles holds the first of each kind that a history shows.
type obstacles struct {
	offloaded, overQuota, refused, rateLimited *Obstacle
	// pushedOut is a deletion by a retention limit. tookPod reports that a live pod went with it, and wentOn that the harness acted afterwards.
	pushedOut       *Obstacle
	tookPod, wentOn bool
}

// noteObstacles looks at an event that the state has just been moved on by.
func (e *evidence) noteObstacles(event history.Event, update replay.Update) {
	switch h := &e.obstacles; {
	case event.Retention != nil:
		e.noteRetention(event.Retention)
	case event.Action != nil || event.Mark != nil:
		h.wentOn = h.pushedOut != nil
	case update.Revision != nil:
		workflow := update.Revision.Workflow
		if h.offloaded == nil && workflow.Offloaded() {
			h.offloaded = &Obstacle{
				fmt.Sprintf("the installation moved the nodes of %s to its database, where no watch can follow them", workflow.Title()),
				"test a controller that keeps them in the Workflow; in Argo, unset ALWAYS_OFFLOAD_NODE_STATUS and MAX_WORKFLOW_SIZE",
			}
		}
		e.queue.note(workflow, event.At)
		h.noteMessage(workflow.Title(), workflow.Message)
		for _, change := range update.Revision.Nodes {
			h.noteMessage(workflow.Path(change.Node().Name), change.Node().Message)
		}
	}
}

func (h *obstacles) noteMessage(owner, message string) {
	switch {
	case message == "":
	case h.overQuota == nil && replay.OverQuota(message):
		h.overQuota = &Obstacle{
			fmt.Sprintf("a ResourceQuota held %s back (%s)", owner, message), "raise the quota, free what uses it, or use another namespace",
		}
	case h.refused == nil && replay.RefusedByPolicy(message):
		h.refused = &Obstacle{
			fmt.Sprintf("the cluster's rules refused what %s needs (%s)", owner, message),
			"grant the right, or meet the rule through the target's `overlay` and the engine's settings for its own containers",
		}
	case h.rateLimited == nil && replay.RateLimited(message):
		h.rateLimited = &Obstacle{
			fmt.Sprintf("the controller's limit on creating pods held %s back", owner), "raise that limit; in Argo it is `resourceRateLimit`",
		}
	}
}

func (e *evidence) noteRetention(retention *history.Retention) {
	workflow := e.state.Named(retention.Workflow)
	if workflow == nil || workflow.DeletedByUser {
		return
	}
	e.obstacles.pushedOut = cmp.Or(e.obstacles.pushedOut, &Obstacle{
		fmt.Sprintf("%s was deleted, as %s", workflow.Title(), retention),
		"keep more finished workflows; in Argo that is `retentionPolicy`",
	})
	e.obstacles.tookPod = e.obstacles.tookPod || slices.ContainsFunc(e.state.Pods, func(pod *replay.Pod) bool {
		return pod.Workflow == workflow.Name && pod.Live()
	})
}

// blinding is an obstacle that took away what the scenario looks at, so that even a pass would say nothing.
func (e *evidence) blinding(s *scenario.Scenario) *Obstacle {
	// Without steps the harness only submits the rest of the Workflows, which depend on none.
	if h := e.obstacles; h.tookPod || h.wentOn && len(s.Steps) > 0 || s.LooksPastTheEnd() {
		return e.obstacles.pushedOut
	}
	return nil
}

// obstructing is an obstacle that could explain a failure. One that the scenario itself asked for explains nothing.
func (e *evidence) obstructing(s *scenario.Scenario, findings []Finding) *Obstacle {
	h := e.obstacles
	creates := func(kinds ...string) bool {
		return slices.ContainsFunc(s.Manifests, func(m scenario.Manifest) bool { return slices.Contains(kinds, m.GetKind()) })
	}
	if creates("ResourceQuota") {
		h.overQuota = nil
	}
	if creates("ResourceQuota", "LimitRange", "ServiceAccount") {
		h.refused = nil
	}
	return cmp.Or(h.overQuota, h.refused, e.unprovidedPod(), e.postponement(s, findings), h.rateLimited)
}

func (e *evidence) unprovidedPod() *Obstacle {
	for _, pod := range e.state.Pods {
		if pod.Unprovided != "" && !pod.LacksOwnClaim() {
			return &Obstacle{
				fmt.Sprintf("the cluster could not give the pod of %s what it asks for (%s)", e.state.PodPath(pod), pod.Unprovided),
				"use a cluster that has it, such as kind or an existing one",
			}
		}
	}
	return nil
}

// excuseObstructed puts an obstacle in place of the blame and the doubt that it could explain. It returns nil if there were none.
func (e *evidence) excuseObstructed(s *scenario.Scenario, findings []Finding, doubt string, options Options) *Obstacle {
	obstacle := e.blinding(s)
	if doubt != "" || slices.ContainsFunc(findings, func(f Finding) bool { return !f.Advisory || options.Strict }) {
		obstacle = cmp.Or(obstacle, e.obstructing(s, findings))
	}
	if obstacle != nil {
		for i := range findings {
			findings[i].Excuse = obstacle.Cause
		}
	}
	return obstacle
}

// obstructed makes a verdict inconclusive for an obstacle, if there is one, unless something still counts against the engine.
func (v Verdict) obstructed(obstacle *Obstacle) Verdict {
	if obstacle != nil && v.Outcome != Failed {
		v.Outcome, v.Reason, v.Obstacle = Inconclusive, obstacle.Error(), obstacle
	}
	return v
}
