package world

import (
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"
)

// remoteDelay is how long a server takes to answer, so that a reply never comes inside its request.
const remoteDelay = time.Millisecond

// Remote is the servers that a world's pods can reach. Each method reports whether the request was for one of them.
// If so it calls reply once, at any time, or never if it holds the request.
type Remote interface {
	S3(request S3Request, reply func(S3Reply)) bool
	HTTP(request HTTPRequest, reply func(HTTPReply)) bool
}

// S3Verb is what is asked of an object store.
type S3Verb string

// The verbs. S3List takes the key as a prefix.
const (
	S3Put    S3Verb = "put"
	S3Get    S3Verb = "get"
	S3List   S3Verb = "list"
	S3Delete S3Verb = "delete"
)

// S3Request is a request to an object store.
type S3Request struct {
	Verb                  S3Verb
	Endpoint, Bucket, Key string
	Data                  []byte
}

// S3Reply is an object store's answer.
type S3Reply struct {
	Data []byte
	// Keys are whole, and sorted.
	Keys []string
	// Missing says that there is no such key, and Unknown that the world cannot tell what that store holds.
	Missing, Unknown bool
	// Err is the store's refusal, and Status its code, if it has one.
	Err    error
	Status int
}

// HTTPRequest is a request to a web server.
type HTTPRequest struct {
	Method, URL string
	Header      http.Header
	Body        []byte
}

// HTTPReply is a web server's answer.
type HTTPReply struct {
	Status int
	Header http.Header
	Body   []byte
	// Unknown says that the world has no such server.
	Unknown bool
}

// s3 calls done from a later step, unless cancel is called first.
func (w *World) s3(request S3Request, done func(S3Reply)) (cancel func()) {
	reply, cancel := later(w, done)
	if w.options.Remote == nil || !w.options.Remote.S3(request, reply) {
		reply(w.buckets.serve(request))
	}
	return cancel
}

// http calls done from a later step, unless cancel is called first.
func (w *World) http(request HTTPRequest, done func(HTTPReply)) (cancel func()) {
	reply, cancel := later(w, done)
	if w.options.Remote == nil || !w.options.Remote.HTTP(request, reply) {
		reply(HTTPReply{Unknown: true})
	}
	return cancel
}

func later[T any](w *World, done func(T)) (reply func(T), cancel func()) {
	cancelled := false
	return func(answer T) {
		w.clock.After(remoteDelay, func() {
			if !cancelled {
				done(answer)
			}
		})
	}, func() { cancelled = true }
}

// buckets keep what pods put in a store that is not the Remote's, by endpoint and bucket, and then by key. A deleted key holds nil.
type buckets map[[2]string]map[string][]byte

func (b *buckets) serve(request S3Request) S3Reply {
	if *b == nil {
		*b = buckets{}
	}
	place := [2]string{request.Endpoint, request.Bucket}
	if (*b)[place] == nil {
		(*b)[place] = map[string][]byte{}
	}
	bucket := (*b)[place]
	switch request.Verb {
	case S3Put:
		bucket[request.Key] = append([]byte{}, request.Data...)
	case S3Delete:
		bucket[request.Key] = nil
	case S3Get:
		data, known := bucket[request.Key]
		return S3Reply{Data: data, Missing: known && data == nil, Unknown: !known}
	case S3List:
		keys := slices.DeleteFunc(slices.Sorted(maps.Keys(bucket)), func(key string) bool { return !strings.HasPrefix(key, request.Key) })
		unknown := len(keys) == 0
		return S3Reply{Keys: slices.DeleteFunc(keys, func(key string) bool { return bucket[key] == nil }), Unknown: unknown}
	}
	return S3Reply{}
}
