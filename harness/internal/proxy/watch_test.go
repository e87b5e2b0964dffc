package proxy_test

import (
	"math/rand/v2"
	"strconv"
	"testing"
	"time"

	"github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/wfconform/wfconform/harness/scenario"
)

// watch returns what a client sees: each change's version, "expired", and then a closed channel.
func (r *rig) watch(t *testing.T) <-chan string {
	watcher, err := r.pods.Watch(t.Context(), metav1.ListOptions{})
	r.Expect(err).NotTo(gomega.HaveOccurred())
	seen := make(chan string, 1000)
	go func() {
		defer close(seen)
		for event := range watcher.ResultChan() {
			if pod, isPod := event.Object.(*corev1.Pod); isPod {
				seen <- pod.ResourceVersion
			} else if event.Type == watch.Error && apierrors.IsResourceExpired(apierrors.FromObject(event.Object)) {
				seen <- "expired"
			}
		}
	}()
	return seen
}

func (r *rig) disturbWatch(name string, do scenario.WatchEffect, by time.Duration) {
	r.proxy.DisturbWatches(r.order(name), scenario.WatchFault{Do: do, Of: scenario.Pods, By: scenario.Duration(by)})
}

func TestAHoldLetsAControllerFinishItsFirstList(t *testing.T) {
	r := newRig(t)
	r.disturbWatch("f", scenario.HoldWatch, 0)
	watcher, err := r.pods.Watch(t.Context(), metav1.ListOptions{SendInitialEvents: new(true)})
	r.Expect(err).NotTo(gomega.HaveOccurred())
	r.Eventually(watcher.ResultChan()).Should(gomega.Receive(gomega.HaveField("Type", watch.Bookmark)))
	r.events <- 9
	r.Consistently(watcher.ResultChan()).ShouldNot(gomega.Receive())
}

func TestAHeldWatchCatchesUpAsFarAsItIsLet(t *testing.T) {
	r := newRig(t)
	seen := r.watch(t)
	r.disturbWatch("f", scenario.HoldWatch, 0)
	r.events <- 9
	r.events <- 10
	r.Eventually(r.reports).Should(gomega.Equal([]string{"f fired"}))
	r.Consistently(seen).ShouldNot(gomega.Receive())
	r.proxy.Deliver("f", "9")
	r.Eventually(seen).Should(gomega.Receive(gomega.Equal("9")))
	r.Consistently(seen).ShouldNot(gomega.Receive())
	r.Expect(r.proxy.Lift(t.Context(), "f")).To(gomega.Succeed())
	r.Eventually(seen).Should(gomega.Receive(gomega.Equal("10")))
}

func TestAFaultOnAnotherResourceLeavesAWatchAlone(t *testing.T) {
	r := newRig(t)
	seen := r.watch(t)
	r.proxy.DisturbWatches(r.order("f"), scenario.WatchFault{Do: scenario.HoldWatch, Of: scenario.Workflows})
	r.events <- 1
	r.Eventually(seen).Should(gomega.Receive())
	r.Expect(r.reports()).To(gomega.BeEmpty())
}

func TestADelayedEventIsNeverEarly(t *testing.T) {
	r := newRig(t)
	seen, start := r.watch(t), time.Now()
	r.disturbWatch("f", scenario.Delay, 3*moment)
	r.events <- 1
	r.Eventually(seen).Should(gomega.Receive())
	r.Expect(time.Since(start)).To(gomega.BeNumerically(">=", 3*moment))
}

func TestAWatchThatEndsDeliversNothingMore(t *testing.T) {
	for effect, want := range map[scenario.WatchEffect][]string{scenario.Cut: nil, scenario.Expire: {"expired"}} {
		t.Run(string(effect), func(t *testing.T) {
			r := newRig(t)
			seen := r.watch(t)
			r.disturbWatch("hold", scenario.HoldWatch, 0)
			r.events <- 1
			r.Eventually(r.reports).Should(gomega.HaveLen(1))
			r.disturbWatch("end", effect, 0)
			var got []string
			for version := range seen {
				got = append(got, version)
			}
			r.Expect(got).To(gomega.Equal(want))
			r.Expect(r.reports()).To(gomega.Equal([]string{"hold fired", "hold lifted", "end fired", "end lifted"}))
		})
	}
}

func TestNoMixOfFaultsReordersOrDropsAnEvent(t *testing.T) {
	const count = 300
	r, random := newRig(t), rand.New(rand.NewPCG(1, 2))
	seen := r.watch(t)
	for version := 1; version <= count; version++ {
		switch r.events <- version; random.IntN(8) {
		case 0:
			r.disturbWatch("f", scenario.HoldWatch, 0)
		case 1:
			r.disturbWatch("f", scenario.Delay, time.Duration(random.IntN(20))*time.Millisecond)
		case 2:
			r.proxy.Deliver("f", strconv.Itoa(1+random.IntN(version)))
		case 3:
			r.Expect(r.proxy.Lift(t.Context(), "f")).To(gomega.Succeed())
		}
	}
	r.Expect(r.proxy.Lift(t.Context(), "f")).To(gomega.Succeed())
	for version := 1; version <= count; version++ {
		r.Eventually(seen).Should(gomega.Receive(gomega.Equal(strconv.Itoa(version))))
	}
}
