package run

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"

	"github.com/wfconform/wfconform/harness/cluster"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/schedule"
	"github.com/wfconform/wfconform/reports"
	"github.com/wfconform/wfconform/reports/archive"
)

// harness is what the Ginkgo specs get their results from. It fills in the report as they come.
type harness struct {
	// ctx is the run's. Ginkgo's own would end when a set-up node returns.
	ctx   context.Context
	abort context.CancelCauseFunc
	// allowed outlasts an abort: it ends only with an interrupt or a time limit.
	allowed  context.Context
	site     *site
	progress *progress
	rerun    func(id string) string
	added    map[string]bool

	// lifecycle is held by Start and by Stop, as Ginkgo calls Stop at once on Ctrl-C.
	lifecycle sync.Mutex
	stopped   bool
	scheduler *schedule.Scheduler
	playing   sync.WaitGroup
	ready     map[string]chan struct{}

	mutex    sync.Mutex
	results  map[string]*schedule.Result
	report   *reports.Report
	evidence reports.Evidence
}

var (
	errOver        = errors.New("the run is over")
	errInterrupted = errors.New("interrupted")
)

func (h *harness) Start(selected []*scenario.Scenario) (err error) {
	h.lifecycle.Lock()
	defer h.lifecycle.Unlock()
	if h.stopped {
		return errOver
	}
	h.mutex.Lock()
	for _, s := range selected {
		h.ready[s.ID] = make(chan struct{})
	}
	h.mutex.Unlock()
	if h.scheduler, err = h.startEngine(selected); err != nil {
		h.abort(err)
		for _, s := range selected {
			h.record(&schedule.Result{Scenario: s, Unplayed: judge.Verdict{Outcome: judge.Inconclusive, Reason: "not run, as the run could not start"}})
		}
		return context.Cause(h.ctx)
	}
	stopTicking := h.progress.start(len(selected), h.scheduler.InFlight)
	h.playing.Go(func() {
		defer stopTicking()
		err := h.scheduler.Run(h.ctx, selected, func(result *schedule.Result) {
			if entry := h.record(result); h.ctx.Err() == nil {
				h.progress.finished(archive.Rewritten(entry, scopeOf(&h.progress.secrets, result).Replace))
			}
		})
		if err != nil {
			h.abort(err)
		}
	})
	return nil
}

func (h *harness) startEngine(selected []*scenario.Scenario) (*schedule.Scheduler, error) {
	if err := checkClients(h.site, selected); err != nil {
		return nil, err
	}
	if err := h.site.open(h.ctx); err != nil {
		return nil, err
	}
	return h.startScheduler()
}

// startScheduler starts the engine of an open site, and flies the canary.
func (h *harness) startScheduler() (*schedule.Scheduler, error) {
	site, options := h.site, h.site.options
	if site.cluster != nil {
		learnConnection(&h.progress.secrets, site.cluster)
		go func() {
			if cause := cluster.AwaitLoss(h.ctx, site.cluster, site.namespace, cluster.OutageLimit); cause != nil {
				h.abort(cause)
			}
		}()
	}
	return schedule.Start(h.ctx, schedule.Config{
		Venue: learningVenue{site.venue, &h.progress.secrets}, Target: site.target, Controller: site.controller, Log: &site.engineLog, Image: options.Image,
		Judge: judge.Options{Strict: options.Strict}, Repeat: options.Repeat, Sweep: options.Sweep,
		Concurrency: site.concurrency(), Notify: h.progress.relay,
	})
}

// checkClients finds a missing client before the cluster starts. An engine that we install must be whole.
func checkClients(site *site, selected []*scenario.Scenario) error {
	if site.description.Type == clusterSimulated {
		return nil
	}
	var missing []error
	for _, verb := range slices.Sorted(maps.Keys(site.target.Actions)) {
		needed := site.description.Type != clusterExisting || slices.ContainsFunc(selected, func(s *scenario.Scenario) bool { return s.Performs(verb) })
		if needed && site.target.LacksAction(verb, nil) == "" {
			_, err := site.target.Client(verb, "", nil, nil)
			if err != nil && !slices.ContainsFunc(missing, func(other error) bool { return other.Error() == err.Error() }) {
				missing = append(missing, err)
			}
		}
	}
	return errors.Join(missing...)
}

func (h *harness) record(result *schedule.Result) reports.Scenario {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	id := result.Scenario.ID
	// The evidence is made at the end, when all that must be hidden is known.
	entry, err := describe(result, h.site.options.Repeat, h.rerun(id), reports.Evidence{})
	if err != nil {
		h.abort(err)
	}
	if h.added[id] {
		archive.MarkAdded(&entry)
	}
	h.results[id], h.report.Scenarios = result, append(h.report.Scenarios, entry)
	close(h.ready[id])
	return entry
}

func (h *harness) Result(ctx context.Context, id string) (*schedule.Result, error) {
	select {
	case <-h.ready[id]:
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
	h.mutex.Lock()
	defer h.mutex.Unlock()
	return h.results[id], nil
}

func (h *harness) RerunCommand(id string) string { return h.rerun(id) }

func (h *harness) Stop() {
	h.mutex.Lock()
	unfinished := len(h.results) == 0 || len(h.results) < len(h.ready)
	h.mutex.Unlock()
	if unfinished {
		h.abort(errInterrupted)
	}
	h.lifecycle.Lock()
	defer h.lifecycle.Unlock()
	if h.stopped {
		return
	}
	h.stopped = true
	h.playing.Wait()
	if cause := context.Cause(h.ctx); cause != nil {
		h.report.Aborted = cause.Error()
	}
	// From here on the controller's death is our doing.
	h.abort(errOver)
	if h.scheduler != nil {
		h.report.InjectedDefaults, h.report.Crashes = h.scheduler.InjectedDefaults(), h.scheduler.Crashes()
	}
	// Whoever interrupts a run may soon kill it, and the cluster must be gone and the report written by then.
	if h.report.ExitStatus() != 0 && !errors.Is(context.Cause(h.ctx), errInterrupted) {
		h.site.keepClusterLogs(h.allowed)
	}
	h.site.close()
}
