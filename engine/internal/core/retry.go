package core

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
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

// ending is a reason to make no further attempt.
type ending struct {
	// message goes on the Retry node, and why into the decision.
	message, why string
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

// consider returns the wait before the next attempt, or the first reason why there is none.
func (p *pass) consider(inv *invocation, strategy api.RetryStrategy, attempts []*api.Node) (time.Duration, *ending, error) {
	if halt := p.halt(inv.onExit); halt != nil {
		return 0, &ending{halt.retryMessage(), halt.reason()}, nil
	}
	wait, end, err := p.backoff(strategy.Backoff, attempts)
	if end != nil || err != nil {
		return 0, end, err
	}
	last := attempts[len(attempts)-1]
	if covered, err := p.covers(policyOf(strategy), last); !covered {
		return 0, &ending{last.Message, fmt.Sprintf("the policy %s does not cover %s", policyOf(strategy), withMessage(last.Phase, last.Message))}, err
	}
	if strategy.Limit != "" {
		limit, err := strconv.Atoi(string(strategy.Limit))
		if err != nil {
			return 0, nil, fmt.Errorf("retryStrategy.limit: %w", err)
		}
		if len(attempts) > limit {
			return 0, &ending{"No more retries left", fmt.Sprintf("the limit of %d is used up", limit)}, nil
		}
	}
	end, err = p.byExpression(strategy.Expression, attempts)
	return wait, end, err
}

func (p *pass) byExpression(expression string, attempts []*api.Node) (*ending, error) {
	if expression == "" {
		return nil, nil
	}
	values := retryVariables(len(attempts)-1, attempts[len(attempts)-1], "-1")
	holds, err := vars.New(values, p.in.Now).EvalBool(expression)
	switch {
	case err != nil && strings.Contains(expression, "{{="):
		return nil, fmt.Errorf("retryStrategy.expression must be written without {{= }}: %w", err)
	case err != nil || holds:
		return nil, err
	}
	why := fmt.Sprintf("the expression is false for status %s and exit code %s", values["lastRetry.status"], values["lastRetry.exitCode"])
	return &ending{"retryStrategy.expression evaluated to false", why}, nil
}

func policyOf(strategy api.RetryStrategy) api.RetryPolicy {
	if strategy.Expression != "" {
		return cmp.Or(strategy.RetryPolicy, api.RetryAlways)
	}
	return cmp.Or(strategy.RetryPolicy, api.RetryOnFailure)
}

func (p *pass) covers(policy api.RetryPolicy, attempt *api.Node) (bool, error) {
	switch policy {
	case api.RetryAlways:
		return true, nil
	case api.RetryOnFailure:
		return attempt.Phase == api.Failed, nil
	case api.RetryOnError:
		return attempt.Phase == api.Error, nil
	case api.RetryOnTransientError:
		if pattern := p.in.Settings.TransientErrorPattern; pattern != nil && pattern.MatchString(attempt.Message) {
			return true, nil
		}
		return slices.ContainsFunc([]string{
			"i/o timeout", "connection timed out", "connection reset by peer", "connect: connection refused",
			"TLS handshake timeout", "http2: client connection lost", "http2: server sent GOAWAY",
		}, func(text string) bool { return strings.Contains(attempt.Message, text) }), nil
	}
	return false, fmt.Errorf("%s is not a valid RetryPolicy", policy)
}

// permission says why another attempt is allowed.
func permission(strategy api.RetryStrategy, retry int) string {
	text := fmt.Sprintf("the policy %s covers that", policyOf(strategy))
	if strategy.Expression != "" {
		text += ", the expression is true"
	}
	if strategy.Limit == "" {
		return text + ", and there is no limit"
	}
	return fmt.Sprintf("%s, and this is retry %d of %s", text, retry, strategy.Limit)
}
