package crons

import (
	"context"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/cache"
)

// lines is a log that can be waited for.
type lines chan string

func (l lines) Write(line []byte) (int, error) {
	l <- string(line)
	return len(line), nil
}

func TestMissingCRDOrRightIsOnlyAWarning(t *testing.T) {
	for _, code := range []int{http.StatusNotFound, http.StatusForbidden} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(code) }))
		t.Cleanup(server.Close)
		log, ended := make(lines, 10), make(chan struct{})
		runner := New(metadata.NewForConfigOrDie(&rest.Config{Host: server.URL}), Options{
			Workflows: cache.NewSharedIndexInformer(&cache.ListWatch{}, &metav1.PartialObjectMetadata{}, 0, nil), Log: slog.New(slog.NewTextHandler(log, nil)),
		})
		ctx, cancel := context.WithCancel(t.Context())
		go func() {
			defer close(ended)
			runner.Run(ctx)
		}()
		select {
		case line := <-log:
			if !strings.Contains(line, `level=WARN msg="CronWorkflows are not run until`) {
				t.Errorf("after %d it logged %s", code, line)
			}
		case <-time.After(30 * time.Second):
			t.Errorf("after %d it logged nothing", code)
		}
		cancel()
		<-ended
	}
}
