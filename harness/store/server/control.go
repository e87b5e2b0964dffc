package server

import (
	"context"
	"crypto/subtle"
	"encoding/json"
	"io"
	"net/http"
	"time"

	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/store"
)

const (
	controlPath = "/_control/"
	// keyHeader holds the secret key. An API server that passes a request on would take Authorization for itself.
	keyHeader = "X-Store-Key"
)

// message is a line of the stream that answers the opening of a play.
type message struct {
	store.News
	// Ready follows the news of the objects that are there from the start.
	Ready   bool   `json:"ready,omitempty"`
	Failure string `json:"failure,omitempty"`
}

// order puts a fault in force or, without one, lifts it.
type order struct {
	Token string               `json:"token"`
	Name  string               `json:"name"`
	Fault *scenario.StoreFault `json:"fault,omitempty"`
}

// play is an open session, and what it has yet to be told. The server's mutex guards it.
type play struct {
	session *store.Session
	unsent  []message
	signal  chan struct{}
}

func (p *play) send(m message) {
	p.unsent = append(p.unsent, m)
	select {
	case p.signal <- struct{}{}:
	default:
	}
}

func (s *Server) handleControl() {
	s.mux.Handle("POST "+controlPath+"play", control(s.keys, s.servePlay))
	s.mux.Handle("POST "+controlPath+"fault", control(s.keys, s.serveOrder))
}

func control[T any](keys Keys, serve func(context.Context, http.ResponseWriter, T)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var request T
		if subtle.ConstantTimeCompare([]byte(r.Header.Get(keyHeader)), []byte(keys.Secret)) != 1 {
			http.Error(w, "the key is wrong", http.StatusForbidden)
		} else if err := decodeWhole(r.Body, &request); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
		} else {
			serve(r.Context(), w, request)
		}
	}
}

// decodeWhole reads to the end, as only then does a request learn that its client has gone.
func decodeWhole(body io.Reader, into any) error {
	data, err := io.ReadAll(body)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, into)
}

func (s *Server) serveOrder(_ context.Context, w http.ResponseWriter, o order) {
	isOpen := s.withSession(o.Token, func(session *store.Session) {
		if o.Fault == nil {
			session.Lift(o.Name)
		} else {
			session.Disturb(o.Name, *o.Fault)
		}
	})
	if !isOpen {
		http.Error(w, "that play is not open", http.StatusNotFound)
	}
}

// servePlay keeps a play open for as long as its client listens.
func (s *Server) servePlay(ctx context.Context, w http.ResponseWriter, plan store.Plan) {
	p := &play{signal: make(chan struct{}, 1)}
	p.session = store.NewSession(plan, func(news store.News) { p.send(message{News: news}) })
	s.locked(func() { s.plays[plan.Token] = p })
	defer s.closePlay(ctx, plan.Token, p)
	err := plan.Seed(func(key string, data []byte) error {
		err := s.shelf.put(ctx, key, data)
		s.record(ctx, []string{key})
		return err
	})
	last := message{Ready: true}
	if err != nil {
		last = message{Failure: err.Error()}
	}
	s.locked(func() { p.send(last) })
	for stream := json.NewEncoder(w); ; {
		var unsent []message
		select {
		case <-ctx.Done():
			return
		case <-p.signal:
			s.locked(func() { unsent, p.unsent = p.unsent, nil })
		}
		// A failed write ends ctx.
		for _, m := range unsent {
			_ = stream.Encode(m)
		}
		_ = http.NewResponseController(w).Flush()
	}
}

func (s *Server) closePlay(ctx context.Context, token string, p *play) {
	var left []string
	s.locked(func() {
		delete(s.plays, token)
		left = p.session.Close()
	})
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Minute)
	defer cancel()
	for _, key := range left {
		_ = s.shelf.remove(ctx, key) // There is nobody left to tell.
	}
}

func (s *Server) locked(do func()) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	do()
}
