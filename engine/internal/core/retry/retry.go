// Package retry runs a template's attempts under a Retry node, and decides after each whether there is another, and when.
package retry

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/decision"
	"github.com/wfconform/wfconform/engine/internal/core/frame"
	"github.com/wfconform/wfconform/engine/internal/duration"
	"github.com/wfconform/wfconform/engine/internal/vars"
)

// maxAttemptsPerSecond keeps a template that fails without starting a pod from being retried in a tight loop.
const maxAttemptsPerSecond = 10

const backoffPrefix = "Backoff for "

// run is one visit to a Retry node.
type run struct {
	Series
	call *frame.Call
}

// Run takes the attempts of a call as far as they can go, one at a time. Its node is a Retry node with its inputs bound.
func Run(c *frame.Call, node *api.Node, strategy api.RetryStrategy, transient *regexp.Regexp) error {
	attempts := c.Tree.Members(node)
	r := run{call: c, Series: Series{Node: node, Strategy: strategy, Now: c.Deadlines.Clock.Now, Transient: transient, Evaluator: c.Evaluator}}
	if n := len(attempts); n > 0 && !attempts[n-1].Finished() {
		if last := c.Engine.Run(r.attemptAfter(attempts[:n-1])); last.Daemoned {
			c.Tree.MarkDaemon(node, last.PodIP)
		}
	}
	for r.Attempts = attempts; len(r.Attempts) == 0 || r.last().Finished(); {
		if len(r.Attempts) > 0 {
			if again, err := r.followUp(); !again {
				r.reportBusyHook()
				return err
			}
		}
		next := c.Engine.Run(r.attemptAfter(r.Attempts))
		if next == nil {
			break
		}
		c.Log.Add(decision.Attempt, node, decision.First.If(len(r.Attempts) == 0), decision.PodAttempt.If(next.Type == api.NodePod),
			decision.TopLevel.If(c.Boundary == nil), decision.InExitHandler.If(c.OnExit), c.Deadlines.Halt(false).Fact(),
			decision.AvoidsHosts.If(strategy.Affinity != nil && strategy.Affinity.NodeAntiAffinity != nil))
		r.Attempts = append(r.Attempts, next)
	}
	return nil
}

// attemptAfter returns the call of the attempt that follows the given ones.
func (r run) attemptAfter(earlier []*api.Node) *frame.Call {
	c, node := *r.call, r.Node
	c.Name, c.Parents, c.Flag.Retried = fmt.Sprintf("%s(%d)", c.Name, len(earlier)), frame.Under(node), true
	c.Step = &api.Step{Name: c.Step.Name, Template: node.TemplateName, TemplateRef: node.TemplateRef, Inline: c.Step.Inline}
	if node.Inputs != nil {
		c.Step.Arguments.Parameters = node.Inputs.Parameters
		c.Step.Arguments.Artifacts = node.Inputs.Artifacts
	}
	if affinity := r.Strategy.Affinity; affinity != nil && affinity.NodeAntiAffinity != nil {
		c.AntiAffinity = node
	}
	last := &api.Node{}
	if len(earlier) > 0 {
		last = earlier[len(earlier)-1]
		c.Cutoff, _ = maxDurationEnd(r.Strategy.Backoff, earlier[0]) // Judge has already reported a bad duration
	}
	c.Attempt = variables(len(earlier), last, "0")
	return &c
}

func variables(retries int, last *api.Node, unknownExitCode string) vars.Values {
	exitCode := unknownExitCode
	if last.Outputs != nil && last.Outputs.ExitCode != nil {
		exitCode = *last.Outputs.ExitCode
	}
	return vars.Values{
		"retries":            strconv.Itoa(retries),
		"lastRetry.exitCode": exitCode,
		"lastRetry.status":   string(last.Phase),
		"lastRetry.duration": fmt.Sprint(last.FinishedAt.Sub(last.StartedAt.Time).Seconds()),
		"lastRetry.message":  last.Message,
	}
}

// followUp acts on the last attempt, which has ended. It finishes the Retry node, waits, or says that another may start.
func (r run) followUp() (again bool, err error) {
	c, node, last, n := r.call, r.Node, r.last(), len(r.Attempts)
	if !last.Phase.Unsuccessful() {
		node.Outputs = last.Outputs
		c.Tree.Finish(node, api.Succeeded, "")
		return false, nil
	}
	r.Halt = c.Halt()
	verdict, err := r.Judge()
	switch {
	case err != nil:
		node.Outputs = last.Outputs
		return false, err
	case verdict.End != "":
		r.report(decision.NoRetry, verdict).Say("%s is not retried: %s", last.DisplayName, verdict.Why)
		node.Outputs = last.Outputs
		c.Tree.Finish(node, last.Phase, verdict.Message)
		return false, nil
	case !r.backedOff(verdict) || !c.Admits():
		return false, nil
	case n >= maxAttemptsPerSecond && !c.Deadlines.Clock.Reached(r.Attempts[n-maxAttemptsPerSecond].StartedAt.Add(time.Second)):
		return false, nil
	}
	r.report(decision.Retry, verdict).Say("%s ended %s and is retried: %s", last.DisplayName, last.Phase, r.permission())
	node.Message = ""
	return true, nil
}

// backedOff reports whether the wait after the last attempt is over. Until then the Retry node says how long it is.
func (r run) backedOff(verdict Verdict) bool {
	last, wait := r.last(), verdict.Wait
	until := last.FinishedAt.Add(wait)
	if wait <= 0 || r.call.Deadlines.Clock.Reached(until) {
		return true
	}
	if message := backoffPrefix + duration.Words(wait); r.Node.Message != message {
		r.report(decision.Backoff, verdict).Say("backing off for %s after %s", wait, last.DisplayName).At = until
		r.Node.Message = message
	}
	return false
}

// report has among its facts the policy, and the phase of the last attempt.
func (r run) report(kind decision.Kind, verdict Verdict) *decision.Decision {
	limit, _ := strconv.Atoi(string(r.Strategy.Limit)) // none, or a bad one, leaves no retries to count
	wasDaemon := slices.ContainsFunc(r.Attempts, func(attempt *api.Node) bool { return attempt.PodIP != "" })
	return r.call.Log.Add(kind, r.Node, verdict.End, decision.Fact(r.policy()), decision.Fact(r.last().Phase), decision.DAGAttempt.If(r.last().Type == api.NodeDAG),
		decision.PodAttempt.If(r.last().Type == api.NodePod), decision.StepsAttempt.If(r.last().Type == api.NodeSteps), decision.IsItem.If(strings.HasSuffix(r.call.Step.Name, ")")),
		decision.HasLimit.If(r.Strategy.Limit != ""), decision.RetriesLeft.If(len(r.Attempts) <= limit), decision.HasExpression.If(r.Strategy.Expression != ""),
		decision.HasBackoff.If(verdict.Wait > 0), decision.BackingOff.If(strings.HasPrefix(r.Node.Message, backoffPrefix)), decision.Daemon.If(wasDaemon))
}

func (r run) reportBusyHook() {
	isBusyHook := func(id string) bool {
		child := r.call.Tree.Node(id)
		return child != nil && child.Flag.Hooked && !child.Flag.Retried && !child.Finished()
	}
	if r.Node.Finished() && slices.ContainsFunc(r.Node.Children, isBusyHook) {
		r.call.Log.Add(decision.Outlast, r.Node, decision.InDAG.If(r.call.IsDAG()))
	}
}
