package core

import (
	"fmt"
	"math"
	"strconv"
	"time"

	"github.com/wfconform/wfconform/engine/internal/executor"
	"github.com/wfconform/wfconform/engine/internal/vars"
)

// limit is a time at which a pod is killed. The zero limit is never.
type limit struct {
	at    time.Time
	cause executor.Limit
}

func earlier(a, b limit) limit {
	if a.at.IsZero() || !b.at.IsZero() && b.at.Before(a.at) {
		return b
	}
	return a
}

// podLimits returns the limits that the executor and the kubelet enforce on a pod created now.
func (p *pass) podLimits(inv *invocation, scope *vars.Scope) (byExecutor, byKubelet limit, err error) {
	var workflow, own limit
	if at := p.deadline(inv.onExit); !at.IsZero() {
		workflow = limit{at, executor.WorkflowDeadline}
	}
	var span time.Duration
	if t := inv.body; t.Timeout != "" { // it replaces activeDeadlineSeconds, even if it is longer
		span, err = parseLimit(scope, t.Timeout)
		own = limit{inv.node.StartedAt.Add(span), executor.TemplateTimeout}
	} else if t.ActiveDeadlineSeconds != "" {
		span, err = parseSeconds(scope, string(t.ActiveDeadlineSeconds))
		own = limit{p.now.Add(span), executor.TemplateDeadline}
	}
	byExecutor = workflow
	if !inv.cutoff.IsZero() {
		byExecutor = earlier(workflow, limit{inv.cutoff, executor.MaxDuration})
	}
	return byExecutor, earlier(workflow, own), err
}

func parseSeconds(scope *vars.Scope, text string) (time.Duration, error) {
	text, err := scope.Substitute(text)
	if err != nil {
		return 0, err
	}
	seconds, err := strconv.ParseInt(text, 10, 32)
	if err != nil || seconds <= 0 {
		return 0, fmt.Errorf("activeDeadlineSeconds must be a whole number above 0, not '%s'", text)
	}
	return time.Duration(seconds) * time.Second, nil
}

// secondsFrom returns the limit as a pod's activeDeadlineSeconds.
func (l limit) secondsFrom(now time.Time) *int64 {
	if l.at.IsZero() {
		return nil
	}
	return new(max(int64(math.Ceil(l.at.Sub(now).Seconds())), 1))
}
