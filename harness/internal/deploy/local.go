package deploy

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"time"

	"k8s.io/client-go/tools/clientcmd"

	"github.com/wfconform/wfconform/harness/cluster/embedded"
	"github.com/wfconform/wfconform/harness/internal/proxy"
	"github.com/wfconform/wfconform/harness/programs"
	"github.com/wfconform/wfconform/harness/target"
)

// local is a controller that runs as a child process.
type local struct {
	assignment
	target *target.Target
	place  target.Variables
	// sandbox, if set, runs it where it reaches only server.
	sandbox, server string
	// proxy is nil where it talks to the API server itself.
	proxy *proxy.Proxy

	process *exec.Cmd
	exited  chan struct{}
}

func (l *local) Confined() bool { return len(l.target.Start.Local.Namespaced) > 0 }

// copyFor is the same controller, with a proxy, for a play of its own. It is a Pool's launch.
func (l local) copyFor(_ context.Context, a assignment) (proxied, proxy.Control, error) {
	l.assignment, l.place = a, target.Variables{"namespace": a.installer.namespace, "kubeconfig": l.place["kubeconfig"]}
	err := l.throughProxy()
	return &l, l.proxy, err
}

func (l *local) Start(ctx context.Context) (<-chan error, error) {
	command, err := l.target.Controller(l.place)
	if err == nil {
		err = l.configure(ctx, l.target, l.target.Start.Local.Settings, &command, l.place)
	}
	if err != nil {
		return nil, err
	}
	process := exec.Command(command.Args[0], command.Args[1:]...)
	if l.sandbox != "" {
		if process, err = embedded.Isolated(l.sandbox, l.server, command.Args); err != nil {
			return nil, err
		}
	}
	process.Env = l.target.Environ(command)
	process.Stdout, process.Stderr, process.WaitDelay = l.log, l.log, time.Second
	ended, err := programs.Start(process)
	if err != nil {
		return nil, fmt.Errorf("start the controller: %w", err)
	}
	died, exited := make(chan error, 1), make(chan struct{})
	l.process, l.exited = process, exited
	go func() {
		died <- fmt.Errorf("the controller ended with %w", cmp.Or(<-ended, errors.New("exit status 0")))
		close(exited)
	}()
	return died, nil
}

func (l *local) Stop() {
	if l.process != nil {
		programs.Kill(l.process)
		<-l.exited
		l.process = nil
	}
}

// throughProxy starts a fault proxy, and points the controller at it.
func (l *local) throughProxy() error {
	proxy, err := proxy.Start(l.installer.GetConfig())
	if err != nil {
		return err
	}
	// Beside the cluster's own, it goes with the cluster even if this process is killed.
	file := l.place["kubeconfig"] + "-" + l.installer.namespace
	if err := clientcmd.WriteToFile(proxy.Kubeconfig(), file); err != nil {
		proxy.Close()
		return fmt.Errorf("write the fault proxy's kubeconfig: %w", err)
	}
	l.proxy, l.server, l.place = proxy, proxy.URL, target.Variables{"namespace": l.installer.namespace, "kubeconfig": file}
	return nil
}

func (l *local) Close() {
	if l.Stop(); l.proxy != nil {
		l.proxy.Close()
		_ = os.Remove(l.place["kubeconfig"]) // At worst it goes with its folder.
	}
}
