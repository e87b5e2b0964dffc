package rewrite

import (
	"slices"
	"strings"

	"github.com/wfconform/wfconform/internal/explore/flow"
)

// dependsOnKind reports what the API makes differ between steps and a DAG. One thing is the message of a failure, which a DAG lacks.
func dependsOnKind(c *flow.Case, t *flow.Template) bool {
	strategies := flow.Text(t.RetryStrategy) + flow.Text(&c.Settings) + flow.Text(c.Override)
	return strings.Contains(strategies, "lastRetry.message") || slices.ContainsFunc(t.Calls, hooksDependOnKind) || mayStopInHook(c, t)
}

// mayStopInHook reports a shutdown that may come when only hooks are left to run. It then fails a DAG, but not steps.
func mayStopInHook(c *flow.Case, t *flow.Template) bool {
	return slices.ContainsFunc(c.Actions, func(a *flow.Action) bool { return a.Name == flow.Stop || a.Name == flow.Terminate }) &&
		strings.Contains(flow.Text(t), `"hooks"`)
}

// hooksDependOnKind reports a hook other than exit on a loop or under a condition.
// It watches each item of a step but the whole of a task, and a Skipped task but no Skipped step.
func hooksDependOnKind(call *flow.Call) bool {
	return (call.Loops() || call.When != "") && slices.ContainsFunc(call.Hooks, runsBeside)
}

// retryDependsOnKind reports a task that a manual retry runs again, where it would keep a step.
// A failure that continueOn excuses lies in a group that succeeded, and a looped step has no node for a selector to name.
func retryDependsOnKind(c *flow.Case, task *flow.Call) bool {
	return slices.ContainsFunc(c.Actions, func(a *flow.Action) bool {
		return a.Name == flow.Retry && (task.ContinueOn != nil || task.Loops() && a.Selector != "")
	})
}

// runsBeside reports a hook that need not wait for its subject to end.
func runsBeside(hook *flow.Call) bool { return hook.Name != flow.OnExit && hook.Name != flow.Exit }

// readsPassingStatus reports a hook that is given the status that its subject has at that moment.
func readsPassingStatus(hook *flow.Call) bool {
	return runsBeside(hook) && strings.Contains(flow.Text(&hook.Arguments)+flow.Text(hook.Template), ".status")
}

// readsCallersAttempt reports a template that names an attempt's variables and has no attempts. Only inline does it see its caller's.
func readsCallersAttempt(site *flow.Site) bool {
	text := flow.Text(site.Template)
	return site.Template.RetryStrategy == nil && (strings.Contains(text, "retries") || strings.Contains(text, "lastRetry"))
}
