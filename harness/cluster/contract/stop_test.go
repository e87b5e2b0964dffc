package contract_test

import (
	"fmt"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"
)

// up creates a pod and waits until main can be acted on.
func (s *testCluster) up(t *testing.T, pod *corev1.Pod) *watchedPod {
	t.Helper()
	p := s.create(t, pod)
	p.awaitUp("main")
	return p
}

func (p *watchedPod) delete(graceSeconds int64) {
	p.t.Helper()
	must(p.t, p.testCluster.pods().Delete(p.t.Context(), p.name, *metav1.NewDeleteOptions(graceSeconds)))
}

// expectDeletion expects a running pod to get its terminal status before it goes.
func (p *watchedPod) expectDeletion(phase, state string) {
	p.t.Helper()
	p.awaitGone()
	p.expectSequence("Pending", "Pending main=ContainerCreating", "Running main=running", "Running deleting main=running",
		"?Running deleting main="+state, phase+" deleting main="+state, "gone")
}

func TestGracefulDeletion(t *testing.T) {
	p := join(t).up(t, newPod(obedient))
	p.delete(600)
	p.expectDeletion("Failed", "Error:143")
}

func TestDeletedPodThatExitsWithZeroSucceeds(t *testing.T) {
	p := join(t).up(t, newPod(`trap 'exit 0' TERM; echo up; sleep 600 & wait`))
	p.delete(600)
	p.expectDeletion("Succeeded", "Completed:0")
}

func TestKillAfterTheGracePeriod(t *testing.T) {
	p := join(t).up(t, newPod(deaf))
	began := time.Now()
	p.delete(4)
	p.awaitState("main=Error")
	if took := time.Since(began); took < 4*time.Second {
		t.Errorf("killed after %s of a 4s grace period", took)
	}
	p.expectDeletion("Failed", "Error:137")
}

func TestForcedDeletion(t *testing.T) {
	p := join(t).up(t, newPod(deaf))
	log, err := p.testCluster.pods().GetLogs(p.name, &corev1.PodLogOptions{Follow: true}).Stream(t.Context())
	must(t, err)
	p.delete(0)
	p.awaitGone()
	p.expectSequence("Pending", "Pending main=ContainerCreating", "Running main=running", "?Running deleting main=running", "gone")
	// The log ends when the container does.
	equal(t, "log", readAll(t, log), "up\n")
}

func TestEviction(t *testing.T) {
	p := join(t).up(t, newPod(obedient))
	must(t, p.testCluster.pods().EvictV1(t.Context(), &policyv1.Eviction{ObjectMeta: metav1.ObjectMeta{Name: p.name, Namespace: p.testCluster.namespace}}))
	p.expectDeletion("Failed", "Error:143")
	equal(t, "DisruptionTarget", condition(p.last(), corev1.DisruptionTarget), "True/EvictionByEvictionAPI")
}

func TestDeletionBeforeAContainerStarts(t *testing.T) {
	pod := newPod("true")
	pod.Spec.Containers[0].Image, pod.Spec.Containers[0].ImagePullPolicy = "registry.invalid/absent:1", corev1.PullNever
	p := join(t).create(t, pod)
	p.awaitState("main=ErrImageNeverPull")
	p.delete(600)
	p.awaitGone()
	equal(t, "last status", summary(p.last()), "Failed deleting main=ContainerStatusUnknown:137")
}

func TestDeletionLeavesALaterInitContainerWaiting(t *testing.T) {
	pod, never := newPod("true"), shell("two", "true")
	never.Image, never.ImagePullPolicy = "registry.invalid/absent:1", corev1.PullNever
	pod.Spec.InitContainers = []corev1.Container{shell("one", "true"), never}
	p := join(t).create(t, pod)
	p.awaitState("two=ErrImageNeverPull")
	p.delete(600)
	p.awaitGone()
	equal(t, "phase", p.last().Status.Phase, corev1.PodFailed)
	equal(t, "the second init container is waiting", p.last().Status.InitContainerStatuses[1].State.Waiting != nil, true)
}

func TestDeadline(t *testing.T) {
	p := join(t).up(t, newPod(obedient))
	// Set only now, so that a slow start cannot use it up.
	deadline := time.Since(p.last().Status.StartTime.Time).Truncate(time.Second) + 3*time.Second
	patch := fmt.Appendf(nil, `{"spec":{"activeDeadlineSeconds":%d}}`, deadline/time.Second)
	_, err := p.testCluster.pods().Patch(t.Context(), p.name, types.MergePatchType, patch, metav1.PatchOptions{})
	must(t, err)
	// A kubelet may publish the phase before it has seen the container end.
	end := p.await("a terminal phase and an exit", func(pod *corev1.Pod) bool { return isTerminal(pod) && mainStatus(pod).State.Terminated != nil })
	p.expectSequence("Pending", "Pending main=ContainerCreating", "Running main=running",
		"?Running main=Error:143", "?Failed DeadlineExceeded main=running", "Failed DeadlineExceeded main=Error:143")
	equal(t, "message", end.Status.Message, "Pod was active on the node longer than the specified deadline")
	if ran := mainStatus(end).State.Terminated.FinishedAt.Sub(end.Status.StartTime.Time); ran < deadline {
		t.Errorf("stopped after %s of a %s deadline", ran, deadline)
	}
}

func TestDeadlineOfAPodThatNeverStarts(t *testing.T) {
	pod := newPod("true")
	pod.Spec.ActiveDeadlineSeconds = ptr.To[int64](2)
	pod.Spec.Containers[0].Image, pod.Spec.Containers[0].ImagePullPolicy = "registry.invalid/absent:1", corev1.PullNever
	end := join(t).create(t, pod).awaitEnd()
	equal(t, "phase", end.Status.Phase, corev1.PodFailed)
	equal(t, "reason", end.Status.Reason, "DeadlineExceeded")
}
