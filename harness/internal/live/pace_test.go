package live

import (
	"fmt"
	"testing"
	"time"

	"github.com/onsi/gomega"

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

func TestStartsBesideKubeletsKeepToWhatTheProcessorsCanDo(t *testing.T) {
	g, now := gomega.NewWithT(t), time.Now()
	var n Namespace
	n.ShareProcessors(2)
	g.Expect(n.pacer.gap(20, now)).To(gomega.Equal(500 * time.Millisecond))
	n.pacer.note(history.LagCPU, probeEvery, now)
	g.Expect(n.pacer.gap(20, now)).To(gomega.Equal(2 * time.Second))
	for pods, want := range []time.Duration{3 * time.Second, 4 * time.Second, 5 * time.Second, 6 * time.Second} {
		n.pacer.node.see(podOf(t, fmt.Sprint("pod", pods), creating), false, now.Add(-time.Minute))
		g.Expect(n.pacer.gap(20, now)).To(gomega.Equal(want))
	}
	n.pacer.note(history.LagAPI, time.Second, now)
	g.Expect(n.pacer.gap(1000, now)).To(gomega.Equal(15 * time.Second))
}
