package server

import (
	"bytes"
	"cmp"
	"context"
	"encoding/xml"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/johannesboyne/gofakes3"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/store"
)

// operation is what a request to S3 means to a play. An upload in parts is asked for by its first request, and done by its last.
type operation struct {
	// verb is empty for a request that no history shows.
	verb history.StoreVerb
	keys []string
	// changes reports that the objects may differ afterwards.
	changes bool
}

func operationOf(r *http.Request, key string) operation {
	query, keys := r.URL.Query(), []string{key}
	switch {
	case query.Has("uploadId"):
		return operation{keys: keys, changes: r.Method == http.MethodPost}
	case key == "" && r.Method == http.MethodPost && query.Has("delete"):
		return operation{history.StoreDelete, keysToDelete(r), true}
	case key == "" && r.Method == http.MethodGet && query.Has("prefix"):
		return operation{history.StoreList, []string{query.Get("prefix")}, false}
	case key == "":
		return operation{}
	case r.Method == http.MethodPut, r.Method == http.MethodPost:
		return operation{history.StorePut, keys, r.Method == http.MethodPut}
	case r.Method == http.MethodDelete:
		return operation{history.StoreDelete, keys, true}
	}
	return operation{history.StoreGet, keys, false}
}

// keysToDelete leaves the body to be read again. What is wrong with it is for the shelf to say.
func keysToDelete(r *http.Request) (keys []string) {
	const mostBytes = 2 << 20
	body, _ := io.ReadAll(io.LimitReader(r.Body, mostBytes))
	r.Body = io.NopCloser(bytes.NewReader(body))
	var request gofakes3.DeleteRequest
	_ = xml.Unmarshal(body, &request)
	for _, object := range request.Objects {
		keys = append(keys, object.Key)
	}
	return keys
}

func (s *Server) serveS3(w http.ResponseWriter, r *http.Request) {
	if code := s.keys.check(r); code != "" {
		refuse(w, r, http.StatusForbidden, code, "The request is not signed with the store's keys.")
		return
	}
	bucket, key, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
	if bucket != s.bucket {
		refuse(w, r, http.StatusNotFound, "NoSuchBucket", "The specified bucket does not exist.")
		return
	}
	asked := operationOf(r, key)
	for _, key := range asked.keys {
		if asked.verb == "" {
			break
		}
		if refusal, err := s.admit(r.Context(), key, history.Request{Verb: asked.verb, Key: key}); err != nil {
			return
		} else if refusal != 0 {
			refuse(w, r, refusal, cmp.Or(errorCodes[refusal], "InvalidRequest"), "The scenario ordered this request to fail.")
			return
		}
	}
	if asked.changes {
		w = &recording{ResponseWriter: w, record: func() { s.record(context.WithoutCancel(r.Context()), asked.keys) }}
		defer w.WriteHeader(http.StatusOK)
	}
	s.shelf.ServeHTTP(w, r)
}

var errorCodes = map[int]string{
	http.StatusForbidden: "AccessDenied", http.StatusNotFound: "NoSuchKey", http.StatusTooManyRequests: "SlowDown",
	http.StatusInternalServerError: "InternalError", http.StatusServiceUnavailable: "ServiceUnavailable",
}

func refuse(w http.ResponseWriter, r *http.Request, status int, code, text string) {
	// A client that is cut off while it sends sees a broken connection, and not this answer.
	_, _ = io.Copy(io.Discard, r.Body)
	w.Header().Set("Content-Type", "application/xml")
	w.WriteHeader(status)
	_ = xml.NewEncoder(w).Encode(gofakes3.ErrorResponse{Code: gofakes3.ErrorCode(code), Message: text})
}

// record tells the plays what the keys hold now.
func (s *Server) record(ctx context.Context, keys []string) {
	for _, key := range keys {
		object, err := s.shelf.look(ctx, key)
		if err != nil {
			s.spoil(fmt.Errorf("read %s: %w", key, err))
			return
		}
		s.withSession(key, func(session *store.Session) {
			if object == nil {
				session.Removed(key)
			} else {
				session.Wrote(key, *object)
			}
		})
	}
}

// recording records a change before the client hears of it, so that a history has the cause before its effects.
type recording struct {
	http.ResponseWriter
	record   func()
	answered bool
}

func (w *recording) WriteHeader(status int) {
	if w.answered {
		return
	}
	if w.answered = status >= http.StatusOK; w.answered && status < http.StatusMultipleChoices {
		w.record()
	}
	w.ResponseWriter.WriteHeader(status)
}

func (w *recording) Write(data []byte) (int, error) {
	w.WriteHeader(http.StatusOK)
	return w.ResponseWriter.Write(data)
}
