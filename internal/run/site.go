package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/wfconform/wfconform/harness/cleanup"
	"github.com/wfconform/wfconform/harness/cluster"
	"github.com/wfconform/wfconform/harness/cluster/embedded"
	"github.com/wfconform/wfconform/harness/cluster/existing"
	"github.com/wfconform/wfconform/harness/cluster/kind"
	"github.com/wfconform/wfconform/harness/deploy"
	"github.com/wfconform/wfconform/harness/live"
	"github.com/wfconform/wfconform/harness/programs"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/schedule"
	"github.com/wfconform/wfconform/harness/target"
	"github.com/wfconform/wfconform/reports"
	"github.com/wfconform/wfconform/reports/archive"
)

// ownNamespace is where scenarios run in a cluster that we made.
const ownNamespace = "wfconform"

var errNoProxy = errors.New("--sweep and --fault-proxy need a controller that the harness starts on this machine: use --cluster embedded")

// site is a cluster with the engine installed.
type site struct {
	options Options
	target  *target.Target
	notify  func(string)

	description reports.Cluster
	cluster     cluster.Cluster
	namespace   string
	venue       schedule.Venue
	controller  deploy.Controller
	engineLog   deploy.Log
	presence    *cleanup.Run
	// live is the venue, for the heartbeat, which may start before it.
	live atomic.Pointer[live.Venue]
	// clusterLogs are by their paths from the report, and still hold secrets.
	clusterLogs map[string][]byte
	// closers run in reverse.
	closers []func()
}

// open sets the site up. Call close whether or not it succeeds.
func (s *site) open(ctx context.Context) error {
	if s.description.Type == clusterSimulated {
		if s.options.Sweep || s.options.Proxy {
			return errNoProxy
		}
		s.venue, s.controller = s.options.Simulator()
		return nil
	}
	var plan *deploy.Plan
	var err error
	if s.description.Type != clusterExisting {
		if plan, err = deploy.NewPlan(s.target, ownNamespace, s.description.Type == clusterKind); err != nil {
			return err
		}
	}
	if (s.options.Sweep || s.options.Proxy) && (plan == nil || plan.InCluster()) {
		return errNoProxy
	}
	if err := s.openCluster(ctx, plan); err != nil {
		return err
	}
	annexes, err := s.install(ctx, plan)
	if err != nil {
		return err
	}
	venue, err := live.Open(ctx, s.cluster, s.namespace, s.target, annexes, s.presence)
	if err != nil {
		return err
	}
	s.venue, s.closers = venue, append(s.closers, func() { s.leave(ctx, venue) })
	s.description.KubernetesVersion, s.description.ClockLeadSeconds = venue.KubernetesVersion(), archive.Seconds(venue.ClockLead())
	if err := s.enter(ctx, venue); err != nil {
		return err
	}
	// If no workflow can be created, the canary says why.
	if err := venue.PostWitnesses(ctx); err != nil && ctx.Err() == nil {
		s.notify(fmt.Sprintf("a limit on finished workflows would go unnoticed: %v", err))
	}
	return nil
}

func (s *site) leave(ctx context.Context, venue *live.Venue) {
	if err := venue.Close(context.WithoutCancel(ctx)); err != nil && !errors.Is(context.Cause(ctx), cluster.ErrLost) {
		s.notify(fmt.Sprintf("left behind: %v", err))
	}
}

func (s *site) install(ctx context.Context, plan *deploy.Plan) (*deploy.Pool, error) {
	if plan == nil {
		s.presence = cleanup.New(s.namespace)
		return nil, nil
	}
	if err := s.moveIn(ctx); err != nil {
		return nil, err
	}
	engine, err := plan.Install(ctx, s.cluster, deploy.Options{
		Labels: s.presence.Labels(), Shared: s.options.ReuseCluster != "",
		Sandbox: func() (string, error) { return programs.Find(programs.Sandbox) }, Proxied: s.options.Proxy, Log: &s.engineLog,
	})
	if err != nil {
		return nil, err
	}
	s.controller, s.closers = engine.Controller, append(s.closers, engine.Close)
	return engine.Pool, nil
}

func (s *site) openCluster(ctx context.Context, plan *deploy.Plan) (err error) {
	start := time.Now()
	s.namespace = ownNamespace
	switch s.description.Type {
	case clusterEmbedded:
		err = s.startEmbedded(ctx, plan.Images)
	case clusterKind:
		err = s.withClusterLogs(func(dir string) error { return s.startKind(ctx, plan.Images, dir) })
	default:
		err = s.connect(ctx)
	}
	if err != nil {
		return err
	}
	s.closers = append(s.closers, func() {
		if err := s.cluster.Close(context.WithoutCancel(ctx)); err != nil {
			s.notify(fmt.Sprintf("could not remove the cluster: %v", err))
		}
	})
	s.description.ReadySeconds = archive.Seconds(time.Since(start))
	s.notify(fmt.Sprintf("the %s cluster is ready after %.1fs", s.description.Type, s.description.ReadySeconds))
	return nil
}

func (s *site) startEmbedded(ctx context.Context, images []cluster.Image) error {
	options, err := embeddedPrograms()
	if err != nil {
		return err
	}
	if options.Images = images; s.options.Image != "" {
		options.ShellImages = []string{s.options.Image}
	}
	s.cluster, err = embedded.Start(ctx, options)
	return err
}

func (s *site) startKind(ctx context.Context, images []cluster.Image, failureLogs string) error {
	o := s.options
	created, err := kind.Start(ctx, kind.Options{
		NodeImage: o.NodeImage, Nodes: o.Nodes, Keep: o.KeepCluster, Reuse: o.ReuseCluster,
		Images: images, Preload: []string{cmp.Or(o.Image, scenario.Image)}, FailureLogs: failureLogs, Log: lineWriter(s.notify),
	})
	if err == nil {
		s.cluster = created
	}
	return err
}

func (s *site) connect(ctx context.Context) error {
	connected, err := existing.Connect(ctx, s.options.Existing)
	if err != nil {
		return err
	}
	s.cluster, s.namespace = connected, connected.Namespace()
	s.notify(fmt.Sprintf("using the context %q at %s, in the namespace %q", connected.Context(), connected.Server(), s.namespace))
	return nil
}

// concurrency is the most workflows in flight. Lag slows their starts long before that.
func (s *site) concurrency() int {
	if s.description.Type == clusterSimulated {
		return 2 * runtime.GOMAXPROCS(0)
	}
	return min(24*runtime.GOMAXPROCS(0), 64)
}

func (s *site) close() {
	for _, closer := range slices.Backward(s.closers) {
		closer()
	}
}

// lineWriter passes on what is written to it, a line at a time.
type lineWriter func(string)

func (w lineWriter) Write(data []byte) (int, error) {
	for line := range strings.Lines(string(data)) {
		w(strings.TrimSpace(line))
	}
	return len(data), nil
}
