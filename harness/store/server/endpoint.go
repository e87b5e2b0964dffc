package server

import (
	"context"
	"io"
	"maps"
	"net/http"
	"strings"
	"time"

	"github.com/wfconform/wfconform/harness/store"
)

// serveEndpoint gives a play's scripted answers.
func (s *Server) serveEndpoint(w http.ResponseWriter, r *http.Request) {
	folder, _, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, store.HTTPPath), "/")
	path := strings.TrimPrefix(r.URL.Path, store.HTTPPath+folder)
	body, err := io.ReadAll(io.LimitReader(r.Body, store.MostDescribed))
	if err != nil {
		return
	}
	// Only a request that has been read to its end learns that its client has gone.
	_, _ = io.Copy(io.Discard, r.Body)
	refusal, err := s.admit(r.Context(), folder, store.HTTPRequest(r.Method, path, r.URL.Query(), r.Header, body))
	if err != nil {
		return
	}
	reply := store.Reply{Status: http.StatusNotFound}
	s.withSession(folder, func(session *store.Session) { reply = session.Answer(path, refusal) })
	sleep(r.Context(), reply.Delay)
	maps.Copy(w.Header(), reply.Header)
	w.WriteHeader(reply.Status)
	// The client may have gone.
	if reply.Pause > 0 {
		_ = http.NewResponseController(w).Flush()
		sleep(r.Context(), reply.Pause)
	}
	_, _ = w.Write(reply.Body)
}

func sleep(ctx context.Context, length time.Duration) {
	select {
	case <-time.After(length):
	case <-ctx.Done():
	}
}
