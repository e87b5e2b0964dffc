package deadlines

import (
	"fmt"
	"math"
	"strconv"
	"time"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/duration"
	"github.com/wfconform/wfconform/engine/internal/executor"
	"github.com/wfconform/wfconform/engine/internal/vars"
)

// TimeoutMessage is that of a node that was Pending for too long.
const TimeoutMessage = "timeout"

// Limit is a time at which a pod is killed. The zero Limit is never.
type Limit struct {
	At    time.Time
	Cause executor.Limit
}

// Earlier returns the limit that comes first.
func Earlier(a, b Limit) Limit {
	if a.At.IsZero() || !b.At.IsZero() && b.At.Before(a.At) {
		return b
	}
	return a
}

// SecondsFrom returns the limit as a pod's activeDeadlineSeconds.
func (l Limit) SecondsFrom(now time.Time) *int64 {
	if l.At.IsZero() {
		return nil
	}
	return new(max(int64(math.Ceil(l.At.Sub(now).Seconds())), 1))
}

// Pod is a Pod node with what limits it.
type Pod struct {
	Node     *api.Node
	Template *api.Template
	Scope    *vars.Scope
	OnExit   bool
	// Cutoff is the end of maxDuration for an attempt after the first, or zero.
	Cutoff time.Time
}

// Limits returns those that the executor and the kubelet enforce on a pod created now.
func (w Workflow) Limits(pod Pod) (byExecutor, byKubelet Limit, err error) {
	var workflow, own Limit
	if at := w.deadline(pod.OnExit); !at.IsZero() {
		workflow = Limit{at, executor.WorkflowDeadline}
	}
	var span time.Duration
	if t := pod.Template; t.Timeout != "" { // it replaces activeDeadlineSeconds, even if it is longer
		span, err = Duration(pod.Scope, t.Timeout)
		own = Limit{pod.Node.StartedAt.Add(span), executor.TemplateTimeout}
	} else if t.ActiveDeadlineSeconds != "" {
		span, err = parseSeconds(pod.Scope, string(t.ActiveDeadlineSeconds))
		own = Limit{w.Clock.Now.UTC().Truncate(time.Second).Add(span), executor.TemplateDeadline}
	}
	byExecutor = workflow
	if !pod.Cutoff.IsZero() {
		byExecutor = Earlier(workflow, Limit{pod.Cutoff, executor.MaxDuration})
	}
	return byExecutor, Earlier(workflow, own), err
}

// Overdue reports whether a node has been Pending for longer than its template allows, and how long that is.
// The scope is asked for only if the template has such a limit.
func (w Workflow) Overdue(node *api.Node, t *api.Template, scope func() *vars.Scope) (limit time.Duration, overdue bool, err error) {
	for _, text := range []string{t.Timeout, t.PendingTimeout} {
		if text == "" || node.Phase != api.Pending {
			continue
		}
		if limit, err = Duration(scope(), text); err != nil || w.Clock.Reached(node.StartedAt.Add(limit)) {
			return limit, err == nil, err
		}
	}
	return 0, false, nil
}

// Duration reads a duration that may have tags.
func Duration(scope *vars.Scope, text string) (time.Duration, error) {
	text, err := scope.Substitute(text)
	if err != nil {
		return 0, err
	}
	return duration.Parse(text)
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
