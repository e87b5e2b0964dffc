package retry_test

import (
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/deadlines"
	"github.com/wfconform/wfconform/engine/internal/core/decision"
	"github.com/wfconform/wfconform/engine/internal/core/retry"
	"github.com/wfconform/wfconform/engine/internal/expression"
)

// Each case has two attempts, of which the second has just ended, ten seconds after the first began.
func TestWhetherAnotherAttemptFollows(t *testing.T) {
	start := time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	now := start.Add(10 * time.Second)
	for _, c := range []struct {
		strategy string
		last     api.Phase
		halt     *deadlines.Halt
		wait     time.Duration
		end      decision.Fact
	}{
		{strategy: "{limit: 2}", last: api.Failed},
		{strategy: "{limit: 1}", last: api.Failed, end: decision.LimitUsed},
		{strategy: "{limit: 2}", last: api.Error, end: decision.NotCovered},
		{strategy: "{limit: 2}", last: api.Failed, halt: &deadlines.Halt{Shutdown: api.Stop}, end: decision.Stop},
		{strategy: "{retryPolicy: OnTransientError}", last: api.Error, end: decision.NotCovered},
		{strategy: "{expression: asInt(retries) == 1}", last: api.Error},
		{strategy: "{expression: lastRetry.exitCode != '-1'}", last: api.Failed, end: decision.RuledOut},
		{strategy: "{backoff: {duration: 2, factor: 3}}", last: api.Failed, wait: 6 * time.Second},
		{strategy: "{backoff: {duration: 2, factor: 3, cap: 5s}}", last: api.Failed, wait: 5 * time.Second},
		{strategy: "{backoff: {duration: 2, maxDuration: 12}}", last: api.Failed, wait: 2 * time.Second},
		{strategy: "{backoff: {duration: 2, maxDuration: 11}}", last: api.Failed, end: decision.BackoffTooFar},
		{strategy: "{backoff: {duration: 2, maxDuration: 10}}", last: api.Failed, end: decision.MaxDuration},
	} {
		series := retry.Series{Now: now, Halt: c.halt, Evaluator: expression.New(now, expression.Surroundings{}), Attempts: []*api.Node{
			{Phase: api.Failed, StartedAt: metav1.NewTime(start)}, {Phase: c.last, FinishedAt: metav1.NewTime(now)},
		}}
		if err := yaml.UnmarshalStrict([]byte(c.strategy), &series.Strategy); err != nil {
			t.Fatal(err)
		}
		if got, err := series.Judge(); err != nil || got.Wait != c.wait || got.End != c.end {
			t.Errorf("%s after %s: got %+v, %v", c.strategy, c.last, got, err)
		}
	}
}
