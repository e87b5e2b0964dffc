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

// Annexes gives a play a namespace and a controller of its own, behind a fault proxy.
type Annexes struct {
	// model is the run's own controller, of which each annex has a copy.
	model      local
	kubeconfig string

	mutex sync.Mutex
	// vacant namespaces are used again, since deleting one costs the API server more than a whole play.
	vacant []string
	made   int
}

// Offers reports whether Open can apply a setting.
func (a *Annexes) Offers(setting string) bool {
	_, isOffered := a.model.target.Start.Local.Settings[setting]
	return isOffered
}

// Annex is a namespace with a controller in it.
type Annex struct {
	Namespace string
	Proxy     *proxy.Proxy
	// Log is the controller's output, through all its lives.
	Log Log

	annexes *Annexes
	// crashed is told of each death that Stop did not cause.
	crashed func(error)

	// mutex is held while the controller starts or stops.
	mutex      sync.Mutex
	controller local
	stopping   chan struct{}
	closed     bool
}

// Open makes an annex ready. Its controller is not started yet.
func (a *Annexes) Open(ctx context.Context, settings map[string]string, crashed func(error)) (*Annex, error) {
	namespace, err := a.takeNamespace(ctx)
	if err != nil {
		return nil, fmt.Errorf("prepare a namespace: %w", err)
	}
	annex := &Annex{Namespace: namespace, annexes: a, crashed: crashed, controller: a.model}
	controller := &annex.controller
	controller.installer, controller.settings, controller.log = a.model.installer.in(namespace), settings, &annex.Log
	controller.place = target.Variables{"namespace": namespace, "kubeconfig": a.kubeconfig}
	if err := controller.throughProxy(); err != nil {
		return nil, err
	}
	annex.Proxy = controller.proxy
	return annex, nil
}

func (a *Annexes) takeNamespace(ctx context.Context) (string, error) {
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
func (a *Annex) Start(ctx context.Context) error {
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
func (a *Annex) Stop() {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	a.stop()
}

func (a *Annex) stop() {
	if a.stopping != nil {
		close(a.stopping)
		a.stopping = nil
	}
	a.controller.Stop()
}

// Close ends the controller and its proxy. Call it once, after the play's objects have been deleted.
func (a *Annex) Close() {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	a.stop()
	a.closed = true
	a.controller.closeProxy()
	if len(a.controller.settings) > 0 {
		return // What their manifests made would reach the next play.
	}
	a.annexes.mutex.Lock()
	defer a.annexes.mutex.Unlock()
	a.annexes.vacant = append(a.annexes.vacant, a.Namespace)
}
