package embedded

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync/atomic"
	"time"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/wfconform/wfconform/harness/cluster"
	"github.com/wfconform/wfconform/harness/cluster/embedded/internal/wire"
	"github.com/wfconform/wfconform/harness/cluster/embedded/sandbox"
	"github.com/wfconform/wfconform/harness/cluster/images"
)

// startTimeout is far more than a loaded machine needs. It only turns a hang into an error.
const startTimeout = 3 * time.Minute

// lastWords is how long the log, which comes through another pipe, may trail the news of a failure.
const lastWords = 50 * time.Millisecond

// running is a cluster under its supervisor.
type running struct {
	supervisor *exec.Cmd
	// lifeline is the supervisor's input. When it closes, for whatever reason, the cluster ends.
	lifeline io.WriteCloser
	log      *logTail
	config   *rest.Config
	ending   atomic.Bool

	workspace wire.Workspace // Set before ready or ended is closed.
	ready     chan struct{}
	lost      chan error
	ended     chan struct{}
	leftovers error // Set before ended is closed.
}

// Start starts a cluster and waits until it can run pods. ctx bounds start-up
// only. If this process dies, the cluster ends and removes what it made.
func Start(ctx context.Context, options Options) (cluster.Cluster, error) {
	if err := Check(ctx, options.Sandbox); err != nil {
		return nil, err
	}
	config, err := wireConfig(ctx, options)
	if err != nil {
		return nil, fmt.Errorf("start the embedded cluster: %w", err)
	}
	c := &running{
		supervisor: sandboxCommand(context.WithoutCancel(ctx), config.Sandbox, wire.CommandSupervise),
		log:        &logTail{next: options.Log},
		ready:      make(chan struct{}), lost: make(chan error, 1), ended: make(chan struct{}),
	}
	if err := c.launch(config); err != nil {
		return nil, fmt.Errorf("start the embedded cluster: %w", err)
	}
	select {
	case <-c.ready:
		if c.config, err = clientcmd.BuildConfigFromFlags("", c.Kubeconfig()); err == nil {
			return c, nil
		}
	case err = <-c.lost:
	case <-time.After(startTimeout):
		err = fmt.Errorf("the embedded cluster was not ready within %s%s", startTimeout, c.log.excerpt())
	case <-ctx.Done():
		err = fmt.Errorf("start the embedded cluster: %w", context.Cause(ctx))
	}
	return nil, errors.Join(err, c.Close(context.WithoutCancel(ctx)))
}

// wireConfig makes every path absolute, as the cluster runs in a folder of its own.
func wireConfig(ctx context.Context, options Options) (wire.Config, error) {
	var errs []error
	absolute := func(path string) string {
		resolved, err := filepath.Abs(path)
		errs = append(errs, err)
		return resolved
	}
	config := wire.Config{
		Program: absolute(options.Program), Sandbox: absolute(options.Sandbox), ShellImages: options.ShellImages,
		HostShell: os.Getenv("WFCONFORM_HOST_SHELL") == "1",
	}
	for _, image := range options.Images {
		if image.Cached != "" {
			unpacked, err := unpack(ctx, image.Name, absolute(image.Cached))
			if err != nil {
				return config, fmt.Errorf("the image %s: %w", image.Name, err)
			}
			config.Images = append(config.Images, unpacked)
			continue
		}
		files := map[string]string{}
		for target, source := range image.Files {
			files[target] = absolute(source)
		}
		config.Images = append(config.Images, wire.Image{Name: image.Name, Files: files, Entrypoint: image.Entrypoint})
	}
	return config, errors.Join(errs...)
}

func unpack(ctx context.Context, name, cached string) (wire.Image, error) {
	file, err := images.Config(cached)
	if err != nil {
		return wire.Image{}, err
	} else if file.Architecture != runtime.GOARCH {
		return wire.Image{}, fmt.Errorf("it is built for %q, and this machine is %s", file.Architecture, runtime.GOARCH)
	}
	root, err := images.Unpack(ctx, cached)
	c := file.Config
	return wire.Image{Name: name, Root: root, Entrypoint: c.Entrypoint, Cmd: c.Cmd, Env: c.Env, User: c.User, Dir: c.WorkingDir}, err
}

func (c *running) launch(config wire.Config) (err error) {
	c.supervisor.Stderr = c.log
	if c.lifeline, err = c.supervisor.StdinPipe(); err != nil {
		return err
	}
	reports, err := c.supervisor.StdoutPipe()
	if err != nil {
		return err
	}
	if err := c.supervisor.Start(); err != nil {
		return err
	}
	_ = json.NewEncoder(c.lifeline).Encode(config) // If the supervisor is dead, follow says why.
	go c.follow(json.NewDecoder(reports))
	return nil
}

// follow reads the reports until the supervisor and the cluster have both ended.
func (c *running) follow(reports *json.Decoder) {
	defer close(c.ended)
	for {
		var report wire.Report
		if reports.Decode(&report) != nil {
			break
		}
		switch {
		case report.Workspace != nil:
			c.workspace = *report.Workspace
		case report.Ready:
			close(c.ready)
		default:
			time.Sleep(lastWords)
			c.lose(report.Failure)
		}
	}
	_ = c.lifeline.Close()
	_ = c.supervisor.Wait() // Its state is reported below.
	c.lose(fmt.Sprintf("its supervisor ended (%s)", c.supervisor.ProcessState))
	c.leftovers = c.sweep()
}

// lose announces the first cause, unless the cluster was told to end.
func (c *running) lose(cause string) {
	if !c.ending.Swap(true) {
		c.lost <- fmt.Errorf("the embedded cluster stopped: %s%s", cause, c.log.excerpt())
	}
}

// sweep does the supervisor's work in case that was killed. The containers then take a moment to follow it.
func (c *running) sweep() error {
	deadline := time.Now().Add(10 * time.Second)
	for {
		err := sandbox.RemoveWorkspace(c.workspace)
		if err == nil || time.Now().After(deadline) {
			return err
		}
		time.Sleep(20 * time.Millisecond)
	}
}

func (c *running) Kubeconfig() string { return filepath.Join(c.workspace.Dir, wire.KubeconfigName) }

func (c *running) RESTConfig() *rest.Config { return rest.CopyConfig(c.config) }

func (*running) OnOurClock() {}

func (c *running) Lost() <-chan error { return c.lost }

func (c *running) Close(ctx context.Context) error {
	c.ending.Store(true)
	_ = c.lifeline.Close()
	select {
	case <-c.ended:
		if c.leftovers != nil {
			return fmt.Errorf("remove the embedded cluster: %w", c.leftovers)
		}
		return nil
	case <-ctx.Done():
		return fmt.Errorf("wait for the embedded cluster to end: %w", context.Cause(ctx))
	}
}
