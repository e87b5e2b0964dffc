package core

import (
	"cmp"
	"encoding/json"
	"time"

	"github.com/wfconform/wfconform/engine/internal/api"
)

// ttl returns how long the finished workflow is kept, and whether anything limits that.
// It reads the strategy alone, so that a workflow whose spec was refused expires too.
func (p *pass) ttl() (time.Duration, bool) {
	var strategy *api.TTLStrategy
	for _, raw := range []json.RawMessage{p.wf.Spec, p.wf.Status.StoredSpec} {
		var spec struct {
			TTLStrategy *api.TTLStrategy `json:"ttlStrategy"`
		}
		if strategy == nil && json.Unmarshal(raw, &spec) == nil {
			strategy = spec.TTLStrategy
		}
	}
	if strategy == nil || p.wf.Status.FinishedAt.IsZero() {
		return 0, false
	}
	seconds := strategy.SecondsAfterCompletion
	switch p.wf.Status.Phase {
	case api.Succeeded:
		seconds = cmp.Or(strategy.SecondsAfterSuccess, seconds)
	case api.Failed:
		seconds = cmp.Or(strategy.SecondsAfterFailure, seconds)
	}
	if seconds == nil {
		return 0, false
	}
	return time.Duration(*seconds) * time.Second, true
}

// expiry adds a second, because finishedAt is rounded down.
func (p *pass) expiry(ttl time.Duration) time.Time {
	return p.wf.Status.FinishedAt.Add(ttl + time.Second)
}

func (p *pass) announceTTL() {
	if ttl, ok := p.ttl(); ok {
		p.decide(DecisionTTL, "", "the TTL of a workflow that ended %s falls due in %s", p.wf.Status.Phase, ttl).At = p.expiry(ttl)
	}
}

// expire deletes the workflow when its TTL has run out. No timer outlives a pass, so a manual retry cancels the
// old expiry by itself, and the precondition covers a retry that lands just before the delete.
func (p *pass) expire() {
	if ttl, ok := p.ttl(); ok && p.reached(p.expiry(ttl)) {
		p.actions = append(p.actions, Action{Kind: DeleteWorkflow, Name: p.wf.Name, UID: p.wf.UID, ResourceVersion: p.wf.ResourceVersion})
	}
}
