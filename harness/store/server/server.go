// Package server is the harness's S3 server and HTTP endpoint, on one port, and the client through which a play controls them.
// It runs inside the harness for the embedded cluster, and in a pod elsewhere.
package server

import (
	"context"
	"errors"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/store"
)

// Bucket is the one bucket of the built-in S3 server.
const Bucket = "wfconform"

// Keys are what a request must be signed with.
type Keys struct{ Access, Secret string }

// Options configure a Server.
type Options struct {
	Keys Keys
	// Upstream is a real S3 server that holds the objects, as http://HOST:PORT/BUCKET. Default: files in the temporary folder.
	Upstream string
}

// shelf is what holds the objects. It serves S3, and lets the server see into it.
type shelf interface {
	http.Handler
	put(ctx context.Context, key string, data []byte) error
	// look describes an object, or returns nil if there is none.
	look(ctx context.Context, key string) (*history.Stored, error)
	remove(ctx context.Context, key string) error
}

// Server serves S3, the HTTP endpoint and the control API.
type Server struct {
	keys   Keys
	bucket string
	shelf  shelf
	// mux does not take S3's paths, which it would clean.
	mux *http.ServeMux

	mutex sync.Mutex
	plays map[string]*play
}

// New makes a server. With an upstream, it checks that the bucket is there.
func New(ctx context.Context, options Options) (*Server, error) {
	if options.Keys.Access == "" || options.Keys.Secret == "" {
		return nil, errors.New("the store needs an access key and a secret key")
	}
	s := &Server{keys: options.Keys, bucket: Bucket, mux: http.NewServeMux(), plays: map[string]*play{}}
	s.handleControl()
	if options.Upstream == "" {
		s.shelf = newDisk(s.spoil)
		return s, nil
	}
	remote, err := newUpstream(ctx, options, s.spoil)
	if err != nil {
		return nil, err
	}
	s.shelf, s.bucket = remote, remote.bucket
	return s, nil
}

// Bucket is the name of the server's bucket.
func (s *Server) Bucket() string { return s.bucket }

// Serve serves until ctx ends.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	served := &http.Server{Handler: s, ReadHeaderTimeout: time.Minute}
	defer context.AfterFunc(ctx, func() { _ = served.Close() })()
	if err := served.Serve(listener); ctx.Err() == nil {
		return err
	}
	return nil
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	switch {
	case strings.HasPrefix(r.URL.Path, controlPath):
		s.mux.ServeHTTP(w, r)
	case strings.HasPrefix(r.URL.Path, store.HTTPPath):
		s.serveEndpoint(w, r)
	default:
		s.serveS3(w, r)
	}
}

// withSession calls do if a word of the name is the token of an open play.
func (s *Server) withSession(name string, do func(*store.Session)) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for word := range strings.FieldsFuncSeq(name, func(char rune) bool { return !unicode.IsLetter(char) && !unicode.IsDigit(char) }) {
		if p := s.plays[word]; p != nil {
			do(p.session)
			return true
		}
	}
	return false
}

// admit waits while a fault holds the request. It returns the status of a refusal, or 0. A request of no play's is let through.
func (s *Server) admit(ctx context.Context, name string, request history.Request) (int, error) {
	verdict := make(chan int, 1)
	if !s.withSession(name, func(session *store.Session) { session.Admit(request, func(refusal int) { verdict <- refusal }) }) {
		return 0, nil
	}
	select {
	case refusal := <-verdict:
		return refusal, nil
	case <-ctx.Done():
		return 0, ctx.Err()
	}
}

// spoil tells every play that the store itself has failed, so that no engine is blamed.
func (s *Server) spoil(cause error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, p := range s.plays {
		p.send(message{Failure: cause.Error()})
	}
}
