package harness

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/wfconform/wfconform/harness/cluster"
	"github.com/wfconform/wfconform/harness/cluster/embedded"
	"github.com/wfconform/wfconform/harness/cluster/existing"
	"github.com/wfconform/wfconform/harness/cluster/kind"
	"github.com/wfconform/wfconform/harness/internal/cleanup"
	"github.com/wfconform/wfconform/harness/internal/deploy"
	"github.com/wfconform/wfconform/harness/internal/live"
	"github.com/wfconform/wfconform/harness/internal/schedule"
	"github.com/wfconform/wfconform/harness/programs"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/store/server"
)

// ownNamespace is where scenarios run in a cluster that we made.
const ownNamespace = "wfconform"

var errNoProxy = errors.New("--sweep and --fault-proxy need a controller that the harness starts: use --cluster embedded or kind, or --install")

// environment is a cluster with the engine installed.
type environment struct {
	options Options

	info       ClusterInfo
	cluster    cluster.Cluster
	stages     schedule.Cluster
	controller deploy.Controller
	engineLog  deploy.Log
	owner      *cleanup.Run
	// noPool says why no play can have a controller of its own, or is nil.
	noPool error
	// isHandedOver says that a Job needs what the run has installed.
	isHandedOver bool
	// store is nil on a cluster that has none of ours.
	store     *server.Client
	storeKeys server.Keys
	// live is the namespace, for the heartbeat, which may start before it.
	live atomic.Pointer[live.Namespace]
	// clusterLogs are by node and file name, and still hold secrets.
	clusterLogs map[string][]byte
	// closers run in reverse.
	closers []func()
}

// open sets the environment up. Call close whether or not it succeeds.
func (e *environment) open(ctx context.Context) (err error) {
	if e.storeKeys, err = e.options.storeKeys(); err != nil {
		return err
	}
	if e.options.Cluster == Simulated {
		if e.options.Sweep || e.options.Proxy {
			return errNoProxy
		}
		e.stages, e.controller = simulated{e.options.Simulator}, simulated{}
		return nil
	}
	plan, err := e.options.plan()
	if err != nil {
		return err
	}
	if (e.options.Sweep || e.options.Proxy) && plan == nil {
		return errNoProxy
	}
	if err := e.openCluster(ctx, plan); err != nil {
		return err
	}
	engine, err := e.install(ctx, plan)
	if err != nil {
		return err
	}
	namespace, err := live.Open(ctx, e.cluster, e.info.Namespace, e.options.Target, engine.Pool, e.owner)
	if err != nil {
		return err
	}
	if namespace.Store, e.noPool = e.store, engine.NoPool; engine.Pool == nil {
		namespace.WhyNoPool = engine.NoPool.Error()
	}
	if e.isBesideKubelets() {
		namespace.ShareProcessors(e.processors())
	}
	e.stages, e.closers = namespace, append(e.closers, func() { e.leave(ctx, namespace) })
	e.info.KubernetesVersion, e.info.ClockLead = namespace.KubernetesVersion(), namespace.ClockLead()
	if err := e.enter(ctx, namespace); err != nil {
		return err
	}
	// If no workflow can be created, the canary says why.
	if err := namespace.CreateSentinels(ctx); err != nil && ctx.Err() == nil {
		e.options.Notify(fmt.Sprintf("a limit on finished workflows would go unnoticed: %v", err))
	}
	return nil
}

func (e *environment) leave(ctx context.Context, namespace *live.Namespace) {
	if err := namespace.Close(context.WithoutCancel(ctx)); err != nil && !errors.Is(context.Cause(ctx), cluster.ErrLost) {
		e.options.Notify(fmt.Sprintf("left behind: %v", err))
	}
}

func (e *environment) install(ctx context.Context, plan *deploy.Plan) (*deploy.Installation, error) {
	if plan == nil {
		if e.owner = cleanup.New(e.info.Namespace); e.options.shard != nil {
			e.succeed(ctx)
		}
		return &deploy.Installation{NoPool: errNotOurs}, nil
	}
	moveIn, install := e.moveIn, plan.Install
	if e.options.shard != nil {
		moveIn, install = e.moveInBeside, e.joining(plan)
	}
	if err := moveIn(ctx); err != nil {
		return nil, err
	}
	engine, err := install(ctx, e.cluster, deploy.Options{
		Labels: e.owner.Labels(), Shared: e.options.isGuest(), ShellImage: cmp.Or(e.options.Image, scenario.Image),
		Sandbox: func() (string, error) { return programs.Find(programs.Sandbox) }, Proxied: e.options.Proxy, Log: &e.engineLog,
	})
	if err != nil {
		return nil, err
	}
	e.controller, e.closers = engine.Controller, append(e.closers, engine.Close)
	if engine.Pool == nil && e.options.Sweep {
		return nil, fmt.Errorf("--sweep needs a controller for each play, but %w", engine.NoPool)
	}
	return engine, e.openStore(ctx, engine)
}

