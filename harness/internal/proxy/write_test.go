package proxy_test

import (
	"context"
	"crypto/tls"
	"net/http"
	"testing"

	"github.com/onsi/gomega"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	utilnet "k8s.io/apimachinery/pkg/util/net"
	corev1ac "k8s.io/client-go/applyconfigurations/core/v1"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/internal/proxy"
	"github.com/wfconform/wfconform/harness/scenario"
)

func (r *rig) create(ctx context.Context, workflow, node string) error {
	_, err := r.pods.Create(ctx, podOf(workflow, node), metav1.CreateOptions{})
	return err
}

func (r *rig) createInBackground(ctx context.Context) <-chan error {
	answered := make(chan error, 1)
	go func() { answered <- r.create(ctx, workflow, "a") }()
	r.Eventually(r.reports).Should(gomega.Equal([]string{"f fired"}))
	return answered
}

// Each failure must be what Kubernetes' own client takes it for.
func TestWhatTheEngineGets(t *testing.T) {
	for effect, want := range map[scenario.WriteEffect]struct {
		is      func(error) bool
		applied bool
	}{
		scenario.OverQuota:   {is: apierrors.IsForbidden},
		scenario.Conflict:    {is: apierrors.IsConflict},
		scenario.ServerError: {is: apierrors.IsInternalError},
		scenario.ApplyLate:   {is: apierrors.IsTimeout},
		scenario.TimeOut:     {is: apierrors.IsTimeout, applied: true},
		scenario.DropReply:   {is: utilnet.IsProbableEOF, applied: true},
	} {
		t.Run(string(effect), func(t *testing.T) {
			r := newRig(t)
			r.disturb(scenario.WriteFault{Do: effect, Verb: scenario.Create, Of: scenario.Pods, Times: 1})
			r.Expect(r.create(t.Context(), workflow, "a")).To(gomega.Satisfy(want.is))
			r.Expect(len(r.requests()) == 1).To(gomega.Equal(want.applied))
			r.Expect(r.create(t.Context(), workflow, "a")).To(gomega.Succeed())
			r.Expect(r.reports()).To(gomega.Equal([]string{"f fired"}))
		})
	}
}

func TestAThrottledClientIsToldWhenToTryAgain(t *testing.T) {
	r := newRig(t)
	r.disturb(scenario.WriteFault{Do: scenario.Throttle, Verb: scenario.Create, Of: scenario.Pods, Times: 1})
	r.Expect(r.create(t.Context(), workflow, "a")).To(gomega.Succeed())
	r.Expect(r.reports()).To(gomega.HaveLen(1))
	r.Expect(r.requests()).To(gomega.HaveLen(1))
}

func TestAFaultTouchesOnlyItsOwnWorkflowAndNode(t *testing.T) {
	r := newRig(t)
	r.disturb(scenario.WriteFault{Do: scenario.ServerError, Verb: scenario.Delete, Of: scenario.Pods, Node: "b"})
	for pod, refused := range map[[2]string]bool{{workflow, "b"}: true, {workflow, "a"}: false, {workflow + "-copy", "b"}: false, {"other", "b"}: false} {
		r.Expect(r.create(t.Context(), pod[0], pod[1])).To(gomega.Succeed())
		r.Expect(r.pods.Delete(t.Context(), pod[0]+"-"+pod[1], metav1.DeleteOptions{}) != nil).To(gomega.Equal(refused), "%v", pod)
	}
	r.Expect(r.proxy.Lift(t.Context(), "f")).To(gomega.Succeed())
	r.Expect(r.pods.Delete(t.Context(), workflow+"-b", metav1.DeleteOptions{})).To(gomega.Succeed())
}

func TestAnApplyIsACreateOnlyIfThePodIsNew(t *testing.T) {
	r := newRig(t)
	r.disturb(scenario.WriteFault{Do: scenario.OverQuota, Verb: scenario.Create, Of: scenario.Pods})
	for node, refused := range map[string]bool{"x": true, "a": false} {
		pod := podOf(workflow, node)
		_, err := r.pods.Apply(t.Context(), corev1ac.Pod(pod.Name, "ns").WithLabels(pod.Labels), metav1.ApplyOptions{FieldManager: "engine"})
		r.Expect(apierrors.IsForbidden(err)).To(gomega.Equal(refused), node)
	}
}

