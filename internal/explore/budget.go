package explore

import "time"

// These share out a run's time and its plays. The times are typical of a real cluster. In virtual time all is at once.
const (
	// realSlots is how many plays a real cluster has at once. Most of a play is waiting.
	realSlots = 48
	// mostShrinking and mostWaiting bound the differences that are being shrunk, and those that wait for it.
	mostShrinking, mostWaiting = 12, 100

	toPlay, toShrink = 6 * time.Second, time.Minute
)

// hasRoom reports whether to try one more workflow. Shrinking goes in rounds, and each would queue behind all that was drawn.
// So drawing fills what shrinking leaves, and keeps only a small share for itself.
func (x *explorer) hasRoom() bool {
	room := max(2, x.capacity/6, x.capacity*3/5-int(x.shrinkingPlays.Load()))
	if x.Against != nil {
		room = (room + 1) / 2
	}
	return x.explores() && x.playing < room && len(x.waiting) < mostWaiting
}

// explores reports that there is time to draw. What differs late is left for the next run, unless this one still needs it for its answer.
func (x *explorer) explores() bool {
	needed := toPlay
	if !x.hasAnswer() {
		needed += toShrink
	}
	// A short run would rather run over than draw nothing.
	needed = min(needed, x.Deadline.Sub(x.began)/3)
	return !x.isEnding && x.hasTimeFor(needed) && (x.Workflows == 0 || x.drawn < x.Workflows)
}

func (x *explorer) mayShrink() bool {
	return x.hasTimeFor(toShrink+time.Duration(len(x.shrinking))*x.pauses.each()/2) || !x.hasAnswer() && len(x.shrinking) < mostShrinking/3
}

// mustStopShrinking reports that only the time to confirm is left.
func (x *explorer) mustStopShrinking() bool { return x.hasAnswer() && !x.hasTimeFor(0) }

// hasAnswer reports a new finding, or one that only needs to be confirmed.
func (x *explorer) hasAnswer() bool { return x.counts.New+len(x.ready)+len(x.confirming) > 0 }

// hasTimeFor reports whether some work, and then the confirmations that are owed, end by the deadline.
func (x *explorer) hasTimeFor(work time.Duration) bool {
	if x.Virtual {
		return time.Now().Before(x.Deadline)
	}
	return time.Until(x.Deadline) > work+time.Duration(len(x.ready)+len(x.confirming))*x.pauses.each()
}

// pauses measures the confirmations so far, with the waits for quiet before them.
type pauses struct {
	took     time.Duration
	findings int
}

// each is what one more will take. A guess counts as a few of them, so that one long hang does not set the figure.
func (p pauses) each() time.Duration {
	const guess, weight = 8 * time.Second, 4
	return (p.took + weight*guess) / time.Duration(p.findings+weight)
}
