// Package proxy is a proxy between an engine and the API server, which on order
// does to writes and watches what a real cluster may do. It passes all else on unchanged.
package proxy

import (
	"context"
	"crypto/tls"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apiserver/pkg/endpoints/request"
	"k8s.io/client-go/rest"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/internal/pki"
	"github.com/wfconform/wfconform/harness/scenario"
)

// Proxy serves one controller.
type Proxy struct {
	// URL is on loopback. Only a client with the Kubeconfig gets in.
	URL string

	credentials *pki.Credentials
	// shut ends every request, and takes no more.
	shut     func()
	upstream *upstream
	relay    *httputil.ReverseProxy

	mutex sync.Mutex
	// changed is closed and replaced whenever what a watch may deliver changes.
	changed chan struct{}
	// reading is closed once a client has asked for the Workflows.
	reading     chan struct{}
	writeFaults []*writeFault
	watchFaults []*watchFault
	streams     []*stream
}

// Order is a fault's name, and where its news goes.
type Order struct {
	Name string
	// Token is in the names of all the play's objects.
	Token string
	// Report must not wait for the proxy.
	Report func(history.Fault)
}

func (o Order) report(change history.FaultChange, text string) {
	o.Report(history.Fault{Name: o.Name, Change: change, Text: text})
}

// Control orders faults of a proxy, whether that is in this process or in a pod.
type Control interface {
	DisturbWrites(Order, WriteRule)
	DisturbWatches(Order, scenario.WatchFault)
	Deliver(name, version string)
	Lift(ctx context.Context, name string) error
	SenderKilled()
	NextReader() <-chan struct{}
	Close()
}

// Killed controllers and cut connections are routine here.
var quiet = log.New(io.Discard, "", 0)

// Start starts a proxy on loopback that acts with the rights of config.
func Start(config *rest.Config) (*Proxy, error) {
	p, secure, err := prepare(config)
	if err != nil {
		return nil, err
	}
	listener, err := tls.Listen("tcp", "127.0.0.1:0", secure)
	if err != nil {
		return nil, fmt.Errorf("open the fault proxy: %w", err)
	}
	p.URL = (&url.URL{Scheme: "https", Host: listener.Addr().String()}).String()
	p.open(listener, p.serve)
	return p, nil
}

// prepare makes a proxy that does not listen yet. Its TLS offers HTTP/1.1 alone, in which one request can lose its connection without the others.
func prepare(config *rest.Config, addresses ...net.IP) (p *Proxy, secure *tls.Config, err error) {
	p = &Proxy{changed: make(chan struct{}), reading: make(chan struct{}), shut: func() {}}
	if p.upstream, err = newUpstream(config); err != nil {
		return nil, nil, fmt.Errorf("connect the fault proxy: %w", err)
	}
	p.relay = &httputil.ReverseProxy{
		Rewrite: func(r *httputil.ProxyRequest) { r.SetURL(p.upstream.url) }, Transport: p.upstream, ErrorLog: quiet,
		ErrorHandler: func(http.ResponseWriter, *http.Request, error) { dropConnection() },
	}
	if p.credentials, err = pki.New(addresses...); err != nil {
		return nil, nil, err
	}
	secure, err = p.credentials.ServerTLS(p.credentials.APIServer)
	return p, secure, err
}

// open serves until shut is called.
func (p *Proxy) open(listener net.Listener, serve http.HandlerFunc) {
	ctx, cancel := context.WithCancel(context.Background())
	server := &http.Server{Handler: serve, ReadHeaderTimeout: time.Minute, ErrorLog: quiet, BaseContext: func(net.Listener) context.Context { return ctx }}
	p.shut = func() {
		_, _ = server.Close(), listener.Close()
		cancel()
	}
	go func() { _ = server.Serve(listener) }()
}

// Kubeconfig reaches the API server through the proxy.
func (p *Proxy) Kubeconfig() clientcmdapi.Config { return p.credentials.Kubeconfig("wfconform", p.URL) }

// Close ends every request, and drops the writes that are held.
func (p *Proxy) Close() {
	p.shut()
	p.upstream.close()
}

// NextReader returns a channel that is closed when a client next lists or watches the Workflows, as a controller does once it is up.
func (p *Proxy) NextReader() <-chan struct{} {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.reading
}

var requests = request.RequestInfoFactory{APIPrefixes: sets.NewString("api", "apis"), GrouplessAPIPrefixes: sets.NewString("api")}

func (p *Proxy) serve(w http.ResponseWriter, r *http.Request) {
	info, err := requests.NewRequestInfo(r)
	if err != nil || !info.IsResourceRequest || r.Header.Get("Upgrade") != "" {
		p.relay.ServeHTTP(w, r)
		return
	}
	if info.Resource == scenario.Workflows && (info.Verb == "list" || info.Verb == "watch") {
		p.change(func() {
			close(p.reading)
			p.reading = make(chan struct{})
		})
	}
	if verb, isWrite := writeVerbs[info.Verb]; isWrite && !r.URL.Query().Has("dryRun") {
		p.serveWrite(w, r, verb, info)
	} else if info.Verb == "watch" {
		p.serveWatch(w, r, info.Resource)
	} else {
		p.relay.ServeHTTP(w, r)
	}
}

// change makes a change under the lock, and has the watches look again.
func (p *Proxy) change(do func()) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	do()
	close(p.changed)
	p.changed = make(chan struct{})
}

// Lift ends a fault. It returns once the API server has answered the writes that it kept back.
func (p *Proxy) Lift(ctx context.Context, name string) error {
	var ended *writeFault
	p.change(func() {
		p.watchFaults = slices.DeleteFunc(p.watchFaults, func(f *watchFault) bool { return f.Name == name })
		if i := slices.IndexFunc(p.writeFaults, func(f *writeFault) bool { return f.Name == name }); i >= 0 {
			ended = p.writeFaults[i]
			p.writeFaults = slices.Delete(p.writeFaults, i, i+1)
		}
	})
	if ended == nil {
		return nil
	}
	return p.release(ctx, ended)
}

// dropConnection ends a request with no answer.
func dropConnection() { panic(http.ErrAbortHandler) }