func (e *environment) openCluster(ctx context.Context, plan *deploy.Plan) (err error) {
	start := time.Now()
	e.info.Namespace = e.options.namespace()
	switch e.options.Cluster {
	case Embedded:
		err = e.startEmbedded(ctx, plan.Images)
	case Kind:
		err = e.withClusterLogs(func(dir string) error { return e.startKind(ctx, plan.Images, dir) })
	default:
		err = e.connect(ctx)
	}
	if err != nil {
		return err
	}
	e.closers = append(e.closers, func() {
		if err := e.cluster.Close(context.WithoutCancel(ctx)); err != nil {
			e.options.Notify(fmt.Sprintf("could not remove the cluster: %v", err))
		}
	})
	e.info.Reached, e.info.ReadyAfter = true, time.Since(start)
	if e.options.shard == nil {
		e.options.Notify(fmt.Sprintf("the %s cluster is ready after %.1fs", e.options.Cluster, e.info.ReadyAfter.Seconds()))
	}
	return nil
}

func (e *environment) startEmbedded(ctx context.Context, images []cluster.Image) error {
	options, err := embeddedPrograms()
	if err != nil {
		return err
	}
	if options.Images = images; e.options.Image != "" {
		options.ShellImages = []string{e.options.Image}
	}
	e.cluster, err = embedded.Start(ctx, options)
	return err
}

func (e *environment) startKind(ctx context.Context, images []cluster.Image, failureLogs string) error {
	o := e.options
	created, err := kind.Start(ctx, kind.Options{
		NodeImage: o.Kind.NodeImage, Nodes: o.Kind.Nodes, Keep: o.Kind.Keep, Reuse: o.Kind.Reuse,
		Images: images, Preload: []string{cmp.Or(o.Image, scenario.Image)}, FailureLogs: failureLogs, Log: lineWriter(e.options.Notify),
	})
	if err == nil {
		e.cluster = created
	}
	return err
}

func (e *environment) connect(ctx context.Context) error {
	options := e.options.Existing
	if e.options.Install {
		options.Namespace = e.info.Namespace
	}
	connected, err := existing.Connect(ctx, options)
	if err != nil {
		return err
	}
	e.cluster, e.info.Namespace = connected, connected.Namespace()
	if e.options.shard == nil {
		e.options.Notify(fmt.Sprintf("using the context %q at %s, in the namespace %q", connected.Context(), connected.Server(), e.info.Namespace))
	}
	return nil
}

// isBesideKubelets reports that the pods of real nodes compete with the harness for its processors.
func (e *environment) isBesideKubelets() bool {
	return e.options.Cluster == Kind || e.options.shard != nil
}

// processors is this run's share of the machine.
func (e *environment) processors() float64 {
	if shard := e.options.shard; shard != nil && shard.OnOneMachine {
		return float64(runtime.NumCPU()) / float64(shard.Shards)
	}
	return float64(runtime.NumCPU())
}

// concurrency is the most workflows at once. Lag slows their starts long before that.
func (e *environment) concurrency() int {
	if e.options.Cluster == Simulated {
		return 2 * runtime.GOMAXPROCS(0)
	}
	if e.options.Cluster == Embedded {
		// A run starts with the scenarios that wait longest. With fewer places they would leave the processors idle.
		return min(36*runtime.GOMAXPROCS(0), 96)
	}
	if e.isBesideKubelets() {
		return min(int(math.Ceil(10*e.processors())), 64)
	}
	return min(24*runtime.GOMAXPROCS(0), 64)
}

func (e *environment) close() {
	for _, closer := range slices.Backward(e.closers) {
		closer()
	}
	e.closers = nil
}

// lineWriter passes on what is written to it, a line at a time.
type lineWriter func(string)

func (w lineWriter) Write(data []byte) (int, error) {
	for line := range strings.Lines(string(data)) {
		w(strings.TrimSpace(line))
	}
	return len(data), nil
}

func embeddedPrograms() (options embedded.Options, err error) {
	if options.Program, err = programs.Find(programs.Cluster); err == nil {
		options.Sandbox, err = programs.Find(programs.Sandbox)
	}
	return options, err
}
