// Package explore looks for bugs that nobody has written down. It is a pipeline of the packages below it:
//
//	generate   draws small workflows, in the form of package flow
//	oracle     plays each on the reference engine, and says how a real play differs
//	rewrite    writes a workflow in ways that must not change its result
//	coverage   picks the workflows that are worth a real play, and tells causes apart
//	shrink     cuts down a workflow that differs
//
// This package runs them against an engine, and confirms what they find.
package explore

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/wfconform/wfconform/harness"
	"github.com/wfconform/wfconform/reports/exploration"
)

// Engine is a started engine.
type Engine struct {
	*harness.Driver
	// Name is what a finding calls it, with its version.
	Name string
	// Known are its defects that are no news. Default: none.
	Known Knowledge
}

// Options say what to explore, and for how long.
type Options struct {
	Target *Engine
	// Against takes the reference engine's place as the oracle. Default: none.
	Against *Engine
	// Virtual says that a play costs no more than a simulation, so that every workflow gets one.
	Virtual bool
	// Seed and Shard decide which workflows are drawn.
	Seed  uint64
	Shard int
	// Deadline is when the findings should be in. Workflows is the most to try. Default: no limit on their number.
	Deadline  time.Time
	Workflows int
	// Corpus and Earlier are what an earlier run left.
	Corpus  Corpus
	Earlier []exploration.Finding
	// OnProgress is told every second how far the run is, and OnFinding of each finding. Both are required.
	OnProgress func(exploration.Counts)
	OnFinding  func(exploration.Finding)
}

// Result is what an exploration found, and what the next one starts from.
type Result struct {
	exploration.Counts
	Findings []exploration.Finding
	Coverage exploration.Coverage
	Corpus   Corpus
}

const (
	// realSlots is how many plays a real cluster has at once. Most of a play is waiting.
	realSlots = 48
	// mostShrinking and mostWaiting bound the differences that are being shrunk, and those that wait for it.
	mostShrinking, mostWaiting = 8, 8
)

// explorer is one run. Only the goroutine of Run touches its fields below slots: the others send it functions.
type explorer struct {
	Options
	causes   *causes
	capacity int
	// examined holds the plays of shrinking, by the candidate's key.
	examined             sync.Map
	examinations, judged atomic.Int64
	slots                *semaphore.Weighted

	news   chan func()
	counts exploration.Counts
	err    error
	// drawn counts the workflows that were handed out, and busy the goroutines that are at work.
	drawn, busy, playing int
	// waiting have not been shrunk. ready and reminders, which are known defects, have not been confirmed.
	waiting, shrinking           []*suspect
	ready, reminders, confirming []*cause
	readySince                   time.Time
	// isAlone reports that a confirmation has the cluster to itself, or waits for that.
	isAlone bool
	// isEnding reports that nothing more is drawn.
	isEnding bool
}

// Run explores until the deadline, and then finishes what it was shrinking. If ctx ends or an engine is lost,
// it returns the cause with all that was found.
func Run(ctx context.Context, options Options) (Result, error) {
	x := &explorer{Options: options, causes: &causes{}, capacity: realSlots, news: make(chan func())}
	if x.Virtual {
		x.capacity = 2 * runtime.GOMAXPROCS(0)
	}
	x.slots = semaphore.NewWeighted(int64(x.capacity))
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)

	x.recall(ctx)
	source := NewSource(options.Seed, options.Shard)
	if source.playsAll = x.Virtual; x.Against == nil {
		source.known = x.Target.Known
	}
	drawing, stopDrawing := context.WithCancel(ctx)
	candidates := source.stream(drawing, options.Corpus)
	x.loop(ctx, stop, candidates)
	stopDrawing()
	for range candidates {
	}

	x.counts.Simulated = source.simulated
	x.count()
	result := Result{Counts: x.counts, Findings: x.causes.findings(), Corpus: source.corpus, Coverage: x.causes.covered()}
	for _, s := range x.unsettled() {
		result.Corpus.Pending = append(result.Corpus.Pending, s.Case)
	}
	return result, context.Cause(ctx)
}

func (x *explorer) loop(ctx context.Context, stop context.CancelCauseFunc, candidates <-chan *Candidate) {
	tick := time.NewTicker(time.Second)
	defer tick.Stop()
	for {
		var next <-chan *Candidate
		if x.err != nil {
			stop(x.err)
		} else if ctx.Err() == nil {
			if x.startTriage(ctx); x.hasRoom() {
				next = candidates
			}
		}
		if x.busy == 0 && next == nil {
			return
		}
		select {
		case candidate, isOpen := <-next:
			if isOpen {
				x.try(ctx, candidate)
			}
		case apply := <-x.news:
			apply()
		case <-tick.C:
			x.count()
			x.OnProgress(x.counts)
		}
	}
}

// spawn does work on another goroutine, and then what the work returns on this one.
func (x *explorer) spawn(work func() (then func(), err error)) {
	x.busy++
	go func() {
		then, err := work()
		x.news <- func() {
			x.busy--
			if then(); x.err == nil {
				x.err = err
			}
		}
	}()
}

// hasRoom reports whether to try one more workflow.
func (x *explorer) hasRoom() bool {
	return x.explores() && x.playing < x.capacity*2/3 && len(x.waiting) < mostWaiting
}

// explores stops early by about the time that the open differences will take.
func (x *explorer) explores() bool {
	const toShrink, toConfirm = 12 * time.Second, 10 * time.Second
	owed := time.Duration(len(x.waiting)+len(x.shrinking))*(toShrink+toConfirm) + time.Duration(len(x.ready))*toConfirm
	if len(x.reminders) > 0 {
		owed += 3 * toConfirm
	}
	if x.Virtual {
		owed = 0
	}
	return !x.isEnding && time.Until(x.Deadline) > owed && (x.Workflows == 0 || x.drawn < x.Workflows)
}

func (x *explorer) try(ctx context.Context, candidate *Candidate) {
	// The cluster may lack a fault, or the target an action.
	for _, engine := range []*Engine{x.Target, x.Against} {
		if engine != nil && engine.Forecast(ctx, candidate.Scenario).Outcome != "" {
			x.counts.Skipped++
			return
		}
	}
	x.drawn++
	x.playing++
	x.spawn(func() (func(), error) {
		found, err := x.examine(ctx, candidate)
		return func() {
			x.playing--
			switch {
			case ctx.Err() != nil:
				return
			case found == unanswered:
				x.counts.Inconclusive++
				return
			case found != nil:
				x.counts.Differences++
				x.waiting = append(x.waiting, found)
			}
			x.counts.Drawn++
			x.causes.cover(candidate.Features)
		}, err
	})
}

func (x *explorer) count() {
	x.counts.Workflows, x.counts.Open = int(x.judged.Load()), len(x.unsettled())
	x.counts.New, x.counts.Known = exploration.Tally(x.causes.findings())
}
