package deploy

import (
	"testing"
	"time"

	"github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes/fake"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// startDeployed looks after a Deployment that is rolled out, with one pod.
func startDeployed(t *testing.T) (*deployed, *corev1.Pod, <-chan error) {
	object := metav1.ObjectMeta{Namespace: "n", Name: "controller", Labels: map[string]string{"app": "controller"}}
	deployment := &appsv1.Deployment{
		ObjectMeta: object,
		Spec:       appsv1.DeploymentSpec{Replicas: new(int32(1)), Selector: metav1.SetAsLabelSelector(object.Labels)},
		Status:     appsv1.DeploymentStatus{Replicas: 1, UpdatedReplicas: 1, AvailableReplicas: 1},
	}
	running := corev1.ContainerStatus{Name: "main", Ready: true, State: corev1.ContainerState{Running: &corev1.ContainerStateRunning{}}}
	pod := &corev1.Pod{
		ObjectMeta: object,
		Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: "main"}}},
		Status:     corev1.PodStatus{ContainerStatuses: []corev1.ContainerStatus{running}},
	}
	d := &deployed{clients: fake.NewClientset(deployment, pod), deployments: []client.ObjectKey{client.ObjectKeyFromObject(deployment)}, log: &Log{}, stop: func() {}}
	died, err := d.Start(t.Context())
	gomega.NewWithT(t).Expect(err).NotTo(gomega.HaveOccurred())
	t.Cleanup(d.Stop)
	return d, pod, died
}

func TestARestartedContainerIsADeath(t *testing.T) {
	t.Parallel()
	g := gomega.NewWithT(t)
	d, pod, died := startDeployed(t)
	pod.Status.ContainerStatuses[0].RestartCount++
	pod.Status.ContainerStatuses[0].LastTerminationState.Terminated = &corev1.ContainerStateTerminated{ExitCode: 1, Reason: "Error"}
	g.Expect(d.clients.CoreV1().Pods("n").UpdateStatus(t.Context(), pod, metav1.UpdateOptions{})).Error().NotTo(gomega.HaveOccurred())
	g.Eventually(died, time.Minute).Should(gomega.Receive(gomega.MatchError("the controller ended with exit status 1, in the container main of its pod controller")))
}

func TestADeletedPodIsTheClustersDoing(t *testing.T) {
	t.Parallel()
	g := gomega.NewWithT(t)
	d, pod, died := startDeployed(t)
	g.Expect(d.clients.CoreV1().Pods("n").Delete(t.Context(), pod.Name, metav1.DeleteOptions{})).To(gomega.Succeed())
	g.Eventually(died, time.Minute).Should(gomega.Receive(gomega.MatchError(ErrRemoved)))
}

func TestStoppingIsNoDeath(t *testing.T) {
	t.Parallel()
	d, _, died := startDeployed(t)
	d.Stop()
	gomega.NewWithT(t).Consistently(died, time.Second).ShouldNot(gomega.Receive())
}
