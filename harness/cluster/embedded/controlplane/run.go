//go:build linux

// Package controlplane runs the embedded cluster in one process: etcd, the API
// server, a few controllers, the scheduler and the node. It is the only package
// that imports k8s.io/kubernetes, which takes minutes to compile.
//
// Nothing here shuts down. The supervisor kills the process and removes its folder,
// which is also its working directory.
package controlplane

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"runtime/debug"

	"k8s.io/client-go/rest"
	"k8s.io/component-base/version"

	"github.com/wfconform/wfconform/harness/cluster/embedded/internal/container"
	"github.com/wfconform/wfconform/harness/cluster/embedded/internal/image"
	"github.com/wfconform/wfconform/harness/cluster/embedded/internal/node"
	"github.com/wfconform/wfconform/harness/cluster/embedded/internal/scheduler"
	"github.com/wfconform/wfconform/harness/cluster/embedded/internal/wire"
	"github.com/wfconform/wfconform/harness/internal/pki"
)

// Run runs the cluster described on standard input until a part of it fails, and returns the cause.
func Run() error {
	if os.Getpid() != 1 {
		return errors.New("this program is started by wfconform, not by hand: try `wfconform run`")
	}
	debug.SetGCPercent(200) // At the default, collection is a sixth of this process's work. Each further 100 costs about 180 MiB.
	reports := json.NewEncoder(os.Stdout)
	ctx, fail := context.WithCancelCause(context.Background())
	defer fail(nil)
	c := &cluster{fail: fail}
	if err := c.start(ctx); err != nil {
		fail(err)
	} else if err := reports.Encode(wire.Report{Ready: true}); err != nil {
		fail(err)
	}
	<-ctx.Done()
	_ = reports.Encode(wire.Report{Failure: context.Cause(ctx).Error()})
	return context.Cause(ctx)
}

type cluster struct {
	fail        context.CancelCauseFunc
	config      wire.Config
	credentials *pki.Credentials
	images      *image.Store
	address     *net.TCPAddr
	clients     clients
}

func (c *cluster) start(ctx context.Context) error {
	for _, step := range []func(context.Context) error{c.prepare, c.startAPIServer, c.bootstrap, c.startNode, c.startClaims, c.startControllers} {
		if err := step(ctx); err != nil {
			return err
		}
	}
	return nil
}

// supervise runs a part that should never return.
func (c *cluster) supervise(part string, run func() error) {
	go func() { c.fail(fmt.Errorf("%s: %w", part, cmp.Or(run(), errors.New("stopped")))) }()
}

func (c *cluster) prepare(context.Context) (err error) {
	rest.SetDefaultWarningHandler(rest.NoWarnings{})
	if err := json.NewDecoder(os.Stdin).Decode(&c.config); err != nil {
		return fmt.Errorf("read the configuration: %w", err)
	}
	if err := errors.Join(container.PrepareHost(), stampVersion()); err != nil {
		return err
	}
	if c.images, err = image.NewStore(c.config); err != nil {
		return err
	}
	c.credentials, err = pki.New()
	return err
}

func (c *cluster) startAPIServer(ctx context.Context) error {
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		return fmt.Errorf("open the API server's port: %w", err)
	}
	c.address, _ = listener.Addr().(*net.TCPAddr)
	etcd, err := startEtcd()
	if err != nil {
		return err
	}
	// etcd holds its election meanwhile.
	config, err := configureAPIServer(ctx, listener, c.address.Port, c.credentials)
	if err = errors.Join(err, awaitEtcd(ctx, etcd)); err != nil {
		return err
	}
	c.supervise("etcd", func() error { return watchEtcd(etcd) })
	server, err := buildAPIServer(config, newLocalEtcd(ctx, etcd.Server))
	if err != nil {
		return fmt.Errorf("make the API server: %w", err)
	}
	c.supervise("the API server", func() error { return runAPIServer(ctx, server) })
	if c.clients, err = connect("https://"+c.address.String(), c.credentials, server.GenericAPIServer); err != nil {
		return err
	}
	return c.clients.awaitAPIServer(ctx)
}

func (c *cluster) startNode(ctx context.Context) error {
	serving, err := c.credentials.NodeTLS()
	if err != nil {
		return err
	}
	n, err := node.Register(ctx, node.Options{
		Client:    c.clients.kube,
		Pods:      c.clients.informers.Core().V1().Pods(),
		Events:    c.clients.recorder("kubelet"),
		APIServer: c.address,
		TLS:       serving,
		Images:    c.images,
		Runtime:   container.Runtime{Sandbox: c.config.Sandbox},
		Workspace: c.config.Workspace,
		Version:   version.Get().GitVersion,
	})
	if err != nil {
		return fmt.Errorf("start the node: %w", err)
	}
	c.supervise("the node", n.Serve)
	return scheduler.Start(ctx, c.clients.kube, c.clients.informers, c.clients.recorder("default-scheduler"), node.Name)
}

func (c *cluster) startControllers(ctx context.Context) error {
	if err := startControllers(ctx, c.clients, c.credentials.CA); err != nil {
		return err
	}
	if err := startWorkloads(ctx, c.clients); err != nil {
		return err
	}
	if err := startTokens(ctx, c.clients, c.credentials); err != nil {
		return err
	}
	c.clients.informers.Start(ctx.Done())
	if err := c.clients.awaitDefaultNamespace(ctx); err != nil {
		return err
	}
	return startCollector(ctx, c.clients)
}
