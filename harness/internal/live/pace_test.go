package live

import (
	"testing"
	"time"

	"github.com/wfconform/wfconform/harness/history"
)

func TestStartsSlowDownWithTheLag(t *testing.T) {
	now := time.Now()
	for name, test := range map[string]struct {
		source           history.LagSource
		delay, ago, want time.Duration
		unfinished       int
	}{
		"some pressure":   {history.LagCPU, noticeable, 0, paceStep, 20},
		"full processors": {history.LagCPU, probeEvery, 0, 2 * paceStep, 20},
		"late answers":    {history.LagAPI, noticeable, 0, 21 * paceStep, 20},
		"a crowd":         {history.LagHarness, noticeable, 0, slowestPace, 1000},
		"lag that passed": {history.LagAPI, time.Minute, 2 * time.Second, paceStep, 20},
	} {
		var p pacer
		for _, ago := range []time.Duration{time.Minute, time.Second, 0} {
			p.started(now.Add(-ago))
		}
		p.note(test.source, test.delay, now.Add(-test.ago))
		if got := p.gap(test.unfinished, now); got != test.want {
			t.Errorf("%s: the gap is %s, not %s", name, got, test.want)
		}
	}
}
