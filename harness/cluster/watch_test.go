package cluster_test

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	"github.com/onsi/gomega"
	"k8s.io/client-go/rest"

	"github.com/wfconform/wfconform/harness/cluster"
)

type served struct {
	cluster.Cluster
	server *httptest.Server
	lost   chan error
}

func (s served) RESTConfig() *rest.Config { return &rest.Config{Host: s.server.URL} }

func (s served) Lost() <-chan error { return s.lost }

func serve(t *testing.T, handler http.HandlerFunc) served {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return served{server: server, lost: make(chan error, 1)}
}

func TestAnOutageIsALoss(t *testing.T) {
	for says, handler := range map[string]http.HandlerFunc{
		"etcd is down": func(w http.ResponseWriter, _ *http.Request) {
			http.Error(w, "etcd is down", http.StatusInternalServerError)
		},
		"credentials":       func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusUnauthorized) },
		"deadline exceeded": func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() },
		"refused":           nil,
	} {
		t.Run(says, func(t *testing.T) {
			t.Parallel()
			c := serve(t, handler)
			if handler == nil {
				c.server.Close()
			}
			gomega.NewWithT(t).Expect(cluster.AwaitLoss(t.Context(), c, "team", 2*time.Second)).
				To(gomega.MatchError(gomega.MatchRegexp("served no request for 2s: .*" + says)))
		})
	}
}

func TestOutagesDoNotAddUp(t *testing.T) {
	t.Parallel()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	var requests atomic.Int32
	c := serve(t, func(w http.ResponseWriter, r *http.Request) {
		switch count := requests.Add(1); {
		case count > 15:
			stop()
		case count%3 == 0:
			http.NotFound(w, r)
		default:
			w.WriteHeader(http.StatusServiceUnavailable)
		}
	})
	gomega.NewWithT(t).Expect(cluster.AwaitLoss(ctx, c, "team", 2*time.Second)).To(gomega.Succeed())
}

func TestADeathIsALossAtOnce(t *testing.T) {
	c, death := serve(t, http.NotFound), errors.New("killed")
	c.lost <- death
	gomega.NewWithT(t).Expect(cluster.AwaitLoss(t.Context(), c, "team", time.Hour)).To(gomega.MatchError(death))
}
