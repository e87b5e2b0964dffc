package deploy

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/wfconform/wfconform/harness/internal/proxy"
	"github.com/wfconform/wfconform/harness/target"
)

// Pool gives a play a namespace and a controller of its own, behind a fault proxy.
type Pool struct {
	// model is the run's own controller, of which each dedicated one is a copy.
	model      local
	kubeconfig string

	mutex sync.Mutex
	// vacant namespaces are used again, since deleting one costs the API server more than a whole play.
	vacant []string
	made   int
}

// Offers reports whether Open can apply a setting.
func (a *Pool) Offers(setting string) bool {
	_, isOffered := a.model.target.Start.Local.Settings[setting]
	return isOffered
}

// Dedicated is a controller that serves one play, in a namespace of its own.
type Dedicated struct {
	Namespace string
	Proxy     *proxy.Proxy
	// Log is the controller's output, through all its lives.
	Log Log

	pool *Pool
	// crashed is told of each death that Stop did not cause.
	crashed func(error)

	// mutex is held while the controller starts or stops.
	mutex      sync.Mutex
	controller local
	stopping   chan struct{}
	closed     bool
}

// Open makes a dedicated controller ready to be started.
func (a *Pool) Open(ctx context.Context, settings map[string]string, crashed func(error)) (*Dedicated, error) {
	namespace, err := a.takeNamespace(ctx)
	if err != nil {
		return nil, fmt.Errorf("prepare a namespace: %w", err)
	}
	dedicated := &Dedicated{Namespace: namespace, pool: a, crashed: crashed, controller: a.model}
	controller := &dedicated.controller
	controller.installer, controller.settings, controller.log = a.model.installer.in(namespace), settings, &dedicated.Log
	controller.place = target.Variables{"namespace": namespace, "kubeconfig": a.kubeconfig}
	if err := controller.throughProxy(); err != nil {
		return nil, err
	}
	dedicated.Proxy = controller.proxy
	return dedicated, nil
}

func (a *Pool) takeNamespace(ctx context.Context) (string, error) {
	a.mutex.Lock()
	if last := len(a.vacant) - 1; last >= 0 {
		defer a.mutex.Unlock()
		namespace := a.vacant[last]
		a.vacant = a.vacant[:last]
		return namespace, nil
	}
	a.made++
	namespace := fmt.Sprintf("%s-%d", a.model.installer.namespace, a.made)
	a.mutex.Unlock()
	t := a.model.target
	objects, err := t.Manifests(t.Setup.Namespace, target.Variables{"namespace": namespace})
	if err != nil {
		return "", err
	}
	return namespace, a.model.installer.in(namespace).install(ctx, nil, objects)
}

// ErrDied marks a controller that ended by itself before it was up.
var ErrDied = errors.New("it did not stay up")

// Start starts the controller, and returns once it asks for its Workflows.
func (a *Dedicated) Start(ctx context.Context) error {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if a.closed {
		return errors.New("the play is over")
	}
	up := a.Proxy.NextReader()
	died, err := a.controller.Start(ctx)
	if err != nil {
		return err
	}
	select {
	case <-up:
	case cause := <-died:
		return fmt.Errorf("%w: %w", ErrDied, cause)
	case <-time.After(readyWithin):
		return fmt.Errorf("the controller did not ask for its Workflows within %s", readyWithin)
	case <-ctx.Done():
		return context.Cause(ctx)
	}
	stopping := make(chan struct{})
	a.stopping = stopping
	go func() {
		cause := <-died
		select {
		case <-stopping:
		default:
			a.crashed(cause)
		}
	}()
	return nil
}

// Stop kills the controller.
func (a *Dedicated) Stop() {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	a.stop()
}

func (a *Dedicated) stop() {
	if a.stopping != nil {
		close(a.stopping)
		a.stopping = nil
	}
	a.controller.Stop()
}

// Close ends the controller and its proxy. Call it once, after the play's objects have been deleted.
func (a *Dedicated) Close() {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	a.stop()
	a.closed = true
	a.controller.closeProxy()
	if len(a.controller.settings) > 0 {
		return // What their manifests made would reach the next play.
	}
	a.pool.mutex.Lock()
	defer a.pool.mutex.Unlock()
	a.pool.vacant = append(a.pool.vacant, a.Namespace)
}
