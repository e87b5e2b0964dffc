package proxy

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/rpc"
	"sync"
	"time"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/scenario"
)

// answerWithin bounds an order that waits for nothing else.
const answerWithin = time.Minute

var errClosed = errors.New("the fault proxy is closed")

// Remote controls a proxy that runs elsewhere. Each order is in force when its method returns. News carries no time,
// so that a history has only the clock of this process.
type Remote struct {
	client *rpc.Client
	// life ends with the connection, and gives the cause.
	life context.Context
	end  context.CancelCauseFunc

	mutex   sync.Mutex
	reports map[string]func(history.Fault)
}

// Connect has run start Serve, and controls that until Close. If the connection fails before then, lost is told once.
func Connect(run func(ctx context.Context, in io.Reader, out io.Writer) error, lost func(error)) *Remote {
	ours, theirs := net.Pipe()
	r := &Remote{client: rpc.NewClient(ours), reports: map[string]func(history.Fault){}}
	r.life, r.end = context.WithCancelCause(context.Background())
	go func() {
		// The end of its input is what ends it in good order.
		ctx, cancel := context.WithCancel(context.Background())
		defer cancel()
		defer context.AfterFunc(r.life, func() { time.AfterFunc(answerWithin, cancel) })()
		err := run(ctx, theirs, unheeded{theirs})
		if err == nil {
			err = io.EOF
		}
		r.fail(err)
	}()
	context.AfterFunc(r.life, func() {
		_ = r.client.Close()
		if cause := context.Cause(r.life); !errors.Is(cause, errClosed) {
			lost(cause)
		}
	})
	go r.listen()
	return r
}

// unheeded drops the last answers, which come after Close. Kubernetes' client would print the error.
type unheeded struct{ io.Writer }

func (u unheeded) Write(data []byte) (int, error) {
	_, _ = u.Writer.Write(data)
	return len(data), nil
}

func (r *Remote) fail(err error) { r.end(fmt.Errorf("the fault proxy failed: %w", err)) }

// Close ends the proxy, and drops the writes that are held.
func (r *Remote) Close() { r.end(errClosed) }

// call returns the proxy's own error as it is. Any other is the end of the connection, as an order may or may not have arrived.
func (r *Remote) call(ctx context.Context, method string, request Request, reply any) error {
	defer context.AfterFunc(ctx, func() { r.fail(context.Cause(ctx)) })()
	err := r.client.Call(serviceName+"."+method, request, reply)
	if err == nil || errors.As(err, new(rpc.ServerError)) {
		return err
	}
	r.fail(err)
	return context.Cause(r.life)
}

// tell gives an order that only a lost connection can fail.
func (r *Remote) tell(method string, request Request) error {
	ctx, cancel := context.WithTimeout(r.life, answerWithin)
	defer cancel()
	return r.call(ctx, method, request, nil)
}

func (r *Remote) listen() {
	for {
		var news history.Fault
		if err := r.call(r.life, "News", Request{}, &news); err != nil {
			r.fail(err)
			return
		}
		r.mutex.Lock()
		report := r.reports[news.Name]
		r.mutex.Unlock()
		report(news)
	}
}

func (r *Remote) arm(method string, order Order, request Request) {
	r.mutex.Lock()
	r.reports[order.Name] = order.Report
	r.mutex.Unlock()
	request.Name, request.Token = order.Name, order.Token
	_ = r.tell(method, request)
}

// Admit lets a new life of the controller in, and no earlier one.
func (r *Remote) Admit() (access Access, err error) {
	ctx, cancel := context.WithTimeout(r.life, answerWithin)
	defer cancel()
	err = r.call(ctx, "Admit", Request{}, &access)
	return access, err
}

// CutOff ends the controller's requests and takes no more. To the cluster, that is its death.
func (r *Remote) CutOff() { _ = r.tell("CutOff", Request{}) }

// Ping says why the proxy no longer serves, or returns nil.
func (r *Remote) Ping() error { return r.tell("Ping", Request{}) }

// DisturbWrites implements Control.
func (r *Remote) DisturbWrites(order Order, rule WriteRule) {
	r.arm("DisturbWrites", order, Request{Write: rule})
}

// DisturbWatches implements Control.
func (r *Remote) DisturbWatches(order Order, fault scenario.WatchFault) {
	r.arm("DisturbWatches", order, Request{Watch: fault})
}

// Deliver implements Control.
func (r *Remote) Deliver(name, version string) {
	_ = r.tell("Deliver", Request{Name: name, Version: version})
}

// Lift implements Control.
func (r *Remote) Lift(ctx context.Context, name string) error {
	return r.call(ctx, "Lift", Request{Name: name}, nil)
}

// SenderKilled implements Control.
func (r *Remote) SenderKilled() { _ = r.tell("SenderKilled", Request{}) }

// NextReader implements Control.
func (r *Remote) NextReader() <-chan struct{} {
	reading := make(chan struct{})
	if r.tell("ExpectReader", Request{}) == nil {
		go func() {
			if r.call(r.life, "AwaitReader", Request{}, nil) == nil {
				close(reading)
			}
		}()
	}
	return reading
}
