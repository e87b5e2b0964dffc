package live

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/onsi/gomega"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
)

func connectTo(t *testing.T, handler http.HandlerFunc) *connection {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	config := &rest.Config{Host: server.URL}
	return &connection{config: config, clients: kubernetes.NewForConfigOrDie(config)}
}

func TestClockLeadIsCloseAndNeverTooSmall(t *testing.T) {
	for _, lead := range []time.Duration{0, 90*time.Second + 300*time.Millisecond, -time.Hour - 300*time.Millisecond} {
		t.Run(lead.String(), func(t *testing.T) {
			t.Parallel()
			g := gomega.NewWithT(t)
			c := connectTo(t, func(w http.ResponseWriter, _ *http.Request) {
				w.Header().Set("Date", time.Now().Add(lead).UTC().Format(http.TimeFormat))
			})
			// A busy machine may make one reading coarse, but never too small.
			g.Eventually(func() time.Duration {
				measured, err := c.measureClock(t.Context())
				g.Expect(measured, err).To(gomega.BeNumerically(">=", lead))
				return measured - lead
			}, time.Minute).Should(gomega.BeNumerically("<", 150*time.Millisecond))
		})
	}
}

func TestAServerWithoutADateIsAnError(t *testing.T) {
	c := connectTo(t, func(w http.ResponseWriter, _ *http.Request) { w.Header()["Date"] = nil })
	gomega.NewWithT(t).Expect(c.measureClock(t.Context())).Error().To(gomega.HaveOccurred())
}
