package proxy

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"crypto/tls"
	"io"
	"net"
	"net/http"
	"net/rpc"
	"sync"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/rest"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/scenario"
)

// Access is how one life of a controller reaches a proxy in a pod, in the terms of a pod's own way to the API server.
type Access struct {
	Host, Port string
	CA         []byte
	Token      string
}

// Request has the arguments of any order to a proxy in a pod.
type Request struct {
	Name, Token, Version string
	Write                WriteRule
	Watch                scenario.WatchFault
}

type none = struct{}

// Serve runs a proxy at ip that acts with the rights of config. It obeys the Remote at the other end of in and out, until in ends.
// No order comes over the network, and only the controller that holds the token of the last Admit is served.
func Serve(config *rest.Config, ip net.IP, in io.Reader, out io.Writer) error {
	p, secure, err := prepare(config, ip)
	if err != nil {
		return err
	}
	defer p.Close()
	secure.ClientAuth = tls.NoClientCert // A client in a pod has only a token to show.
	life, end := context.WithCancel(context.Background())
	defer end()
	server := rpc.NewServer()
	if err := server.RegisterName(serviceName, &service{proxy: p, secure: secure, ip: ip, life: life, news: make(chan news)}); err != nil {
		return err
	}
	server.ServeConn(channel{in, out, end})
	return nil
}

// channel calls end as soon as its input ends, since the server waits for the calls under way before it closes it.
type channel struct {
	in io.Reader
	io.Writer
	end func()
}

func (c channel) Read(into []byte) (int, error) {
	n, err := c.in.Read(into)
	if err != nil {
		c.end()
	}
	return n, err
}

func (c channel) Close() error {
	c.end()
	return nil
}

const serviceName = "Proxy"

// service has the methods that a Remote calls. Those of the same names there say what they do.
type service struct {
	proxy  *Proxy
	secure *tls.Config
	ip     net.IP
	life   context.Context
	news   chan news

	mutex sync.Mutex
	// reading is what the last ExpectReader waits for, and told is what the last News returned.
	reading <-chan struct{}
	told    news
}

type news struct {
	history.Fault
	heard chan struct{}
}

// order reports by waiting until the harness has the news. So a fault's firing is in the history before anything that follows from it.
func (s *service) order(r Request) Order {
	return Order{Name: r.Name, Token: r.Token, Report: func(fault history.Fault) {
		item := news{fault, make(chan struct{})}
		select {
		case s.news <- item:
			_ = s.await(item.heard)
		case <-s.life.Done():
		}
	}}
}

func (s *service) await(done <-chan struct{}) error {
	select {
	case <-done:
		return nil
	case <-s.life.Done():
		return s.life.Err()
	}
}

// News waits for the next news. Asking for it says that the last has been heard.
func (s *service) News(_ Request, next *history.Fault) error {
	s.mutex.Lock()
	if s.told.heard != nil {
		close(s.told.heard)
	}
	s.mutex.Unlock()
	select {
	case item := <-s.news:
		s.mutex.Lock()
		defer s.mutex.Unlock()
		s.told, *next = item, item.Fault
		return nil
	case <-s.life.Done():
		return s.life.Err()
	}
}

func (s *service) Admit(_ Request, access *Access) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.proxy.shut()
	listener, err := tls.Listen("tcp", net.JoinHostPort(s.ip.String(), "0"), s.secure)
	if err != nil {
		return err
	}
	token := rand.Text()
	s.proxy.open(listener, func(w http.ResponseWriter, r *http.Request) {
		if subtle.ConstantTimeCompare([]byte(r.Header.Get("Authorization")), []byte("Bearer "+token)) != 1 {
			answer(w, apierrors.NewUnauthorized("Unauthorized"))
			return
		}
		r.Header.Del("Authorization")
		s.proxy.serve(w, r)
	})
	access.CA, access.Token = s.proxy.credentials.CA, token
	access.Host, access.Port, err = net.SplitHostPort(listener.Addr().String())
	return err
}

func (s *service) CutOff(Request, *none) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.proxy.shut()
	return nil
}

func (s *service) ExpectReader(Request, *none) error {
	reading := s.proxy.NextReader()
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.reading = reading
	return nil
}

func (s *service) AwaitReader(Request, *none) error {
	s.mutex.Lock()
	reading := s.reading
	s.mutex.Unlock()
	return s.await(reading)
}

func (s *service) DisturbWrites(r Request, _ *none) error {
	s.proxy.DisturbWrites(s.order(r), r.Write)
	return nil
}

func (s *service) DisturbWatches(r Request, _ *none) error {
	s.proxy.DisturbWatches(s.order(r), r.Watch)
	return nil
}

func (s *service) Deliver(r Request, _ *none) error {
	s.proxy.Deliver(r.Name, r.Version)
	return nil
}

func (s *service) SenderKilled(Request, *none) error {
	s.proxy.SenderKilled()
	return nil
}

func (s *service) Lift(r Request, _ *none) error { return s.proxy.Lift(s.life, r.Name) }

func (*service) Ping(Request, *none) error { return nil }
