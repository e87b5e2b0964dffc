package cleanup

import (
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/kubernetes/fake"
	clienttesting "k8s.io/client-go/testing"
)

func TestARunThatWasSilentIsToldSoAndBeatsAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g, run, clients := gomega.NewWithT(t), New("team"), fake.NewClientset()
		var isDown, lapsed atomic.Bool
		clients.PrependReactor("patch", "*", func(clienttesting.Action) (bool, runtime.Object, error) {
			return isDown.Load(), nil, errors.New("down")
		})
		maps := clients.CoreV1().ConfigMaps("team")
		stop, err := run.beatIn(t.Context(), maps, func(error) { lapsed.Store(true) })
		g.Expect(err).NotTo(gomega.HaveOccurred())
		time.Sleep(3 * silence)
		g.Expect(lapsed.Load()).To(gomega.BeFalse())

		isDown.Store(true)
		g.Expect(maps.Delete(t.Context(), heartbeatName(run.ID), metav1.DeleteOptions{})).To(gomega.Succeed())
		time.Sleep(silence + beatEvery)
		g.Expect(lapsed.Load()).To(gomega.BeTrue())
		isDown.Store(false)
		time.Sleep(2 * beatEvery)
		g.Expect(maps.List(t.Context(), metav1.ListOptions{})).To(gomega.HaveField("Items", gomega.HaveLen(1)))
		g.Expect(stop()).To(gomega.Succeed())
		g.Expect(maps.List(t.Context(), metav1.ListOptions{})).To(gomega.HaveField("Items", gomega.BeEmpty()))
	})
}
