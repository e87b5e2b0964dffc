package core

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"time"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/duration"
)

const backoffPrefix = "Backoff for "

// maxWait keeps an exponential wait from overflowing.
const maxWait = 100 * 365 * 24 * time.Hour

// backoff returns the wait after the last attempt, or an ending if maxDuration leaves no room for another.
func (p *pass) backoff(b *api.Backoff, attempts []*api.Node) (time.Duration, *ending, error) {
	if b == nil {
		return 0, nil, nil
	}
	cutoff, err := maxDurationEnd(b, attempts[0])
	if err != nil {
		return 0, nil, err
	}
	if !cutoff.IsZero() && !p.in.Now.Before(cutoff) {
		return 0, &ending{"Max duration limit exceeded", fmt.Sprintf("maxDuration (%s from the first attempt's start) has passed", b.MaxDuration)}, nil
	}
	wait, err := waitAfter(b, len(attempts))
	if err != nil {
		return 0, nil, err
	}
	if !cutoff.IsZero() && attempts[len(attempts)-1].FinishedAt.Add(wait).After(cutoff) {
		return 0, &ending{"Backoff would exceed max duration limit", fmt.Sprintf("a backoff of %s would pass maxDuration (%s)", wait, b.MaxDuration)}, nil
	}
	return wait, nil, nil
}

// maxDurationEnd is when maxDuration runs out, or zero if there is none.
func maxDurationEnd(b *api.Backoff, first *api.Node) (time.Time, error) {
	if b == nil || b.MaxDuration == "" {
		return time.Time{}, nil
	}
	limit, err := duration.Parse(string(b.MaxDuration))
	return first.StartedAt.Add(limit), err
}

// waitAfter returns min(duration * factor^(attempts-1), cap).
func waitAfter(b *api.Backoff, attempts int) (time.Duration, error) {
	if b.Duration == "" {
		return 0, errors.New("no base duration specified for retryStrategy")
	}
	base, err := duration.Parse(string(b.Duration))
	if err != nil {
		return 0, err
	}
	factor, err := strconv.Atoi(string(cmp.Or(b.Factor, "1")))
	if err != nil {
		return 0, fmt.Errorf("retryStrategy.backoff.factor: %w", err)
	}
	ceiling := maxWait
	if b.Cap != "" {
		if ceiling, err = duration.Parse(string(b.Cap)); err != nil {
			return 0, err
		}
	}
	growth := min(math.Pow(float64(max(factor, 1)), float64(attempts-1)), float64(maxWait))
	return time.Duration(min(float64(base)*growth, float64(ceiling))), nil
}

// backedOff reports whether the wait after the last attempt is over. Until then the Retry node says how long it is.
func (p *pass) backedOff(node *api.Node, strategy api.RetryStrategy, last *api.Node, wait time.Duration) bool {
	until := last.FinishedAt.Add(wait)
	if wait <= 0 || p.reached(until) {
		return true
	}
	if message := backoffPrefix + duration.Words(wait); node.Message != message {
		node.Message = message
		d := p.decide(DecisionBackoff, node.Name, "backing off for %s after %s", wait, last.DisplayName)
		if d.At = until; strategy.Limit == "" {
			d.Rule = "RETRY-21"
		}
	}
	return false
}
