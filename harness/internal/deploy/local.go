package deploy

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"slices"
	"time"

	"k8s.io/client-go/tools/clientcmd"

	"github.com/wfconform/wfconform/harness/cluster/embedded"
	"github.com/wfconform/wfconform/harness/internal/proxy"
	"github.com/wfconform/wfconform/harness/programs"
	"github.com/wfconform/wfconform/harness/target"
)

// local is a controller that runs as a child process.
type local struct {
	target    *target.Target
	place     target.Variables
	settings  map[string]string
	installer *installer
	// sandbox, if set, runs it where it reaches only server.
	sandbox, server string
	log             *Log
	// proxy is nil where it talks to the API server itself.
	proxy *proxy.Proxy

	process *exec.Cmd
	exited  chan struct{}
}

func (l *local) Confined() bool { return len(l.target.Start.Local.Namespaced) > 0 }

func (l *local) configure(ctx context.Context) (target.Command, error) {
	command, err := l.target.Controller(l.place)
	if err != nil {
		return command, err
	}
	for _, name := range slices.Sorted(maps.Keys(l.settings)) {
		objects, err := l.target.Configure(&command, name, l.settings[name], l.place)
		if err == nil {
			err = l.installer.install(ctx, objects)
		}
		if err != nil {
			return command, fmt.Errorf("the setting %s: %w", name, err)
		}
	}
	return command, nil
}

func (l *local) Start(ctx context.Context) (<-chan error, error) {
	command, err := l.configure(ctx)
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
	l.proxy, l.server, l.place["kubeconfig"] = proxy, proxy.URL, file
	return nil
}

func (l *local) closeProxy() {
	if l.proxy != nil {
		l.proxy.Close()
		_ = os.Remove(l.place["kubeconfig"]) // At worst it goes with its folder.
	}
}
