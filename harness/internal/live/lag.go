package live

import (
	"context"
	"os"
	"regexp"
	"strconv"
	"time"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/play"
)

const (
	probeEvery = 500 * time.Millisecond
	// noticeable is the least delay that counts as lag.
	noticeable = 200 * time.Millisecond
)

func (n *Namespace) reportLag(source history.LagSource, delay time.Duration) {
	if delay >= noticeable {
		n.spreadLag(source, delay)
	}
}

func (n *Namespace) spreadLag(source history.LagSource, delay time.Duration) {
	if source == history.LagAPI {
		n.mutex.Lock()
		n.outage.note(delay, time.Now())
		n.mutex.Unlock()
	}
	n.eachStage(func(s *stage) { s.inbox.put(play.Observation{Lag: &history.Lag{Source: source, Delay: delay}}) })
	n.pacer.note(source, delay, time.Now())
}

// outage is the last unbroken span of lag in the API server.
type outage struct{ from, to time.Time }

func (o *outage) note(delay time.Duration, now time.Time) {
	if from := now.Add(-delay); from.Before(o.from) || from.Sub(o.to) > noticeable {
		o.from = from
	}
	o.to = now
}

// justEnded is the length of an outage that was long and is recent, or 0.
func (o *outage) justEnded(now time.Time) time.Duration {
	const long, recent = 5 * time.Second, 10 * time.Second
	if length := o.to.Sub(o.from); length >= long && now.Sub(o.to) <= recent {
		return length
	}
	return 0
}

// probeServer times a read that reaches the server's storage, against the
// quickest such read, since a far server is not a slow one.
func (n *Namespace) probeServer(ctx context.Context) {
	// A short time-out reports an outage in pieces, while it lasts.
	const timeout = 2 * time.Second
	quickest := timeout
	for ; ctx.Err() == nil; sleep(ctx, probeEvery) {
		start := time.Now()
		probe, cancel := context.WithTimeout(ctx, timeout)
		_, err := n.workflowVersion(probe, "wfconform-probe")
		cancel()
		took := time.Since(start)
		if err != nil {
			n.reportLag(history.LagAPI, took+probeEvery)
			continue
		}
		quickest = min(quickest, took)
		n.reportLag(history.LagAPI, took-quickest)
	}
}

// probeSelf measures how late this process wakes, and for how long tasks waited for a processor.
func (n *Namespace) probeSelf(ctx context.Context) {
	for ctx.Err() == nil {
		start, stalledBefore := time.Now(), processorStall()
		sleep(ctx, probeEvery)
		passed := time.Since(start)
		n.reportLag(history.LagHarness, passed-probeEvery)
		n.reportLag(history.LagCPU, min(processorStall()-stalledBefore, passed))
	}
}

var stallTotal = regexp.MustCompile(`^some .* total=(\d+)`)

// processorStall is Linux's running total of the time in which a task waited for a processor, or 0 elsewhere.
func processorStall() time.Duration {
	pressure, _ := os.ReadFile("/proc/pressure/cpu")
	match := stallTotal.FindSubmatch(pressure)
	if match == nil {
		return 0
	}
	microseconds, _ := strconv.ParseInt(string(match[1]), 10, 64)
	return time.Duration(microseconds) * time.Microsecond
}
