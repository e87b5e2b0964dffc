package core

import (
	"fmt"
	"strconv"
	"time"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/vars"
)

// maxAttemptsPerSecond keeps a template that fails without starting a pod from being retried in a tight loop.
const maxAttemptsPerSecond = 10

// runRetry runs a template's attempts, one at a time, under a Retry node.
func (p *pass) runRetry(inv *invocation) error {
	p.open(inv, api.NodeRetry, api.Running)
	if p.holdsLocks(holderOf(p.wf, inv.node.ID)) {
		inv.frame = inv.withPlace()
	}
	strategy, err := vars.SubstituteIn(p.scopeOf(inv), *inv.retryStrategy(p.spec))
	if err != nil {
		return err
	}
	attempts := p.members(inv.node)
	if n := len(attempts); n > 0 && !finished(attempts[n-1]) {
		if last := p.run(attemptCall(inv, strategy, attempts[:n-1])); last.Daemoned {
			p.markDaemon(inv.node, last.PodIP)
		}
	}
	for len(attempts) == 0 || finished(attempts[len(attempts)-1]) {
		if len(attempts) > 0 {
			if again, err := p.judge(inv, strategy, attempts); !again {
				return err
			}
		}
		next := p.run(attemptCall(inv, strategy, attempts))
		if next == nil {
			break
		}
		p.compareAttempt(inv, len(attempts))
		attempts = append(attempts, next)
	}
	return nil
}

// attemptCall returns the call of the attempt that follows the given ones.
func attemptCall(inv *invocation, strategy api.RetryStrategy, earlier []*api.Node) *call {
	c := *inv.call
	c.name, c.parents, c.flag.Retried = fmt.Sprintf("%s(%d)", inv.name, len(earlier)), under(inv.node), true
	c.step = &api.Step{Name: inv.step.Name, Template: inv.node.TemplateName, TemplateRef: inv.node.TemplateRef, Inline: inv.step.Inline}
	if inv.inputs != nil {
		c.step.Arguments.Parameters = inv.inputs.Parameters
	}
	if strategy.Affinity != nil && strategy.Affinity.NodeAntiAffinity != nil {
		c.antiAffinity = inv.node
	}
	last := &api.Node{}
	if len(earlier) > 0 {
		last = earlier[len(earlier)-1]
		c.cutoff, _ = maxDurationEnd(strategy.Backoff, earlier[0]) // judge has already reported a bad duration
	}
	c.attempt = retryVariables(len(earlier), last, "0")
	return &c
}

func retryVariables(retries int, last *api.Node, unknownExitCode string) vars.Values {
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

// judge looks at the last attempt, which has ended. It finishes the Retry node, waits, or says that another may start.
func (p *pass) judge(inv *invocation, strategy api.RetryStrategy, attempts []*api.Node) (again bool, err error) {
	node, last := inv.node, attempts[len(attempts)-1]
	if !last.Phase.Unsuccessful() {
		node.Outputs = last.Outputs
		p.finish(node, api.Succeeded, "")
		return false, nil
	}
	wait, end, err := p.consider(inv, strategy, attempts)
	if end != nil || err != nil {
		node.Outputs = last.Outputs
	}
	switch {
	case err != nil:
		return false, err
	case end != nil:
		p.compareNoRetry(inv, strategy, attempts)
		p.decide(DecisionNoRetry, node.Name, "%s is not retried: %s", last.DisplayName, end.why)
		p.finish(node, last.Phase, end.message)
		return false, nil
	case !p.backedOff(node, strategy, last, wait) || !p.admits(inv.frame):
		return false, nil
	case len(attempts) >= maxAttemptsPerSecond && !p.reached(attempts[len(attempts)-maxAttemptsPerSecond].StartedAt.Add(time.Second)):
		return false, nil
	}
	node.Message = ""
	p.decide(DecisionRetry, node.Name, "%s ended %s and is retried: %s", last.DisplayName, last.Phase, permission(strategy, len(attempts)))
	return true, nil
}
