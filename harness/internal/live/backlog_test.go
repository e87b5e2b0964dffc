package live

import (
	"testing"
	"time"

	"github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"
)

const (
	creating = "spec: {nodeName: node}\nstatus: {phase: Pending, containerStatuses: [{state: {waiting: {reason: ContainerCreating}}}]}"
	running  = "spec: {nodeName: node}\nstatus: {phase: Running}"
)

func podOf(t *testing.T, uid, fields string) *unstructured.Unstructured {
	pod := &unstructured.Unstructured{}
	gomega.NewWithT(t).Expect(yaml.Unmarshal([]byte("metadata: {uid: "+uid+"}\n"+fields), &pod.Object)).To(gomega.Succeed())
	return pod
}

func TestOnlyAPodThatWaitsForItsNodeIsABacklog(t *testing.T) {
	now := time.Now()
	for fields, want := range map[string]int{
		creating:                   1,
		running:                    0,
		"status: {phase: Pending}": 0,
		"spec: {nodeName: node}\nstatus: {phase: Pending}":                                                                  1,
		"spec: {nodeName: node}\nstatus: {phase: Pending, initContainerStatuses: [{state: {running: {}}}]}":                 0,
		"spec: {nodeName: node}\nstatus: {phase: Pending, containerStatuses: [{state: {waiting: {reason: ErrImagePull}}}]}": 0,
	} {
		var b backlog
		b.see(podOf(t, "a", creating), false, now)
		b.see(podOf(t, "a", fields), false, now.Add(time.Second))
		gomega.NewWithT(t).Expect(b.overdue(now.Add(2*time.Second))).To(gomega.Equal(want), fields)
	}
}

func TestANodeThatIsAlwaysSlowIsNotBehind(t *testing.T) {
	g, now := gomega.NewWithT(t), time.Now()
	var b backlog
	b.see(podOf(t, "canary", creating), false, now.Add(-10*time.Second))
	b.see(podOf(t, "canary", running), false, now)
	b.see(podOf(t, "a", creating), false, now)
	g.Expect(b.overdue(now.Add(11 * time.Second))).To(gomega.BeZero())
	g.Expect(b.overdue(now.Add(12 * time.Second))).To(gomega.Equal(1))
	b.see(podOf(t, "a", creating), true, now.Add(12*time.Second))
	g.Expect(b.overdue(now.Add(12 * time.Second))).To(gomega.BeZero())
}

func TestStartsSlowDownWhileTheNodeIsBehind(t *testing.T) {
	g, now := gomega.NewWithT(t), time.Now()
	var p pacer
	for _, uid := range []string{"a", "b"} {
		p.node.see(podOf(t, uid, creating), false, now)
	}
	g.Expect(p.gap(20, now.Add(time.Second))).To(gomega.Equal(paceStep))
	g.Expect(p.gap(20, now.Add(2*time.Second))).To(gomega.Equal(paceStep + 2*overduePace))
}
