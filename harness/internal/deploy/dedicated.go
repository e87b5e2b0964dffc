package deploy

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/wfconform/wfconform/harness/internal/proxy"
	"github.com/wfconform/wfconform/harness/target"
)

// Pool gives a play a namespace and a controller of its own, behind a fault proxy.
type Pool struct {
	target    *target.Target
	installer *installer
	settings  map[string]target.Setting
	// launch makes a copy of the run's own controller, with its proxy.
	launch func(context.Context, assignment) (proxied, proxy.Control, error)
	// turns bounds how many controllers are on their way up for the first time. Nil: any number.
	turns chan struct{}
	// furniture goes into each namespace, after what the target puts there.
	furniture []*unstructured.Unstructured

	// hasServed is set once a controller has come up. silent counts those with no setting that were awaited in vain.
	hasServed atomic.Bool
	silent    atomic.Int32

	mutex sync.Mutex
	// vacant namespaces are used again, since deleting one costs the API server more than a whole play.
	vacant []string
	made   int
}

// assignment is what one controller is for.
type assignment struct {
	// installer is that of the namespace that it serves.
	installer *installer
	// values are those of its settings, by name.
	values map[string]string
	log    *Log
	// lost is told if its proxy fails.
	lost func(error)
}

// configure adds the assignment's settings to a command, and installs what they need. before is the command line that the command is added to, if any.
func (a assignment) configure(ctx context.Context, t *target.Target, settings map[string]target.Setting, command *target.Command, place target.Variables, before ...string) error {
	for _, name := range slices.Sorted(maps.Keys(a.values)) {
		// With the arguments of the settings so far, so that each builds on the last.
		own, had := slices.Concat(before, command.Args), len(command.Args)
		objects, err := t.Configure(command, settings[name], a.values[name], place)
		for _, object := range objects {
			err = errors.Join(err, a.installer.inherit(ctx, object, own, command.Args[had:]))
		}
		if err == nil {
			err = a.installer.install(ctx, objects)
		}
		if err != nil {
			return fmt.Errorf("the setting %s: %w", name, err)
		}
	}
	return nil
}

// proxied is a controller that may have a fault proxy.
type proxied interface {
	Controller
	// Close ends the controller, and its proxy.
	Close()
}

// Offers reports whether Open can apply a setting.
func (p *Pool) Offers(setting string) bool {
	_, isOffered := p.settings[setting]
	return isOffered
}

// Dedicated is a controller that serves one play, in a namespace of its own.
type Dedicated struct {
	Namespace string
	Proxy     proxy.Control
	// Log is the controller's output, through all its lives.
	Log Log

	pool         *Pool
	isConfigured bool
	// endTurn lets the next controller come up.
	endTurn func()
	// crashed is told of each end that Stop did not cause. One that is not the engine's doing wraps ErrRemoved.
	crashed func(error)

	// mutex is held while the controller starts or stops.
	mutex      sync.Mutex
	controller proxied
	stopping   chan struct{}
	closed     bool
}

// errNoneComesUp spares a run the same long wait in each of hundreds of plays.
var errNoneComesUp = fmt.Errorf("no scenario's own controller has come up: two did not ask for their Workflows within %s. "+
	"Check that it takes the API server's address from its environment, and that leader election is off", readyWithin)

// Open makes a dedicated controller ready to be started.
func (p *Pool) Open(ctx context.Context, settings map[string]string, crashed func(error)) (d *Dedicated, err error) {
	endTurn, err := p.takeTurn(ctx)
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			endTurn()
		}
	}()
	if !p.hasServed.Load() && p.silent.Load() >= 2 {
		return nil, errNoneComesUp
	}
	namespace, err := p.takeNamespace(ctx)
	if err != nil {
		return nil, fmt.Errorf("prepare a namespace: %w", err)
	}
	d = &Dedicated{Namespace: namespace, pool: p, endTurn: endTurn, crashed: crashed, isConfigured: len(settings) > 0}
	d.controller, d.Proxy, err = p.launch(ctx, assignment{p.installer.in(namespace), settings, &d.Log, crashed})
	if err != nil {
		return nil, err
	}
	return d, nil
}

// takeTurn paces the plays by how fast their controllers come up. A play's clock has not started yet, so the wait costs it nothing.
func (p *Pool) takeTurn(ctx context.Context) (end func(), err error) {
	if p.turns == nil {
		return func() {}, nil
	}
	select {
	case p.turns <- struct{}{}:
		return sync.OnceFunc(func() { <-p.turns }), nil
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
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
	namespace := fmt.Sprintf("%s-%d", p.installer.namespace, p.made)
	p.mutex.Unlock()
	t := p.target
	objects, err := t.Manifests(t.Setup.Namespace, target.Variables{"namespace": namespace})
	if err != nil {
		return "", err
	}
	return namespace, p.installer.in(namespace).install(ctx, append(objects, copies(p.furniture)...))
}

// ErrDied marks a controller that ended by itself before it was up.
var ErrDied = errors.New("it did not stay up")

// Start starts the controller, and returns once it asks for its Workflows.
func (d *Dedicated) Start(ctx context.Context) error {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	defer d.endTurn()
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
		d.pool.hasServed.Store(true)
	case cause := <-died:
		return fmt.Errorf("%w: %w", ErrDied, cause)
	case <-time.After(readyWithin):
		if !d.isConfigured {
			d.pool.silent.Add(1)
		}
		return fmt.Errorf("the controller did not ask for its Workflows within %s", readyWithin)
	case <-ctx.Done():
		return context.Cause(ctx)
	}
	stopping := make(chan struct{})
	d.stopping = stopping
	go func() {
		select {
		case <-stopping:
		case cause := <-died:
			select {
			case <-stopping:
			default:
				d.crashed(cause)
			}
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
	d.endTurn()
	d.closed = true
	d.controller.Close()
	if d.isConfigured {
		return // What their manifests made would reach the next play.
	}
	d.pool.mutex.Lock()
	defer d.pool.mutex.Unlock()
	d.pool.vacant = append(d.pool.vacant, d.Namespace)
}
