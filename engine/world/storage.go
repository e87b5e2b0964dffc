package world

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"

	corev1 "k8s.io/api/core/v1"

	"github.com/wfconform/wfconform/engine/internal/artifact"
	"github.com/wfconform/wfconform/engine/world/internal/proc"
)

// errOutside says that the world cannot tell what is at an address. Whoever meets it must make an assumption.
var errOutside = errors.New("the simulation does not hold that address")

// webEndpoint keeps, among the buckets, what was put to a web server that the world lacks.
const webEndpoint = "http"

// storage is the [artifact.Store] of one process, which each request blocks.
type storage struct {
	w       *World
	process *proc.Process
}

func (c *container) store(process *proc.Process) artifact.Store { return storage{c.pod.w, process} }

func (s storage) Open(_ context.Context, at artifact.Location) (io.ReadCloser, error) {
	reply := s.ask(S3Get, at, nil)
	switch {
	case reply.Missing:
		reply.Err = artifact.ErrNotFound
	case reply.Unknown && at.S3 != nil: // it may be a folder that the world knows
		reply.Err = errors.Join(errOutside, artifact.ErrNotFound)
	case reply.Unknown:
		reply.Err = errOutside
	}
	return io.NopCloser(bytes.NewReader(reply.Data)), reply.Err
}

func (s storage) Put(_ context.Context, at artifact.Location, content io.ReaderAt, size int64) error {
	data, err := io.ReadAll(io.NewSectionReader(content, 0, size))
	if err != nil {
		return err
	}
	return s.ask(S3Put, at, data).Err
}

func (s storage) List(_ context.Context, prefix artifact.Location) ([]string, error) {
	reply := s.ask(S3List, prefix, nil)
	if reply.Unknown {
		return nil, errOutside
	}
	return reply.Keys, reply.Err
}

func (s storage) Remove(_ context.Context, at artifact.Location) error {
	return s.ask(S3Delete, at, nil).Err
}

func (s storage) ask(verb S3Verb, at artifact.Location, data []byte) (reply S3Reply) {
	for _, key := range at.Secrets() {
		if _, err := s.secret(key); err != nil {
			return S3Reply{Err: err}
		}
	}
	if at.HTTP != nil {
		return s.askWeb(verb, at.HTTP, data)
	}
	s.process.Await(func(done func()) func() {
		return s.w.s3(S3Request{Verb: verb, Endpoint: at.S3.Endpoint, Bucket: at.S3.Bucket, Key: at.S3.Key, Data: data}, func(r S3Reply) { reply = r; done() })
	})
	if unknown, saved := s.w.savedAround(at); reply.Unknown && saved && !unknown { // a part that a known folder lacks
		return S3Reply{Missing: true}
	}
	if artifact.IsPassing(reply.Status) {
		reply.Err = artifact.PassingError{Err: reply.Err}
	}
	return reply
}

func (s storage) askWeb(verb S3Verb, at *artifact.HTTP, data []byte) S3Reply {
	request := HTTPRequest{Method: http.MethodGet, URL: at.URL, Body: data}
	if verb == S3Put {
		request.Method = http.MethodPut
	}
	var err error
	if request.Header, err = at.Header(s.secret); err != nil {
		return S3Reply{Err: err}
	}
	var reply HTTPReply
	s.process.Await(func(done func()) func() { return s.w.http(request, func(r HTTPReply) { reply = r; done() }) })
	if reply.Unknown {
		return s.w.buckets.serve(S3Request{Verb: verb, Endpoint: webEndpoint, Key: at.URL, Data: data})
	}
	return S3Reply{Data: reply.Body, Err: artifact.CheckStatus(request.Method, reply.Status)}
}

// secret lets a lenient world do without the keys of a store, which it does not check.
func (s storage) secret(key artifact.SecretKey) (string, error) {
	if secret := stored[corev1.Secret](s.w, "Secret", key.Name); secret != nil {
		if value, ok := secret.StringData[key.Key]; ok {
			return value, nil
		} else if value, ok := secret.Data[key.Key]; ok {
			return string(value), nil
		}
	} else if s.w.options.Lenient {
		return "", nil
	}
	return "", key.Missing()
}
