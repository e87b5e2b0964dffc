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

// ending is a reason to make no further attempt.
type ending struct {
	// message goes on the Retry node, and why into the decision.
	message, why string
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
	holds, err := vars.New(values, p.evaluator).EvalBool(expression)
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
