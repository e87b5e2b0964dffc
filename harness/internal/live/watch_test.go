package live

import (
	"context"
	"errors"
	"io"
	"net/http"
	"testing"
	"testing/synctest"
	"time"

	"github.com/onsi/gomega"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
)

// cutServer ends the first watch after a second, and accepts no other until it is back.
type cutServer struct {
	cut, back time.Time
	// hangs makes it keep a request waiting, where it would refuse it.
	hangs bool
}

func (c cutServer) RoundTrip(request *http.Request) (*http.Response, error) {
	body, sender := io.Pipe()
	context.AfterFunc(request.Context(), func() { _ = sender.Close() })
	switch now := time.Now(); {
	case now.Before(c.cut):
		time.AfterFunc(time.Until(c.cut), func() { _ = sender.Close() })
	case now.Before(c.back) && !c.hangs:
		return nil, errors.New("refused")
	default:
		time.Sleep(time.Until(c.back))
	}
	return &http.Response{StatusCode: http.StatusOK, Header: http.Header{"Content-Type": {"application/json"}}, Body: body}, nil
}

func TestABrokenWatchIsLag(t *testing.T) {
	for _, hangs := range []bool{false, true} {
		synctest.Test(t, func(t *testing.T) {
			server := cutServer{time.Now().Add(time.Second), time.Now().Add(6 * time.Second), hangs}
			s, config := &stage{inbox: newInbox()}, &rest.Config{Host: "http://api.test", Transport: server, QPS: -1}
			n := &Namespace{connection: &connection{dynamic: dynamic.NewForConfigOrDie(config), clients: kubernetes.NewForConfigOrDie(config)}, stages: map[string]*stage{"s": s}}
			ctx, cancel := context.WithTimeout(t.Context(), 10*time.Second)
			defer cancel()
			n.follow(ctx, pods, "1")
			var lag time.Duration
			for _, observation := range s.inbox.queue {
				lag += observation.Lag.Delay
			}
			gomega.NewWithT(t).Expect(lag).To(gomega.Equal(5 * time.Second))
		})
	}
}
