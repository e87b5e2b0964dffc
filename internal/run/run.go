package run

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/onsi/ginkgo/v2"
	"github.com/onsi/ginkgo/v2/types"

	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/schedule"
	"github.com/wfconform/wfconform/internal/specs"
	"github.com/wfconform/wfconform/reports"
)

// Frontend is what differs between the command line and `go test`.
type Frontend struct {
	T        ginkgo.GinkgoTestingT
	Suite    types.SuiteConfig
	Reporter types.ReporterConfig
	// Progress gets the news and the summary.
	Progress io.Writer
	// PrintFailures adds their full text, where Ginkgo's own output is not shown.
	PrintFailures bool
	// Rerun gives the command that runs one scenario again. Default: `wfconform run` with the same options.
	Rerun func(id string) string
}

// Suites runs the selected scenarios and writes the report. Once it has printed a verdict its error is an exit.Code.
func Suites(ctx context.Context, options Options, frontend Frontend) error {
	start := time.Now()
	h, chosen, err := prepare(ctx, options, &progress{out: frontend.Progress})
	if err != nil {
		return err
	}
	out, release, err := claim(options.Out)
	if err != nil {
		return err
	}
	defer release()
	if limit := options.Timeout; limit > 0 {
		var cancel context.CancelFunc
		h.allowed, cancel = context.WithDeadlineCause(ctx, start.Add(limit), fmt.Errorf("the time limit of %s ran out", limit))
		defer cancel()
		h.ctx, h.abort = context.WithCancelCause(h.allowed)
	}
	if frontend.Rerun != nil {
		h.rerun = frontend.Rerun
	}
	specsPassed, err := specs.Run(frontend.T, h, specs.Config{
		Scenarios: chosen.scenarios, Labels: chosen.labels, Judge: judge.Options{Strict: options.Strict},
		Suite: frontend.Suite, Reporter: frontend.Reporter, Hide: h.progress.secrets.Replace,
	})
	h.Stop()
	if err != nil || frontend.Suite.DryRun {
		return err
	}

	report := h.finish(start)
	report.Settings.GinkgoFilter = ginkgoFilter(frontend.Suite, len(report.Scenarios) < len(chosen.scenarios))
	if h.scheduler == nil {
		// The cause is all there is to say, but a nightly job must not find last night's report.
		report.Conclude()
		return errors.Join(errors.New(report.Aborted), save(report, h.evidence, out, io.Discard))
	}
	err = conclude(report, h.evidence, out, frontend)
	if err == nil && !specsPassed {
		return errors.New("a spec failed although its scenario did not")
	}
	return err
}

// prepare finds every fault in the input before anything starts.
func prepare(ctx context.Context, options Options, progress *progress) (*harness, selection, error) {
	if err := options.check(); err != nil {
		return nil, selection{}, err
	}
	t, targetErr := options.Load()
	chosen, selectionErr := options.selection(lineOf(t))
	if err := errors.Join(selectionErr, targetErr); err != nil {
		return nil, chosen, err
	}
	if err := chosen.checkFeatures(t); err != nil {
		return nil, chosen, err
	}
	learnInput(&progress.secrets, options, t, chosen.scenarios)
	clusterType, err := options.chooseCluster(ctx, progress.say)
	if err != nil {
		return nil, chosen, err
	}
	h := &harness{
		site:     &site{options: options, target: t, notify: progress.say, description: reports.Cluster{Type: clusterType}},
		progress: progress, rerun: func(id string) string { return options.rerunCommand(clusterType, id) },
		ready: map[string]chan struct{}{}, results: map[string]*schedule.Result{},
		report: newReport(options, t, chosen, clusterType), evidence: reports.Evidence{}, added: chosen.added, allowed: ctx,
	}
	h.ctx, h.abort = context.WithCancelCause(ctx)
	return h, chosen, nil
}
