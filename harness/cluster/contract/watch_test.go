package contract_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
)

// watchedPod is a pod and the revisions of it that have been read so far.
type watchedPod struct {
	t           *testing.T
	testCluster *testCluster
	name        string
	watch       watch.Interface
	revisions   []*corev1.Pod
	gone        bool
}

func (s *testCluster) create(t *testing.T, pod *corev1.Pod) *watchedPod {
	t.Helper()
	created, err := s.pods().Create(t.Context(), pod, metav1.CreateOptions{})
	must(t, err)
	w, err := s.pods().Watch(t.Context(), metav1.ListOptions{FieldSelector: "metadata.name=" + pod.Name, ResourceVersion: created.ResourceVersion})
	must(t, err)
	p := &watchedPod{t: t, testCluster: s, name: pod.Name, watch: w, revisions: []*corev1.Pod{created}}
	t.Cleanup(func() {
		w.Stop()
		if t.Failed() || testing.Verbose() {
			t.Logf("statuses:\n  %s", strings.Join(p.sequence(), "\n  "))
		}
		_ = s.pods().Delete(context.Background(), pod.Name, *metav1.NewDeleteOptions(1)) // It may be gone.
	})
	return p
}

func (p *watchedPod) last() *corev1.Pod { return p.revisions[len(p.revisions)-1] }

// await reads revisions until the last one satisfies the condition.
func (p *watchedPod) await(what string, holds func(*corev1.Pod) bool) *corev1.Pod {
	p.t.Helper()
	timeout := time.After(patience)
	for !holds(p.last()) {
		if p.gone {
			p.t.Fatalf("the pod went before %s", what)
		}
		select {
		case event := <-p.watch.ResultChan():
			pod, ok := event.Object.(*corev1.Pod)
			if !ok {
				p.t.Fatalf("the watch broke before %s: %v", what, event.Object)
			}
			if p.gone = event.Type == watch.Deleted; !p.gone {
				p.revisions = append(p.revisions, pod)
			}
		case <-timeout:
			p.t.Fatalf("timed out waiting for %s", what)
		}
	}
	return p.last()
}

// awaitState waits for a summary that contains the text.
func (p *watchedPod) awaitState(text string) *corev1.Pod {
	p.t.Helper()
	return p.await(text, func(pod *corev1.Pod) bool { return strings.Contains(summary(pod), text) })
}

func (p *watchedPod) awaitEnd() *corev1.Pod {
	p.t.Helper()
	return p.await("a terminal phase", isTerminal)
}

func (p *watchedPod) awaitGone() {
	p.t.Helper()
	p.await("its removal", func(*corev1.Pod) bool { return p.gone })
}

func isTerminal(pod *corev1.Pod) bool {
	return pod.Status.Phase == corev1.PodSucceeded || pod.Status.Phase == corev1.PodFailed
}

// summary renders a revision, such as "Running deleting setup=Completed:0 main=running".
func summary(pod *corev1.Pod) string {
	words := []string{string(pod.Status.Phase)}
	if pod.Status.Reason != "" {
		words = append(words, pod.Status.Reason)
	}
	if pod.DeletionTimestamp != nil {
		words = append(words, "deleting")
	}
	for _, c := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
		state := "running"
		if waiting := c.State.Waiting; waiting != nil {
			state = waiting.Reason
		} else if end := c.State.Terminated; end != nil {
			state = fmt.Sprintf("%s:%d", end.Reason, end.ExitCode)
		}
		words = append(words, c.Name+"="+state)
	}
	return strings.Join(words, " ")
}

// sequence is the summaries so far, without repeats.
func (p *watchedPod) sequence() []string {
	var lines []string
	for _, pod := range p.revisions {
		lines = append(lines, summary(pod))
	}
	if p.gone {
		lines = append(lines, "gone")
	}
	return slices.Compact(lines)
}

// expectSequence compares the whole sequence. A line that starts with "?" may be
// absent, because a kubelet looks at its containers only once a second.
func (p *watchedPod) expectSequence(want ...string) {
	p.t.Helper()
	got := p.sequence()
	for _, line := range want {
		line, optional := strings.CutPrefix(line, "?")
		if len(got) > 0 && got[0] == line {
			got = got[1:]
		} else if !optional {
			p.t.Fatalf("status %q is not in its place; want:\n  %s", line, strings.Join(want, "\n  "))
		}
	}
	if len(got) > 0 {
		p.t.Fatalf("unexpected status %q; want:\n  %s", got[0], strings.Join(want, "\n  "))
	}
}

// condition renders a condition as "Status/Reason".
func condition(pod *corev1.Pod, kind corev1.PodConditionType) string {
	for _, c := range pod.Status.Conditions {
		if c.Type == kind {
			return string(c.Status) + "/" + c.Reason
		}
	}
	return "absent"
}

func mainStatus(pod *corev1.Pod) corev1.ContainerStatus {
	for _, c := range pod.Status.ContainerStatuses {
		if c.Name == "main" {
			return c
		}
	}
	return corev1.ContainerStatus{}
}
