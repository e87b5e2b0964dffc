// Package schedule decides when, how often and beside what each scenario is
// played. Scenarios mostly wait, so they run concurrently.
package schedule

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/internal/deploy"
	"github.com/wfconform/wfconform/harness/internal/redact"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/play"
	"github.com/wfconform/wfconform/harness/results"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/target"
)

// Cluster is where scenarios are played.
type Cluster interface {
	// Lacks names the capability that the cluster lacks for a scenario, or returns "".
	Lacks(ctx context.Context, s *scenario.Scenario) (string, error)
	// Pace is how long to leave between starting one play and the next, given the lag just now.
	Pace() time.Duration
	// Limits says how many workflows the installation has been seen to run at once, and to keep once finished. 0 means no limit so far.
	Limits() (running, kept int)
	// Play plays a script and calls inspect before it cleans up. Its error is that of the clean-up.
	Play(ctx context.Context, script play.Script, inspect func(h *history.History, logs func() map[string][]byte)) error
}

// Config is what a Scheduler works with.
type Config struct {
	Cluster Cluster
	Target  *target.Target
	// Controller is nil where the harness did not start the engine. Log is its output.
	Controller deploy.Controller
	Log        *deploy.Log
	// Image replaces busybox. Default: none.
	Image  string
	Judge  judge.Options
	Repeat int
	// Sweep plays each scenario again for each of the engine's writes, and restarts the engine after it.
	Sweep bool
	// Concurrency is the most workflows at once, before the target's own limit.
	Concurrency int
	// Secrets learns the installation's values from each play.
	Secrets *redact.Secrets
	// Notify receives news for the user, a sentence at a time, from any goroutine.
	Notify func(string)
}

// Scheduler plays scenarios against one engine.
type Scheduler struct {
	config Config
	// run bounds the controller, which outlasts the batch that started it again.
	run context.Context
	// slots has a place for each running workflow. A play that runs alone takes them all.
	slots *semaphore.Weighted
	// starting is held while a play waits for its turn, which spaces the starts. It guards capacity, the slots that are in use.
	starting      sync.Mutex
	capacity      int64
	lastStart     time.Time
	retentionNews sync.Once
	// injected is what the canary showed.
	injected []results.Default

	mutex sync.Mutex
	// life ends when the controller does, and retire ends it without a crash.
	life    context.Context
	retire  func()
	playing map[string]string
	crashes []results.Crash
	fault   error
	// dead is set a moment before life ends, so that no play starts in between and is blamed.
	dead bool
}

// Start starts the engine and proves it with the canary. An error means that no scenario can run.
func Start(ctx context.Context, config Config) (*Scheduler, error) {
	s := &Scheduler{config: config, run: ctx, capacity: int64(config.Concurrency), playing: map[string]string{}}
	if limit := int64(config.Target.Limits.Parallelism); limit > 0 {
		s.capacity = min(s.capacity, limit)
	}
	s.slots = semaphore.NewWeighted(s.capacity)
	var err error
	if s.injected, err = s.startEngine(ctx); err != nil {
		return nil, err
	}
	return s, nil
}

// Run plays the scenarios, calls done with each one's result from any goroutine,
// and returns when all have one. Its error means that the engine could not be started again.
func (s *Scheduler) Run(ctx context.Context, scenarios []*scenario.Scenario, done func(*results.Result)) error {
	return s.playAll(ctx, scenarios, false, done)
}

// RunApart is Run for scenarios that may kill the controller.
func (s *Scheduler) RunApart(ctx context.Context, scenarios []*scenario.Scenario, done func(*results.Result)) error {
	return s.playAll(ctx, scenarios, true, done)
}

func (s *Scheduler) playAll(ctx context.Context, scenarios []*scenario.Scenario, mayKill bool, done func(*results.Result)) error {
	var plays sync.WaitGroup
	var later []*results.Result
	var firstPass sync.Mutex
	for _, each := range slices.SortedStableFunc(slices.Values(scenarios), s.longestFirst) {
		result := &results.Result{Scenario: each, Known: s.config.Target.KnownFailure(each.ID)}
		if result.Unplayed = s.Forecast(ctx, each); result.Unplayed.Outcome != "" {
			done(result)
			continue
		}
		plays.Go(func() {
			if s.playTogether(ctx, result, mayKill && s.canBeApart(each)) {
				s.sweep(ctx, result)
				done(result)
				return
			}
			if s.skipIfRefusedARight(result) {
				done(result)
				return
			}
			firstPass.Lock()
			defer firstPass.Unlock()
			later = append(later, result)
		})
	}
	plays.Wait()
	slices.SortStableFunc(later, func(a, b *results.Result) int { return s.longestFirst(a.Scenario, b.Scenario) })
	later = s.playCohorts(ctx, later, done)
	// Those that stop the run's controller go last, so that it need not start again.
	displacing := slices.DeleteFunc(slices.Clone(later), func(r *results.Result) bool { return !s.displacesEngine(r.Scenario) })
	later = slices.DeleteFunc(later, func(r *results.Result) bool { return s.displacesEngine(r.Scenario) })
	for _, result := range append(later, displacing...) {
		s.playAlone(ctx, result)
		s.sweep(ctx, result)
		done(result)
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.fault
}

// longestFirst orders the starts, or the run would end with a long play alone. Of those that wait alike, the longer file mostly has more to do.
func (s *Scheduler) longestFirst(a, b *scenario.Scenario) int {
	return cmp.Or(cmp.Compare(s.waits(b), s.waits(a)), cmp.Compare(len(b.Source), len(a.Source)))
}

// waits counts in the silence that it takes to show a hang which the target lists.
func (s *Scheduler) waits(each *scenario.Scenario) time.Duration {
	const toShowAHang = 30 * time.Second
	known := s.config.Target.KnownFailure(each.ID)
	if known != nil && slices.ContainsFunc(known.Symptoms, func(symptom string) bool { return strings.HasPrefix(symptom, "[steps] waited for") }) {
		return each.Waits() + toShowAHang
	}
	return each.Waits()
}

func notRun(cause error) judge.Verdict {
	return judge.Verdict{Outcome: judge.Inconclusive, Reason: fmt.Sprintf("not run: %v", cause)}
}

// newToken makes a word that no scenario's id or node's hash is likely to hold.
func newToken() string {
	const letters = "bcdfghjklmnpqrstvwxz"
	token := make([]byte, 7)
	for i := range token {
		token[i] = letters[rand.IntN(len(letters))]
	}
	return string(token)
}
