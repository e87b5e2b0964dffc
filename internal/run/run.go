// Package run is one run of the suite, as the command line and package suites both make it: flags, the selection
// of scenarios, progress, the report and the exit status. Package harness does the playing.
package run

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/wfconform/wfconform/harness"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/results"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/target"
	"github.com/wfconform/wfconform/reports"
	"github.com/wfconform/wfconform/reports/trend"
)

var errInterrupted = errors.New("interrupted")

// Run is a selection of scenarios, and what has become of them.
type Run struct {
	Selection
	// Rerun gives the command that runs one scenario again. Default: `wfconform run` with the same options.
	Rerun func(id string) string
	// Quiet leaves out the line for each finished scenario, where Ginkgo shows the progress.
	Quiet bool

	ctx         context.Context
	abort       context.CancelCauseFunc
	cancelLimit context.CancelFunc
	began       time.Time
	driver      *harness.Driver
	progress    *progress
	out         Output
	target      *target.Target
	// driverLife is set for a driver that outlasts the run, and isWarm if that has started already.
	driverLife context.Context
	isWarm     bool
	// past is nil without --earlier.
	past *trend.Past
	// order is set in a Job's pod.
	order *order

	// lifecycle is held by Start and by Stop, as Ginkgo calls Stop at once on Ctrl-C.
	lifecycle        sync.Mutex
	started, stopped bool
	playing          sync.WaitGroup

	mutex   sync.Mutex
	ready   map[string]chan struct{}
	results map[string]*harness.Result
	report  *reports.Report
}

// Suite plays all that the options select, prints the failures and the summary, and writes the report.
func Suite(ctx context.Context, options Options, out io.Writer) error {
	r, err := Prepare(ctx, options, out)
	if err != nil {
		return err
	}
	defer r.Close()
	if r.Start(r.Scenarios) == nil {
		r.playing.Wait()
	}
	return r.Finish(Ending{PrintFailures: true})
}

// Prepare finds every fault in the input, and takes the report's folder. It starts nothing. Close the run when done.
func Prepare(ctx context.Context, options Options, out io.Writer) (*Run, error) {
	return prepare(ctx, options, &progress{out: out})
}

func prepare(ctx context.Context, options Options, p *progress) (*Run, error) {
	out := p.out
	r := &Run{began: time.Now(), progress: p, ready: map[string]chan struct{}{}, results: map[string]*harness.Result{}}
	if err := options.Check(); err != nil {
		return nil, err
	}
	t, targetErr := options.Load()
	var err error
	r.Selection, err = options.Select(t)
	if err = errors.Join(err, targetErr); err != nil {
		return nil, err
	}
	if err := r.checkFeatures(t); err != nil {
		return nil, err
	}
	if err := options.ChooseCluster(ctx, r.progress.say); err != nil {
		return nil, err
	}
	if note := leftovers(options.Harness, t, r.Scenarios); note != "" {
		r.progress.say(note)
	}
	if history.StandIns.Match(bytes.Join(t.Content(), nil)) {
		r.progress.say("the target has stand-ins such as " + history.StandIn(1) + " for values that a report hid: if the engine needs one of those, put in your own")
	}
	if r.out, err = ClaimOutput(options.Out, out); err != nil {
		return nil, err
	}
	r.report = newReport(options, t, r.Selection)
	r.report.StartedAt = r.began
	if r.past, err = options.Earlier.Before(r.report, out); err != nil {
		r.out.Release()
		return nil, err
	}
	r.progress.newsOnly = r.past != nil && r.past.Runs() > 0
	r.driver, r.Rerun = harness.New(options.Driver(t, r.progress.say)), options.RerunCommand
	r.target, r.cancelLimit = t, func() {}
	if limit := options.Timeout; limit > 0 {
		ctx, r.cancelLimit = context.WithDeadlineCause(ctx, r.began.Add(limit), fmt.Errorf("the time limit of %s ran out", limit))
	}
	r.ctx, r.abort = context.WithCancelCause(ctx)
	return r, nil
}

// Start makes the cluster and the engine ready, and plays some of the run's scenarios in the background.
func (r *Run) Start(scenarios []*scenario.Scenario) error {
	r.lifecycle.Lock()
	defer r.lifecycle.Unlock()
	if r.stopped {
		return errInterrupted
	}
	if err := r.startDriver(scenarios); err != nil {
		return err
	}
	r.play(scenarios)
	return nil
}

func (r *Run) play(scenarios []*scenario.Scenario) {
	r.started = true
	stopTicking := r.progress.start(len(scenarios), r.isWarm, r.driver.Playing)
	r.playing.Go(func() {
		defer stopTicking()
		// Stop asks the driver what ended it early.
		_ = r.driver.Play(r.ctx, scenarios, func(result *harness.Result) {
			if entry := r.record(result); r.driver.Err() == nil && !r.Quiet {
				r.progress.finished(entry)
			}
		})
	})
}

func (r *Run) startDriver(scenarios []*scenario.Scenario) error {
	r.mutex.Lock()
	for _, s := range scenarios {
		r.ready[s.ID] = make(chan struct{})
	}
	r.mutex.Unlock()
	err := r.driver.CheckClients(scenarios)
	if err == nil && !r.isWarm {
		err = r.driver.Start(cmp.Or(r.driverLife, r.ctx))
	}
	if err != nil {
		r.report.Aborted = err.Error()
		// Each scenario gets the result that it was not run.
		_ = r.driver.Play(r.ctx, scenarios, func(result *harness.Result) { r.record(result) })
	}
	return err
}

func (r *Run) record(result *harness.Result) reports.Scenario {
	entry := r.describe(result.Result)
	if r.past != nil {
		entry.News = r.past.NewsOf(entry)
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.results[entry.ID], r.report.Scenarios = result, append(r.report.Scenarios, entry)
	close(r.ready[entry.ID])
	return entry
}

// Result waits for that of a scenario which Start was given.
func (r *Run) Result(ctx context.Context, id string) (*results.Result, error) {
	select {
	case <-r.ready[id]:
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.results[id].Result, nil
}

// Stop interrupts what is unfinished, and removes the cluster. Any goroutine may call it, any number of times.
func (r *Run) Stop() {
	r.mutex.Lock()
	if len(r.results) == 0 || len(r.results) < len(r.ready) {
		r.abort(errInterrupted)
	}
	r.mutex.Unlock()
	r.lifecycle.Lock()
	defer r.lifecycle.Unlock()
	if r.stopped {
		return
	}
	r.stopped = true
	r.playing.Wait()
	if cause := cmp.Or(r.driver.Err(), context.Cause(r.ctx)); cause != nil {
		r.report.Aborted = cmp.Or(r.report.Aborted, cause.Error())
	}
	if r.driverLife != nil {
		return
	}
	// None are taken after an interruption: the run may soon be killed, and the cluster must be gone and the report written by then.
	if r.report.ExitStatus() != 0 {
		r.driver.CollectClusterLogs(r.ctx)
	}
	r.driver.Close()
}

// Close stops the run, and lets go of the report's folder.
func (r *Run) Close() {
	r.Stop()
	r.abort(nil)
	r.cancelLimit()
	r.out.Release()
}
