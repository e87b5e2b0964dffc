package deploy

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/wfconform/wfconform/harness/internal/proxy"
	"github.com/wfconform/wfconform/harness/target"
)

// Pool gives a play a namespace and a controller of its own, behind a fault proxy.
type Pool struct {
	// model is the run's own controller, of which each dedicated one is a copy.
	model      local
	kubeconfig string
	// furniture goes into each namespace, after what the target puts there.
	furniture []*unstructured.Unstructured

	mutex sync.Mutex
	// vacant namespaces are used again, since deleting one costs the API server more than a whole play.
	vacant []string
	made   int
}

// Offers reports whether Open can apply a setting.
func (p *Pool) Offers(setting string) bool {
	_, isOffered := p.model.target.Start.Local.Settings[setting]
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
func (p *Pool) Open(ctx context.Context, settings map[string]string, crashed func(error)) (*Dedicated, error) {
	namespace, err := p.takeNamespace(ctx)
	if err != nil {
		return nil, fmt.Errorf("prepare a namespace: %w", err)
	}
	dedicated := &Dedicated{Namespace: namespace, pool: p, crashed: crashed, controller: p.model}
	controller := &dedicated.controller
	controller.installer, controller.settings, controller.log = p.model.installer.in(namespace), settings, &dedicated.Log
	controller.place = target.Variables{"namespace": namespace, "kubeconfig": p.kubeconfig}
	if err := controller.throughProxy(); err != nil {
		return nil, err
	}
	dedicated.Proxy = controller.proxy
	return dedicated, nil
}

func (p *Pool) takeNamespace(ctx context.Context) (string, error) {
	p.mutex.Lock()
	if last := len(p.vacant) - 1; last >= 0 {
		defer p.mutex.Unlock()
		namespace := p.vacant[last]
		p.vacant = p.vacant[:last]
		return namespace, nil
	}
	p.made++
	namespace := fmt.Sprintf("%s-%d", p.model.installer.namespace, p.made)
	p.mutex.Unlock()
	t := p.model.target
	objects, err := t.Manifests(t.Setup.Namespace, target.Variables{"namespace": namespace})
	if err != nil {
		return "", err
	}
	return namespace, p.model.installer.in(namespace).install(ctx, append(objects, copies(p.furniture)...))
}

// ErrDied marks a controller that ended by itself before it was up.
var ErrDied = errors.New("it did not stay up")

// Start starts the controller, and returns once it asks for its Workflows.
func (d *Dedicated) Start(ctx context.Context) error {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if d.closed {
		return errors.New("the play is over")
	}
	up := d.Proxy.NextReader()
	died, err := d.controller.Start(ctx)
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
	d.stopping = stopping
	go func() {
		cause := <-died
		select {
		case <-stopping:
		default:
			d.crashed(cause)
		}
	}()
	return nil
}

// Stop kills the controller.
func (d *Dedicated) Stop() {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.stop()
}

func (d *Dedicated) stop() {
	if d.stopping != nil {
		close(d.stopping)
		d.stopping = nil
	}
	d.controller.Stop()
}

// Close ends the controller and its proxy. Call it once, after the play's objects have been deleted.
func (d *Dedicated) Close() {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.stop()
	d.closed = true
	d.controller.closeProxy()
	if len(d.controller.settings) > 0 {
		return // What their manifests made would reach the next play.
	}
	d.pool.mutex.Lock()
	defer d.pool.mutex.Unlock()
	d.pool.vacant = append(d.pool.vacant, d.Namespace)
}
