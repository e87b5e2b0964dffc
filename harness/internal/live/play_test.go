package live

import (
	"io"
	"net/http"
	"path"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/onsi/gomega"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"github.com/wfconform/wfconform/harness/history"
)

// deadKubelet is an API server whose requests for logs never return.
type deadKubelet struct{ requests []string }

func (d *deadKubelet) RoundTrip(request *http.Request) (*http.Response, error) {
	if err := request.Context().Err(); err != nil {
		return nil, err
	}
	name, isLog := strings.CutSuffix(request.URL.Path, "/log")
	if d.requests = append(d.requests, request.Method+" "+path.Base(name)); isLog {
		<-request.Context().Done()
		return nil, request.Context().Err()
	}
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader("{}"))}, nil
}

func TestSlowLogsLeaveTimeToCleanUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		type object = map[string]any
		g, server := gomega.NewWithT(t), &deadKubelet{}
		config := &rest.Config{Host: "http://api.test", Transport: server}
		s := &stage{shared: &Namespace{}, connection: &connection{namespace: "n", clients: kubernetes.NewForConfigOrDie(config), dynamic: dynamic.NewForConfigOrDie(config)}}
		pod := func(name string, gone bool) history.Event {
			status := object{"containerStatuses": []any{object{"name": "main", "state": object{"running": object{}}}}}
			return history.Event{Change: &history.Change{Kind: history.KindPod, UID: name, Deleted: gone, Patch: object{"metadata": object{"name": name}, "status": status}}}
		}
		h := &history.History{Events: []history.Event{
			{Change: &history.Change{Kind: history.KindWorkflow, UID: "w", Patch: object{"metadata": object{"name": "w"}}}}, pod("gone", true), pod("there", false),
		}}
		g.Expect(s.wrapUp(t.Context(), h, func(_ *history.History, logs func() map[string][]byte) { logs() })).To(gomega.Succeed())
		g.Expect(server.requests).To(gomega.HaveExactElements("GET there", "DELETE w"))
	})
}

func TestANewStageLearnsOfAnOutageThatHasJustEnded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g, n := gomega.NewWithT(t), &Namespace{stages: map[string]*stage{}}
		told := func() (delay time.Duration) {
			s := &stage{inbox: newInbox()}
			n.admit(s)
			for _, observation := range s.inbox.queue {
				delay += observation.Lag.Delay
			}
			return delay
		}
		for _, want := range []time.Duration{0, 0, 6 * time.Second, 8 * time.Second} {
			time.Sleep(2 * time.Second)
			n.reportLag(history.LagAPI, 2*time.Second)
			g.Expect(told()).To(gomega.Equal(want))
		}
		time.Sleep(time.Minute)
		g.Expect(told()).To(gomega.BeZero())
		n.reportLag(history.LagCPU, time.Minute)
		n.reportLag(history.LagAPI, time.Second)
		g.Expect(told()).To(gomega.BeZero())
	})
}
