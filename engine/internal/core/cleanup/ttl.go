// Package cleanup says when finished pods and finished workflows are deleted.
// It reads only the fields that it needs, so that it also serves a workflow whose spec was refused or is not loaded.
package cleanup

import (
	"cmp"
	"encoding/json"
	"time"

	"github.com/wfconform/wfconform/engine/internal/api"
)

// TTL returns how long a finished workflow is kept and when that ends, or a zero time if it is kept for good.
func TTL(wf *api.Workflow) (ttl time.Duration, expiry time.Time) {
	var strategy *api.TTLStrategy
	for _, raw := range []json.RawMessage{wf.Spec, wf.Status.StoredSpec} {
		var spec struct {
			TTLStrategy *api.TTLStrategy `json:"ttlStrategy"`
		}
		if strategy == nil && json.Unmarshal(raw, &spec) == nil {
			strategy = spec.TTLStrategy
		}
	}
	if strategy == nil || wf.Status.FinishedAt.IsZero() {
		return 0, time.Time{}
	}
	seconds := strategy.SecondsAfterCompletion
	switch wf.Status.Phase {
	case api.Succeeded:
		seconds = cmp.Or(strategy.SecondsAfterSuccess, seconds)
	case api.Failed:
		seconds = cmp.Or(strategy.SecondsAfterFailure, seconds)
	}
	if seconds == nil {
		return 0, time.Time{}
	}
	ttl = time.Duration(*seconds) * time.Second
	return ttl, wf.Status.FinishedAt.Add(ttl + time.Second) // finishedAt is rounded down
}
