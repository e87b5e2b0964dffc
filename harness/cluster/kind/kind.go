// Package kind provides a cluster with a real kubelet, in containers, through
// kind's Go library. It never reads or edits the user's kubeconfig, and never
// deletes a cluster that it did not create.
package kind

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"

	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	kindcluster "sigs.k8s.io/kind/pkg/cluster"
	"sigs.k8s.io/kind/pkg/cluster/nodes"
	kindcmd "sigs.k8s.io/kind/pkg/cmd"
	kindlog "sigs.k8s.io/kind/pkg/log"

	"github.com/wfconform/wfconform/harness/cluster"
	"github.com/wfconform/wfconform/harness/programs"
)

// Cluster is a running kind cluster.
type Cluster struct {
	options  Options
	engine   engine
	provider *kindcluster.Provider
	log      kindlog.Logger

	scratch        string // A private folder that Close removes.
	removeScratch  func() error
	kubeconfig     string
	config         *rest.Config
	client         kubernetes.Interface
	nodes          []nodes.Node
	loans          []loan
	owned          bool   // Whether the containers that bear the cluster's name are ours to delete.
	dismissJanitor func() // Calls off their removal if this process is killed.

	lost         chan error
	stopWatching func()
	closeOnce    sync.Once
	closeErr     error
}

var _ cluster.Cluster = (*Cluster)(nil)

// Check reports, with the remedy, why this machine has no container engine for kind.
func Check(ctx context.Context) error {
	_, err := findEngine(ctx)
	return err
}

// Start creates or adopts a cluster, and returns once it can run pods from the
// given images. If it fails or ctx ends first, it removes what it created.
func Start(ctx context.Context, options Options) (*Cluster, error) {
	options, err := options.complete()
	if err != nil {
		return nil, err
	}
	found, err := findEngine(ctx)
	if err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "wfconform-kind-")
	if err != nil {
		return nil, fmt.Errorf("make a folder for the kind cluster: %w", err)
	}
	log := kindcmd.NewLogger()
	log.(interface{ SetWriter(io.Writer) }).SetWriter(options.Log) // As kind's own command line does.
	c := &Cluster{
		options: options, engine: found, log: log, scratch: scratch, removeScratch: programs.Janitor(scratch), dismissJanitor: func() {},
		provider:   kindcluster.NewProvider(found.provider, kindcluster.ProviderWithLogger(log)),
		kubeconfig: filepath.Join(scratch, "kubeconfig"),
	}
	obtain := c.create
	if options.Reuse != "" {
		obtain = c.adopt
	}
	for _, step := range []func(context.Context) error{obtain, c.findNodes, c.connect, c.awaitReady, c.loadImages, c.keepKubeconfig} {
		if err := step(ctx); err != nil || ctx.Err() != nil {
			return nil, c.abandon(ctx, err)
		}
	}
	if options.Keep {
		c.dismissJanitor()
	}
	c.watchNodes(ctx)
	return c, nil
}

// abandon undoes a Start that failed with cause, and returns the error to report.
func (c *Cluster) abandon(ctx context.Context, cause error) error {
	defer c.dismissJanitor()
	if c.owned && c.options.FailureLogs != "" && ctx.Err() == nil {
		limited, cancel := context.WithTimeout(ctx, engineTimeout)
		defer cancel()
		if err := c.CollectLogs(limited, c.options.FailureLogs); err != nil {
			c.log.Warn(err.Error())
		}
	}
	leftovers := c.recallLoans(ctx)
	if c.owned {
		leftovers = errors.Join(c.removeUnfinished(ctx), c.removeKubeconfig())
	}
	// Ctrl-C also kills kind's child processes, whose errors are only its echo.
	if ctx.Err() != nil {
		cause = ctx.Err()
	}
	return errors.Join(fmt.Errorf("start kind cluster %s: %w", c.Name(), cause), leftovers, c.removeScratch())
}

// Name is the cluster's name, as "kind get clusters" lists it.
func (c *Cluster) Name() string { return c.options.name }

// Kubeconfig is the path of the cluster's private kubeconfig. That of a kept cluster outlives Close.
func (c *Cluster) Kubeconfig() string { return c.kubeconfig }

// RESTConfig returns a fresh copy of the administrator's connection.
func (c *Cluster) RESTConfig() *rest.Config { return rest.CopyConfig(c.config) }

// Lost delivers the cause if a node's container stops before Close.
func (c *Cluster) Lost() <-chan error { return c.lost }

// Close deletes the cluster, unless it is kept, or takes our images out of a reused one. It does so even if ctx has ended.
func (c *Cluster) Close(ctx context.Context) error {
	c.closeOnce.Do(func() {
		defer c.dismissJanitor()
		c.stopWatching()
		switch {
		case c.owned && c.options.Keep:
			c.log.V(0).Infof("Kept kind cluster %[1]s. Its kubeconfig is %[2]s. Delete it with: kind delete cluster --name %[1]s", c.Name(), c.kubeconfig)
		case c.owned:
			c.closeErr = c.remove(ctx)
		default:
			c.closeErr = c.recallLoans(ctx)
		}
		c.closeErr = errors.Join(c.closeErr, c.removeScratch())
	})
	return c.closeErr
}

// CollectLogs writes the logs of the nodes and of their pods into dir. Call it before Close.
// If ctx ends first it returns the cause, and files may go on arriving until Close.
func (c *Cluster) CollectLogs(ctx context.Context, dir string) error {
	// kind cannot be told to stop, but gives up once its cluster is gone.
	collected := make(chan error, 1)
	go func() { collected <- c.provider.CollectLogs(c.Name(), dir) }()
	select {
	case err := <-collected:
		if err != nil {
			return fmt.Errorf("collect the logs of kind cluster %s: %w", c.Name(), withOutput(err))
		}
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}
