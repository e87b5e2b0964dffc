package core_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core"
)

func TestAQueueIsServedByPriorityThenAge(t *testing.T) {
	const lock = "ns/Mutex/m"
	for name, c := range map[string]struct {
		rival core.Standing
		want  api.Phase
	}{
		"holder":                {core.Standing{Holds: map[string][]string{lock: {"ns/other"}}}, api.Pending},
		"older":                 {core.Standing{Waits: []string{lock}, Priority: 1, Created: epoch.Add(-time.Second)}, api.Pending},
		"younger":               {core.Standing{Waits: []string{lock}, Priority: 1, Created: epoch.Add(time.Second)}, api.Running},
		"younger, but urgent":   {core.Standing{Waits: []string{lock}, Priority: 2, Created: epoch.Add(time.Second)}, api.Pending},
		"older, but not urgent": {core.Standing{Waits: []string{lock}, Created: epoch.Add(-time.Second)}, api.Running},
		"in another queue":      {core.Standing{Waits: []string{"ns/Mutex/other"}, Priority: 2}, api.Running},
	} {
		d := newDriver(t, "entrypoint: slow\npriority: 1\nsynchronization: {mutexes: [{name: m}]}\ntemplates:")
		d.wf.CreationTimestamp, d.rivals = metav1.NewTime(epoch), []core.Standing{c.rival}
		if status := d.runUntil(1).wf.Status; status.Phase != c.want || status.StartedAt.IsZero() != (c.want == api.Pending) {
			t.Errorf("%s: %s since %v, want %s", name, status.Phase, status.StartedAt, c.want)
		}
	}
}

func TestAPodThatFailedBeforeItRanIsReplacedThreeTimes(t *testing.T) {
	for enabled, want := range map[bool]int{false: 1, true: 4} {
		d := newDriver(t, "entrypoint: main\ntemplates:\n- {name: main, container: {image: absent, command: ['0']}}")
		d.settings.FailedPodRestart = enabled
		for second := 0; !d.runUntil(second).wf.Status.Phase.Finished(); second++ {
			d.pods["wf"].Status = corev1.PodStatus{Phase: corev1.PodFailed, Reason: "Evicted", Message: "no memory"}
		}
		if node := d.node("wf"); len(d.created) != want || node.FailedPodRestarts != want-1 || node.Phase != api.Failed {
			t.Errorf("enabled %t: %d pods, and the node is %+v", enabled, len(d.created), node)
		}
	}
}

func TestAFailedPodThatShowsMainRunningGetsAMomentToReportItsExit(t *testing.T) {
	for _, reports := range []bool{true, false} {
		d := newDriver(t, "entrypoint: slow\ntemplates:").runUntil(10)
		pod := d.pods["wf"]
		pod.Status = corev1.PodStatus{
			Phase: corev1.PodFailed, Conditions: []corev1.PodCondition{{LastTransitionTime: metav1.NewTime(d.now)}},
			ContainerStatuses: []corev1.ContainerStatus{{Name: api.MainContainer, State: corev1.ContainerState{Running: &corev1.ContainerStateRunning{}}}},
		}
		if d.runUntil(11); d.node("wf").Phase != api.Running {
			t.Fatalf("the node is %s at once", d.node("wf").Phase)
		}
		if reports {
			d.exit(pod, 143)
		}
		if node := d.runUntil(15).node("wf"); node.Phase != api.Failed || (node.Outputs != nil) != reports {
			t.Errorf("reports %t: %+v", reports, node)
		}
	}
}

func TestPatchesAndAntiAffinityReachThePod(t *testing.T) {
	d := newDriver(t, `entrypoint: main
podSpecPatch: '{"terminationGracePeriodSeconds": 3, "hostname": "a", "containers": [{"name": "wait", "workingDir": "/"}]}'
templates:
- name: main
  retryStrategy: {limit: 1, affinity: {nodeAntiAffinity: {}}}
  podSpecPatch: "hostname: b{{retries}}\ncontainers: [{name: main, command: ['1']}]"
  container: {image: i, command: ["0"]}`).runUntil(0)
	d.created[0].Spec.NodeName = "host"
	first, second := d.created[0].Spec, d.runUntil(5).created[1].Spec
	if plan := must(core.ReadPlan(d.created[1])); second.Hostname != "b1" || len(second.Containers) != 1 || plan.GraceSeconds != 3 || plan.Members["main"][0] != "1" {
		t.Errorf("got %+v", second)
	}
	avoided := second.Affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution.NodeSelectorTerms[0].MatchExpressions[0]
	if first.Affinity != nil || avoided.Operator != corev1.NodeSelectorOpNotIn || !slices.Equal(avoided.Values, []string{"host"}) {
		t.Errorf("first %v, then %v", first.Affinity, avoided)
	}
}

type panicking struct{ core.Source }

func (panicking) ConfigMap(string, string) (*corev1.ConfigMap, error) { panic("out of range") }

func TestAPanicEndsItsWorkflowAndFreesItsLocks(t *testing.T) {
	d := newDriver(t, "entrypoint: slow\nsynchronization: {mutexes: [{name: m}]}\n"+
		"arguments: {parameters: [{name: p, valueFrom: {default: x, configMapKeyRef: {name: c, key: k}}}]}\ntemplates:").runUntil(1)
	in := d.input()
	in.Source = panicking{}
	d.wf = must(core.Reconcile(in)).Workflow
	if status := d.wf.Status; status.Phase != api.Error || !strings.Contains(status.Message, "out of range") || status.Synchronization.Mutex.Holding != nil {
		t.Errorf("got %+v", status)
	}
	if d.runUntil(5); d.pods["wf"].Status.Phase != corev1.PodFailed {
		t.Errorf("its pod is %s", d.pods["wf"].Status.Phase)
	}
}

func TestAStepIsNamedAfterTheLastAttempt(t *testing.T) {
	d := newDriver(t, `
entrypoint: main
templates:
- {name: main, retryStrategy: {limit: 1}, steps: [[{name: "after{{lastRetry.status}}", template: bad}]]}`).runUntil(60)
	for _, name := range []string{"wf(0)[0].after", "wf(1)[0].afterFailed"} {
		if d.node(name).Type != api.NodePod {
			t.Errorf("no pod %s in:\n%s", name, d.tree())
		}
	}
}
