// Package live provides stages on a real Kubernetes API. All share one watch of
// Workflows and one of Pods, and what they observe is routed by the token in its name.
package live

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery/cached/memory"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/restmapper"

	"github.com/wfconform/wfconform/harness/cluster"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/internal/cleanup"
	"github.com/wfconform/wfconform/harness/internal/deploy"
	"github.com/wfconform/wfconform/harness/store/server"
	"github.com/wfconform/wfconform/harness/target"
)

var (
	workflows = schema.GroupVersionResource{Group: "argoproj.io", Version: "v1alpha1", Resource: "workflows"}
	pods      = schema.GroupVersionResource{Version: "v1", Resource: "pods"}
)

// Namespace is one of a cluster, with an engine at work in it.
type Namespace struct {
	*connection
	// RunID is the value of the run label, which is among the labels of everything that a stage creates.
	RunID  string
	labels map[string]string

	// Store is the harness's own, or nil. Set it before the first play.
	Store         *server.Client
	hasRepository atomic.Bool
	// WhyNoPool says why no play can have a controller of its own, where none can. Set it before the first play.
	WhyNoPool string

	target  *target.Target
	cluster cluster.Cluster
	pool    *deploy.Pool
	// watched is this namespace, or all of them where dedicated controllers have their own.
	watched string
	// clockLead is by how much the cluster's clock is ahead of ours, at most.
	clockLead time.Duration
	stop      context.CancelFunc
	pacer     pacer
	tracker   *limitTracker
	// sentinels is a stage on which nothing is played. It holds what CreateSentinels made.
	sentinels *stage

	mutex  sync.Mutex
	stages map[string]*stage
	rights map[right]bool
	outage outage
}

type connection struct {
	config    *rest.Config
	namespace string
	clients   kubernetes.Interface
	dynamic   dynamic.Interface
	mapper    meta.RESTMapper
}

func connect(c cluster.Cluster, namespace string) (*connection, error) {
	config := c.RESTConfig()
	// A client-side limit would delay steps, and look like lag in the server.
	config.QPS, config.WarningHandler = -1, rest.NoWarnings{}
	clients, err := kubernetes.NewForConfig(config)
	if err != nil {
		return nil, err
	}
	untyped, err := dynamic.NewForConfig(config)
	mapper := restmapper.NewDeferredDiscoveryRESTMapper(memory.NewMemCacheClient(clients.Discovery()))
	return &connection{config, namespace, clients, untyped, mapper}, err
}

// in is the same connection for another namespace.
func (c *connection) in(namespace string) *connection {
	other := *c
	other.namespace = namespace
	return &other
}

// Open starts watching a namespace. ctx bounds only the start, and pool may be nil.
func Open(ctx context.Context, c cluster.Cluster, namespace string, t *target.Target, pool *deploy.Pool, run *cleanup.Run) (*Namespace, error) {
	connection, err := connect(c, namespace)
	if err != nil {
		return nil, err
	}
	n := &Namespace{
		connection: connection, RunID: run.ID, labels: run.Labels(), target: t, stages: map[string]*stage{}, rights: map[right]bool{},
		cluster: c, pool: pool, watched: namespace,
	}
	n.tracker = newLimitTracker(namespace, t.Reaction())
	n.sentinels = &stage{connection: connection, shared: n}
	if pool != nil {
		n.watched = metav1.NamespaceAll
	}
	if missing, err := n.allMissing(ctx, baseRights()); err != nil {
		return nil, err
	} else if missing != "" {
		return nil, fmt.Errorf("no scenario can run without %s; `wfconform manifests` prints a Role that is enough", missing)
	}
	if _, isLocal := c.(cluster.OnOurClock); !isLocal {
		if n.clockLead, err = n.measureClock(ctx); err != nil {
			return nil, fmt.Errorf("read the cluster's clock: %w", err)
		}
	}
	background, stop := context.WithCancel(context.WithoutCancel(ctx))
	n.stop = stop
	for _, resource := range []schema.GroupVersionResource{workflows, pods} {
		version, err := currentVersion(ctx, n.dynamic.Resource(resource).Namespace(namespace))
		if err != nil {
			stop()
			return nil, fmt.Errorf("list %s in the namespace %s (is the engine installed?): %w", resource.GroupResource(), namespace, err)
		}
		go n.follow(background, resource, version)
	}
	go n.probeServer(background)
	go n.probeSelf(background)
	return n, nil
}

// Close stops watching, and deletes the sentinels. Its error says what stays behind.
func (n *Namespace) Close(ctx context.Context) error {
	n.stop()
	return errors.Join(n.sentinels.clear(ctx, &replay.State{}), n.leftInArchive())
}

// ClockLead is by how much the cluster's clock is ahead of this machine's.
func (n *Namespace) ClockLead() time.Duration { return n.clockLead }

// KubernetesVersion is the API server's version, or "" if it will not say.
func (n *Namespace) KubernetesVersion() string {
	if info, err := n.clients.Discovery().ServerVersion(); err == nil {
		return info.GitVersion
	}
	return ""
}

// Spoil ends each unfinished play as inconclusive.
func (n *Namespace) Spoil(cause error) { n.eachStage(func(s *stage) { s.inbox.fail(cause) }) }

func (n *Namespace) eachStage(do func(*stage)) {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	for _, s := range n.stages {
		do(s)
	}
}
