package retry

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/deadlines"
	"github.com/wfconform/wfconform/engine/internal/core/decision"
	"github.com/wfconform/wfconform/engine/internal/expression"
	"github.com/wfconform/wfconform/engine/internal/vars"
)

// Series is the attempts of a Retry node, with all that decides whether another follows.
type Series struct {
	Node     *api.Node
	Attempts []*api.Node
	Strategy api.RetryStrategy
	Halt     *deadlines.Halt
	Now      time.Time
	// Transient matches further messages that OnTransientError retries. It may be nil.
	Transient *regexp.Regexp
	Evaluator *expression.Evaluator
}

// Verdict says whether another attempt follows.
type Verdict struct {
	// Wait is the backoff from the end of the last attempt.
	Wait time.Duration
	// End, unless empty, is why none follows. Message then goes on the Retry node, and Why into the decision.
	End          decision.Fact
	Message, Why string
}

func (s Series) last() *api.Node { return s.Attempts[len(s.Attempts)-1] }

// Judge follows an unsuccessful attempt. It gives the first reason to make no other, if there is one.
func (s Series) Judge() (Verdict, error) {
	if halt := s.Halt; halt != nil {
		return Verdict{0, halt.Fact(), halt.RetryMessage(), halt.Reason()}, nil
	}
	v, err := s.backoff()
	if v.End != "" || err != nil {
		return v, err
	}
	if covered, err := s.covers(s.last()); !covered {
		why := fmt.Sprintf("the policy %s does not cover %s", s.policy(), decision.Ending(s.last().Phase, s.last().Message))
		return Verdict{v.Wait, decision.NotCovered, s.last().Message, why}, err
	}
	if s.Strategy.Limit != "" {
		limit, err := strconv.Atoi(string(s.Strategy.Limit))
		if err != nil {
			return v, fmt.Errorf("retryStrategy.limit: %w", err)
		}
		if len(s.Attempts) > limit {
			return Verdict{v.Wait, decision.LimitUsed, "No more retries left", fmt.Sprintf("the limit of %d is used up", limit)}, nil
		}
	}
	return s.byExpression(v)
}

func (s Series) byExpression(v Verdict) (Verdict, error) {
	code := s.Strategy.Expression
	if code == "" {
		return v, nil
	}
	values := variables(len(s.Attempts)-1, s.last(), "-1")
	holds, err := vars.New(values, s.Evaluator).EvalBool(code)
	switch {
	case err != nil && strings.Contains(code, "{{="):
		return v, fmt.Errorf("retryStrategy.expression must be written without {{= }}: %w", err)
	case err != nil || holds:
		return v, err
	}
	why := fmt.Sprintf("the expression is false for status %s and exit code %s", values["lastRetry.status"], values["lastRetry.exitCode"])
	return Verdict{v.Wait, decision.RuledOut, "retryStrategy.expression evaluated to false", why}, nil
}

func (s Series) policy() api.RetryPolicy {
	if s.Strategy.Expression != "" {
		return cmp.Or(s.Strategy.RetryPolicy, api.RetryAlways)
	}
	return cmp.Or(s.Strategy.RetryPolicy, api.RetryOnFailure)
}

func (s Series) covers(attempt *api.Node) (bool, error) {
	switch s.policy() {
	case api.RetryAlways:
		return true, nil
	case api.RetryOnFailure:
		return attempt.Phase == api.Failed, nil
	case api.RetryOnError:
		return attempt.Phase == api.Error, nil
	case api.RetryOnTransientError:
		if pattern := s.Transient; pattern != nil && pattern.MatchString(attempt.Message) {
			return true, nil
		}
		return slices.ContainsFunc([]string{
			"i/o timeout", "connection timed out", "connection reset by peer", "connect: connection refused",
			"TLS handshake timeout", "http2: client connection lost", "http2: server sent GOAWAY",
		}, func(text string) bool { return strings.Contains(attempt.Message, text) }), nil
	}
	return false, fmt.Errorf("%s is not a valid RetryPolicy", s.policy())
}

// permission says why another attempt is allowed.
func (s Series) permission() string {
	text := fmt.Sprintf("the policy %s covers that", s.policy())
	if s.Strategy.Expression != "" {
		text += ", the expression is true"
	}
	if s.Strategy.Limit == "" {
		return text + ", and there is no limit"
	}
	return fmt.Sprintf("%s, and this is retry %d of %s", text, len(s.Attempts), s.Strategy.Limit)
}