func TestAConflictIsAnotherWriteAndIsChosenByTheResult(t *testing.T) {
	r := newRig(t)
	r.disturb(scenario.WriteFault{Do: scenario.Conflict, Verb: scenario.Update, Of: scenario.Workflows, Node: "a", Phase: history.Succeeded})
	workflows := dynamic.NewForConfigOrDie(r.config).Resource(schema.GroupVersionResource{Group: "argoproj.io", Version: "v1alpha1", Resource: "workflows"})
	for phase, writes := range []string{"Running", "Succeeded"} {
		patch := `{"status": {"nodes": {"id": {"name": "` + workflow + `.a", "phase": "` + writes + `"}}}}`
		r.Expect(workflows.Namespace("ns").Patch(t.Context(), workflow, types.MergePatchType, []byte(patch), metav1.PatchOptions{})).Error().To(gomega.Succeed())
		r.Expect(r.reports()).To(gomega.HaveLen(phase))
		r.Expect(r.requests()).To(gomega.HaveLen(1 + 2*phase))
	}
}

func TestWhatIsKeptBackGoesOnAtTheLift(t *testing.T) {
	for effect, before := range map[scenario.WriteEffect]int{scenario.HoldWrite: 0, scenario.HoldReply: 1} {
		t.Run(string(effect), func(t *testing.T) {
			r := newRig(t)
			r.disturb(scenario.WriteFault{Do: effect, Verb: scenario.Create, Of: scenario.Pods})
			answered := r.createInBackground(t.Context())
			r.Consistently(answered).ShouldNot(gomega.Receive())
			r.Expect(r.requests()).To(gomega.HaveLen(before))
			r.Expect(r.proxy.Lift(t.Context(), "f")).To(gomega.Succeed())
			r.Expect(r.requests()).To(gomega.Equal([]string{"POST pods"}))
			r.Eventually(answered).Should(gomega.Receive(gomega.Succeed()))
		})
	}
}

func TestALateWriteIsAppliedAtTheLift(t *testing.T) {
	r := newRig(t)
	r.disturb(scenario.WriteFault{Do: scenario.ApplyLate, Verb: scenario.Create, Of: scenario.Pods})
	r.Expect(r.create(t.Context(), workflow, "a")).NotTo(gomega.Succeed())
	r.Expect(r.proxy.Lift(t.Context(), "f")).To(gomega.Succeed())
	r.Expect(r.requests()).To(gomega.Equal([]string{"POST pods"}))
}

func TestAHeldWriteIsLostWithItsSender(t *testing.T) {
	for name, killed := range map[string]bool{"killed": true, "gave up": false} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.disturb(scenario.WriteFault{Do: scenario.HoldWrite, Verb: scenario.Create, Of: scenario.Pods})
			ctx, giveUp := context.WithCancel(t.Context())
			r.createInBackground(ctx)
			if killed {
				r.proxy.SenderKilled()
			}
			giveUp()
			r.Eventually(r.proxy.Abandoned).Should(gomega.BeTrue())
			r.Expect(r.proxy.Lift(t.Context(), "f") == nil).To(gomega.Equal(killed))
			r.Expect(r.requests()).To(gomega.BeEmpty())
		})
	}
}

func TestASweepSkipsTheEarlierWritesOfItsPlay(t *testing.T) {
	r := newRig(t)
	r.proxy.DisturbWrites(r.order("f"), proxy.WriteRule{Matches: proxy.WritesFor(token), Do: scenario.TimeOut, Skip: 1, Times: 1})
	for _, write := range []struct {
		workflow string
		touched  bool
	}{{"other", false}, {workflow, false}, {"other", false}, {workflow, true}, {workflow, false}} {
		r.Expect(r.create(t.Context(), write.workflow, "a") != nil).To(gomega.Equal(write.touched))
	}
}

func TestOnlyTheKubeconfigGetsIn(t *testing.T) {
	r := newRig(t)
	config, err := rest.TLSConfigFor(r.config)
	r.Expect(err).NotTo(gomega.HaveOccurred())
	stranger := http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: config.RootCAs}}}
	r.Expect(stranger.Get(r.proxy.URL + "/api/v1/namespaces/ns/pods")).Error().To(gomega.HaveOccurred())
	r.Expect(r.requests()).To(gomega.BeEmpty())
}
