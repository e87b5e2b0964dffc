package live

import (
	"errors"
	"testing"

	"github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/kubernetes/fake"
	clienttesting "k8s.io/client-go/testing"

	"github.com/wfconform/wfconform/harness/target"
)

func TestControllerPodsAreNeverThoseOfAnotherInstallation(t *testing.T) {
	for _, c := range []struct {
		namespaces    []string
		wanted        target.Pods
		found, unseen string
	}{
		{[]string{"run", "other"}, target.Pods{Selector: "app=brain"}, "run", ""},
		{[]string{"system"}, target.Pods{Selector: "app=brain"}, "system", ""},
		{[]string{"system", "other"}, target.Pods{Selector: "app=brain"}, "", "several namespaces"},
		{[]string{"run", "system"}, target.Pods{Selector: "app=brain", Namespace: "system"}, "system", ""},
		{[]string{"run"}, target.Pods{Selector: "app=heart"}, "", "no running pod"},
		{[]string{"run"}, target.Pods{}, "", "no `controllerPods.selector`"},
		{[]string{"closed"}, target.Pods{Selector: "app=brain", Namespace: "closed"}, "", "may not list"},
	} {
		g, clients := gomega.NewWithT(t), fake.NewClientset()
		for _, namespace := range c.namespaces {
			g.Expect(clients.Tracker().Add(&corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "p", Labels: map[string]string{"app": "brain"}}})).To(gomega.Succeed())
		}
		clients.PrependReactor("list", "pods", func(action clienttesting.Action) (bool, runtime.Object, error) {
			return action.GetNamespace() == "closed", nil, apierrors.NewForbidden(pods.GroupResource(), "", errors.New("no"))
		})
		n := &Namespace{connection: &connection{namespace: "run", clients: clients}, target: &target.Target{ControllerPods: c.wanted}}
		if found, unseen := n.ControllerPods(t.Context()); c.found != "" {
			g.Expect(found, unseen).To(gomega.ConsistOf(gomega.HaveField("Namespace", c.found)))
		} else {
			g.Expect(unseen, found).To(gomega.ContainSubstring(c.unseen))
		}
	}
}
