package proxy_test

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/onsi/gomega"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/internal/proxy"
	"github.com/wfconform/wfconform/harness/scenario"
)

// remoteRig is a rig whose proxy is served as in a pod. Its API server demands the proxy's own token.
type remoteRig struct {
	*rig
	remote *proxy.Remote
	access proxy.Access
	// sever breaks the connection to the pod, and lost has what was told of that.
	sever, lost chan error
}

func newRemoteRig(t *testing.T) *remoteRig {
	t.Parallel()
	r := &remoteRig{rig: &rig{Gomega: gomega.NewWithT(t), events: make(chan int)}, sever: make(chan error, 1), lost: make(chan error, 2)}
	r.SetDefaultEventuallyTimeout(patience)
	r.SetDefaultConsistentlyDuration(moment)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		r.Expect(request.Header.Values("Authorization")).To(gomega.HaveExactElements("Bearer the-engines-rights"))
		r.ServeHTTP(w, request)
	}))
	t.Cleanup(server.Close)
	r.remote = proxy.Connect(func(_ context.Context, in io.Reader, out io.Writer) error {
		ended := make(chan error, 1)
		go func() {
			ended <- proxy.Serve(&rest.Config{Host: server.URL, BearerToken: "the-engines-rights"}, net.IPv4(127, 0, 0, 1), in, out)
		}()
		select {
		case err := <-ended:
			return err
		case err := <-r.sever:
			return err
		}
	}, func(cause error) { r.lost <- cause })
	t.Cleanup(r.remote.Close)
	r.admit()
	return r
}

func (r *remoteRig) admit() {
	var err error
	r.access, err = r.remote.Admit()
	r.Expect(err).NotTo(gomega.HaveOccurred())
	r.pods = r.clientWith(r.access.Token).Pods("ns")
}

func (r *remoteRig) clientWith(token string) corev1client.CoreV1Interface {
	return corev1client.NewForConfigOrDie(&rest.Config{
		Host: "https://" + net.JoinHostPort(r.access.Host, r.access.Port), BearerToken: token, TLSClientConfig: rest.TLSClientConfig{CAData: r.access.CA}, QPS: -1,
	})
}

func onCreate(effect scenario.WriteEffect) proxy.WriteRule {
	return proxy.WriteRule{Matches: proxy.WritesOf(scenario.WriteFault{Verb: scenario.Create, Of: scenario.Pods, Node: "a"}, workflow), Do: effect}
}

func TestAProxyInAPodServesOnlyThePresentController(t *testing.T) {
	r := newRemoteRig(t)
	earlier := r.access.Token
	r.admit()
	for _, token := range []string{"", "guess", earlier} {
		_, err := r.clientWith(token).Pods("ns").Create(t.Context(), podOf(workflow, "a"), metav1.CreateOptions{})
		r.Expect(err).To(gomega.MatchError(apierrors.IsUnauthorized, "unauthorized"))
	}
	r.Expect(r.requests()).To(gomega.BeEmpty())
	r.Expect(r.create(t.Context(), workflow, "a")).To(gomega.Succeed())
}

func TestAProxyInAPodHoldsAWriteUntilTheLift(t *testing.T) {
	r := newRemoteRig(t)
	r.remote.DisturbWrites(r.order("f"), onCreate(scenario.HoldWrite))
	answered := r.createInBackground(t.Context())
	r.Expect(r.create(t.Context(), workflow, "b")).To(gomega.Succeed())
	r.Expect(r.requests()).To(gomega.HaveLen(1))
	r.Expect(r.remote.Lift(t.Context(), "f")).To(gomega.Succeed())
	r.Expect(r.requests()).To(gomega.HaveLen(2))
	r.Eventually(answered).Should(gomega.Receive(gomega.Succeed()))
}

func TestTheEngineLearnsOfAFaultOnlyAfterTheHarness(t *testing.T) {
	r := newRemoteRig(t)
	order, recorded := r.order("f"), make(chan struct{})
	report := order.Report
	order.Report = func(news history.Fault) {
		report(news)
		<-recorded
	}
	r.remote.DisturbWrites(order, onCreate(scenario.ServerError))
	answered := r.createInBackground(t.Context())
	r.Consistently(answered).ShouldNot(gomega.Receive())
	close(recorded)
	r.Eventually(answered).Should(gomega.Receive(gomega.MatchError(apierrors.IsInternalError, "internal error")))
}

func TestAnOrderReturnsAfterItsOwnNews(t *testing.T) {
	r := newRemoteRig(t)
	watcher, err := r.pods.Watch(t.Context(), metav1.ListOptions{})
	r.Expect(err).NotTo(gomega.HaveOccurred())
	defer watcher.Stop()
	r.remote.DisturbWatches(r.order("f"), scenario.WatchFault{Do: scenario.Cut, Of: scenario.Pods})
	r.Expect(r.reports()).To(gomega.HaveExactElements("f fired", "f lifted"))
}

func TestAControllerThatIsCutOffWritesNoMore(t *testing.T) {
	r := newRemoteRig(t)
	r.remote.DisturbWrites(r.order("f"), onCreate(scenario.HoldWrite))
	answered := r.createInBackground(t.Context())
	r.remote.SenderKilled()
	r.remote.CutOff()
	r.Expect(r.remote.Lift(t.Context(), "f")).To(gomega.Succeed())
	r.Eventually(answered).Should(gomega.Receive(gomega.HaveOccurred()))
	r.Expect(r.create(t.Context(), workflow, "b")).NotTo(gomega.Succeed())
	r.Expect(r.requests()).To(gomega.BeEmpty())
}

func TestAControllerIsUpOnceItAsksForWorkflows(t *testing.T) {
	r := newRemoteRig(t)
	ask := func(resource string) {
		r.clientWith(r.access.Token).RESTClient().Get().AbsPath("/apis/argoproj.io/v1alpha1", resource).Do(t.Context())
	}
	ask(scenario.Workflows)
	up := r.remote.NextReader()
	ask("cronworkflows")
	r.Consistently(up).ShouldNot(gomega.BeClosed())
	ask(scenario.Workflows)
	r.Eventually(up).Should(gomega.BeClosed())
}

func TestALostProxyIsToldOf(t *testing.T) {
	r := newRemoteRig(t)
	cause := errors.New("the pod is gone")
	r.sever <- cause
	r.Eventually(r.lost).Should(gomega.Receive(gomega.MatchError(cause)))
	r.Expect(r.remote.Ping()).To(gomega.MatchError(cause))
	r.Expect(r.remote.Lift(t.Context(), "f")).To(gomega.MatchError(cause))
}

func TestClosingEndsTheProxyAndIsNoLoss(t *testing.T) {
	r := newRemoteRig(t)
	r.remote.Close()
	r.Eventually(func() error { return r.create(t.Context(), workflow, "a") }).ShouldNot(gomega.Succeed())
	r.Consistently(r.lost).ShouldNot(gomega.Receive())
}
