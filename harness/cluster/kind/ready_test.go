package kind

import (
	"context"
	"errors"
	"testing"

	"github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes/fake"
	"sigs.k8s.io/kind/pkg/cluster/nodes"
)

type namedNode struct {
	nodes.Node
	name string
}

func (n namedNode) String() string { return n.name }

func TestEveryNodeMustBeReadyAndUntainted(t *testing.T) {
	g := gomega.NewWithT(t)
	node := func(name string, ready corev1.ConditionStatus, taints ...corev1.Taint) *corev1.Node {
		return &corev1.Node{
			ObjectMeta: metav1.ObjectMeta{Name: name},
			Spec:       corev1.NodeSpec{Taints: taints},
			Status:     corev1.NodeStatus{Conditions: []corev1.NodeCondition{{Type: corev1.NodeReady, Status: ready, Message: "no network"}}},
		}
	}
	client := fake.NewClientset(
		node("ready", corev1.ConditionTrue),
		node("starting", corev1.ConditionFalse),
		node("tainted", corev1.ConditionTrue, corev1.Taint{Key: corev1.TaintNodeNotReady}),
	)
	check := func(second string) error {
		return nodesReady(t.Context(), client, []nodes.Node{namedNode{name: "ready"}, namedNode{name: second}})
	}
	g.Expect(check("ready")).To(gomega.Succeed())
	g.Expect(check("starting")).To(gomega.MatchError("node starting is not ready: no network"))
	g.Expect(check("tainted")).To(gomega.MatchError(gomega.ContainSubstring("still has the taint")))
	g.Expect(check("absent")).To(gomega.MatchError(gomega.ContainSubstring("not found")))
}

func TestAddonsAreAwaitedOnlyIfPresent(t *testing.T) {
	g := gomega.NewWithT(t)
	proxy := &appsv1.DaemonSet{ObjectMeta: metav1.ObjectMeta{Namespace: metav1.NamespaceSystem, Name: "kube-proxy"}}
	dns := &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Namespace: metav1.NamespaceSystem, Name: "coredns"}}
	g.Expect(addonsReady(t.Context(), fake.NewClientset())).To(gomega.Succeed())
	g.Expect(addonsReady(t.Context(), fake.NewClientset(proxy))).To(gomega.MatchError(gomega.ContainSubstring("kube-proxy")))
	proxy.Status = appsv1.DaemonSetStatus{DesiredNumberScheduled: 2, NumberReady: 2}
	g.Expect(addonsReady(t.Context(), fake.NewClientset(proxy))).To(gomega.Succeed())
	g.Expect(addonsReady(t.Context(), fake.NewClientset(proxy, dns))).To(gomega.MatchError(gomega.ContainSubstring("CoreDNS")))
}

func TestRetryReportsTheCauseRatherThanTheTimeOut(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	cause, attempts := errors.New("no network"), 0
	err := retry(ctx, func(context.Context) error {
		if attempts++; attempts == 1 {
			return cause
		}
		cancel()
		return ctx.Err()
	})
	gomega.NewWithT(t).Expect(err).To(gomega.MatchError(cause))
}
