package retry

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"time"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/decision"
	"github.com/wfconform/wfconform/engine/internal/duration"
)

// maxWait keeps an exponential wait from overflowing.
const maxWait = 100 * 365 * 24 * time.Hour

// backoff gives the wait after the last attempt, or an end if maxDuration leaves no room for another.
func (s Series) backoff() (Verdict, error) {
	b := s.Strategy.Backoff
	if b == nil {
		return Verdict{}, nil
	}
	cutoff, err := maxDurationEnd(b, s.Attempts[0])
	if err != nil {
		return Verdict{}, err
	}
	if !cutoff.IsZero() && !s.Now.Before(cutoff) {
		why := fmt.Sprintf("maxDuration (%s from the first attempt's start) has passed", b.MaxDuration)
		return Verdict{0, decision.MaxDuration, "Max duration limit exceeded", why}, nil
	}
	wait, err := waitAfter(b, len(s.Attempts))
	if err == nil && !cutoff.IsZero() && s.last().FinishedAt.Add(wait).After(cutoff) {
		why := fmt.Sprintf("a backoff of %s would pass maxDuration (%s)", wait, b.MaxDuration)
		return Verdict{0, decision.BackoffTooFar, "Backoff would exceed max duration limit", why}, nil
	}
	return Verdict{Wait: wait}, err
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
