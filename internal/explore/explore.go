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
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/wfconform/wfconform/harness"
	"github.com/wfconform/wfconform/internal/explore/flow"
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
	// Features are among those of [generate.Features]. Each workflow then has one of them. Default: any workflow.
	Features []string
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

// explorer is one run. Only the goroutine of Run touches its fields below slots: the others send it functions.
type explorer struct {
	Options
	causes   *causes
	capacity int
	began    time.Time
	// examined holds the plays of shrinking, by the candidate's key.
	examined                             sync.Map
	examinations, judged, shrinkingPlays atomic.Int64
	isOutOfTime                          atomic.Bool
	slots                                *semaphore.Weighted

	news   chan func()
	counts exploration.Counts
	err    error
	// drawn counts the workflows that were handed out, and busy the goroutines that are at work.
	drawn, busy, playing int
	// unplayed are the differences that the run before left, until they are played again.
	unplayed []*flow.Case
	// waiting have not been shrunk.
	waiting, shrinking []*suspect
	weighedAt          time.Time
	// ready wait to be confirmed alone, and reminders, which are known defects, side by side. confirming and reminding are at it.
	ready, confirming, reminders, reminding []*cause
	readySince                              time.Time
	pauses                                  pauses
	// isEnding reports that nothing more is drawn.
	isEnding bool
}

// Run explores until the deadline. If ctx ends or an engine is lost,
// it returns the cause with all that was found.
func Run(ctx context.Context, options Options) (Result, error) {
	x := &explorer{Options: options, causes: &causes{records: map[uint64]record{}}, capacity: realSlots, began: time.Now(), news: make(chan func()), unplayed: slices.Clone(options.Corpus.Pending)}
	if x.Virtual {
		x.capacity = 2 * runtime.GOMAXPROCS(0)
	}
	x.slots = semaphore.NewWeighted(int64(x.capacity))
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)

	x.recall(ctx)
	source := NewSource(options.Seed, options.Shard, options.Features...)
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
	x.unplayed = slices.DeleteFunc(x.unplayed, func(c *flow.Case) bool { return slices.Contains(source.unfit, c) })
	x.count()
	result := Result{Counts: x.counts, Findings: x.causes.findings(), Corpus: source.corpus, Coverage: x.causes.covered()}
	result.Corpus.Pending = x.unsettled()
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
		found, err := x.examine(ctx, candidate, nil)
		return func() {
			if x.playing--; ctx.Err() != nil {
				return
			}
			switch x.unplayed = without(x.unplayed, candidate.Case); {
			case found == unanswered:
				x.counts.Inconclusive++
				return
			case found != nil:
				x.counts.Differences++
				x.causes.noteDifference(candidate.All)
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
