package harness

import (
	"cmp"
	"context"
	"errors"

	"github.com/wfconform/wfconform/harness/cluster"
	"github.com/wfconform/wfconform/harness/internal/redact"
	"github.com/wfconform/wfconform/harness/internal/schedule"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/results"
	"github.com/wfconform/wfconform/harness/scenario"
)

var errClosed = errors.New("the run is over")

// Driver plays scenarios against one engine. Once Start has returned, it is safe for concurrent use until Close.
type Driver struct {
	environment environment
	secrets     redact.Secrets
	scheduler   *schedule.Scheduler
	build       build
	// life ends, with the cause, once nothing more can be played. It is nil before Connect.
	life context.Context
	end  context.CancelCauseFunc
	// needsClient says whether a scenario needs the engine's client. It is nil unless CheckClients was given the scenarios.
	needsClient *bool
	// skippedClient says that Connect fetched no client, as no scenario needed one.
	skippedClient bool
}

// New makes a driver, and starts nothing. Close it, whether or not it starts.
func New(options Options) *Driver {
	options.Cluster, options.Repeat = cmp.Or(options.Cluster, Embedded), max(options.Repeat, 1)
	if options.Notify == nil {
		options.Notify = func(string) {}
	}
	d := &Driver{environment: environment{options: options}}
	d.secrets.Show(options.Image, ownNamespace)
	d.secrets.Show(options.Public...)
	d.secrets.AddTarget(options.Target)
	// A file may be edited while the run lasts.
	d.build.files, d.build.filesErr = options.Target.Portable()
	return d
}

// Connect is the first half of Start, for a caller that tells the two apart: it starts or reaches the cluster, and installs the engine.
func (d *Driver) Connect(ctx context.Context) error {
	d.life, d.end = context.WithCancelCause(ctx)
	e := &d.environment
	err := d.supply(d.life)
	if err == nil {
		err = e.open(d.life)
	}
	if e.cluster != nil {
		d.secrets.AddKubeconfig(e.cluster.Kubeconfig())
	}
	d.learnStore()
	return d.fail(err)
}

// Start makes the cluster and the engine ready, and proves them with the canary, a workflow of one step.
// The driver works for as long as ctx lasts, or that of an earlier Connect.
func (d *Driver) Start(ctx context.Context) (err error) {
	if d.life == nil {
		err = d.Connect(ctx)
	}
	if err != nil || d.life.Err() != nil {
		return d.hideError(context.Cause(d.life))
	}
	e, o := &d.environment, d.environment.options
	if e.cluster != nil {
		go func() { d.end(cluster.AwaitLoss(d.life, e.cluster, e.info.Namespace, cluster.OutageLimit)) }()
	}
	d.scheduler, err = schedule.Start(d.life, schedule.Config{
		Cluster: e.stages, Target: o.Target, Controller: e.controller, Log: &e.engineLog, Image: o.Image,
		Judge: judge.Options{Strict: o.Strict}, Repeat: o.Repeat, Sweep: o.Sweep, Concurrency: e.concurrency(),
		Secrets: &d.secrets, Notify: func(text string) { o.Notify(d.Hide(text)) },
	})
	if err == nil {
		d.identify()
	}
	return d.fail(err)
}

// Play plays a batch concurrently, and returns once done has had the result of each scenario. It calls done from any goroutine.
// An error means that ctx ended, or that the driver can play no more. What was not decided by then is inconclusive.
func (d *Driver) Play(ctx context.Context, scenarios []*scenario.Scenario, done func(*Result)) error {
	return d.play(ctx, scenarios, done, (*schedule.Scheduler).Run)
}

// PlayApart is Play for scenarios that may kill the controller. Where the target allows it, each gets one of its own, and so need not take turns.
func (d *Driver) PlayApart(ctx context.Context, scenarios []*scenario.Scenario, done func(*Result)) error {
	return d.play(ctx, scenarios, done, (*schedule.Scheduler).RunApart)
}

type runner func(*schedule.Scheduler, context.Context, []*scenario.Scenario, func(*results.Result)) error

func (d *Driver) play(ctx context.Context, scenarios []*scenario.Scenario, done func(*Result), run runner) error {
	finished := func(result *results.Result) {
		d.seeImages(result)
		done(d.hide(result))
	}
	for _, s := range scenarios {
		d.secrets.Show(s.ID)
		if d.scheduler == nil {
			finished(&results.Result{Scenario: s, Unplayed: judge.Verdict{Outcome: judge.Inconclusive, Reason: "not run, as the run could not start"}})
		}
	}
	if d.scheduler == nil {
		return cmp.Or(d.Err(), errors.New("the driver has not started"))
	}
	return d.whileAlive(ctx, func(ctx context.Context) error { return run(d.scheduler, ctx, scenarios, finished) })
}

// Probe plays a scenario once, for a caller that tries many and keeps none. It is cheaper than Play: it calls a short silence a hang,
// runs nothing again, and hides nothing. So confirm a failure with Play, and pass whatever is shown through Hide. The driver must have started.
// mayKill says that the scenario is suspected of killing the controller, so that it should not share one.
func (d *Driver) Probe(ctx context.Context, s *scenario.Scenario, mayKill bool) (play results.Play, err error) {
	err = d.whileAlive(ctx, func(ctx context.Context) error {
		play, err = d.scheduler.Probe(ctx, s, mayKill)
		return err
	})
	return play, err
}

// whileAlive runs work until ctx or the driver's life ends. An error of the work ends that life.
func (d *Driver) whileAlive(ctx context.Context, work func(context.Context) error) error {
	batch, cancel := context.WithCancelCause(d.life)
	defer cancel(nil)
	defer context.AfterFunc(ctx, func() { cancel(context.Cause(ctx)) })()
	err := work(batch)
	return cmp.Or(d.fail(err), d.hideError(context.Cause(batch)), context.Cause(ctx))
}

// Forecast is the verdict that a scenario would get unplayed, or the zero Verdict if it would be played. The driver must have started.
func (d *Driver) Forecast(ctx context.Context, s *scenario.Scenario) judge.Verdict {
	return hideVerdict(d.scheduler.Forecast(ctx, s), d.Hide)
}

// Err says why the driver can play no more. It is nil until then, and after a mere Close.
func (d *Driver) Err() error {
	if d.life == nil || errors.Is(context.Cause(d.life), errClosed) {
		return nil
	}
	return d.hideError(context.Cause(d.life))
}

// fail ends the driver's life if there is an error, and returns the first cause.
func (d *Driver) fail(err error) error {
	if err == nil {
		return nil
	}
	d.end(err)
	return d.hideError(context.Cause(d.life))
}

// Close stops the engine, and removes what the driver made. Every Play must have returned. It may be called twice.
func (d *Driver) Close() {
	if d.life != nil {
		// From here on the controller's death is our doing.
		d.end(errClosed)
	}
	d.environment.close()
}
