package deploy

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/wfconform/wfconform/harness/internal/proxy"
	"github.com/wfconform/wfconform/harness/target"
)

const vendorsManifests = `
apiVersion: apps/v1
kind: Deployment
metadata: {name: acme-controller, namespace: acme}
spec:
  replicas: 3
  selector: {matchLabels: {app: controller}}
  template:
    metadata: {labels: {app: controller, team: a}}
    spec:
      serviceAccountName: controller
      affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: host}]}}
      topologySpreadConstraints: [{topologyKey: host}]
      containers:
        - name: main
          image: example.test/controller:1
          args: [--verbose]
          env: [{name: ELECT, value: "yes"}]
          ports: [{containerPort: 1, hostPort: 1}]
          livenessProbe: {tcpSocket: {port: 1}}
        - {name: side, image: example.test/side:1}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: acme-server, namespace: acme}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: work}
roleRef: {kind: Role, name: work}
subjects: [{kind: ServiceAccount, name: helper}, {kind: ServiceAccount, name: controller, namespace: acme}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: leader, namespace: acme}
`

func planOf(t *testing.T, deployment string) *Plan {
	g, dir := gomega.NewWithT(t), t.TempDir()
	text := "{apiVersion: wfconform/v1, kind: Target, name: acme, start: {manifests: [install.yaml], " + deployment + "}}"
	g.Expect(os.WriteFile(filepath.Join(dir, "target.yaml"), []byte(text), 0o600)).To(gomega.Succeed())
	g.Expect(os.WriteFile(filepath.Join(dir, "install.yaml"), []byte(vendorsManifests), 0o600)).To(gomega.Succeed())
	loaded, err := target.Load(filepath.Join(dir, "target.yaml"), target.Options{})
	g.Expect(err).NotTo(gomega.HaveOccurred())
	plan, err := NewPlan(loaded, "team", true)
	g.Expect(err).NotTo(gomega.HaveOccurred())
	return plan
}

func argsOf(deployment *unstructured.Unstructured) any {
	containers, _, _ := unstructured.NestedSlice(deployment.Object, "spec", "template", "spec", "containers")
	return containers[0].(map[string]any)["args"]
}

func TestTheControllerIsKeptToTheRunsNamespace(t *testing.T) {
	g, plan := gomega.NewWithT(t), planOf(t, `deployment: {name: controller, namespaced: ["--only=${namespace}", "--home=${controllerNamespace}"]}`)
	g.Expect(argsOf(plan.objects[0])).To(gomega.HaveExactElements("--verbose", "--only=team", "--home=acme"))
	g.Expect(plan.model.Spec.Template.Spec.Containers[0].Args).To(gomega.HaveExactElements("--verbose"), "a copy gets a namespace of its own")
}

func TestAControllerThatIsNotKnownIsInstalledAsItIs(t *testing.T) {
	for deployment, reason := range map[string]string{
		"":                                   "no `start.deployment`",
		"deployment: {namespaced: [--only]}": "fits 2 of",
		"deployment: {name: other, namespaced: [--only]}": "fits 0 of",
	} {
		g, plan := gomega.NewWithT(t), planOf(t, deployment)
		g.Expect(plan.model).To(gomega.BeNil())
		g.Expect(plan.noModel).To(gomega.MatchError(gomega.ContainSubstring(reason)))
		g.Expect(argsOf(plan.objects[0])).To(gomega.HaveExactElements("--verbose"))
	}
}

func TestACopyKeepsItsImagesAndReachesOnlyItsProxy(t *testing.T) {
	g, model := gomega.NewWithT(t), planOf(t, "deployment: {name: controller}").model
	before := model.DeepCopy()
	command := target.Command{Args: []string{"--pattern=$(A)$"}, Env: []string{"ELECT=no"}}
	made := copyOf(model, metav1.ObjectMeta{Name: "life"}, command, proxy.Access{Host: "10.0.0.1", Port: "7"})
	g.Expect(model).To(gomega.Equal(before))
	g.Expect(made.Spec.Replicas).To(gomega.BeNil())
	g.Expect(labels.Set(made.Spec.Template.Labels).String()).To(gomega.Equal("team=a,wfconform/controller=life"))
	pod := made.Spec.Template.Spec
	g.Expect(pod.AutomountServiceAccountToken).To(gomega.HaveValue(gomega.BeFalse()))
	for i, container := range pod.Containers {
		g.Expect(container.Image).To(gomega.Equal(model.Spec.Template.Spec.Containers[i].Image))
		g.Expect(container.Env).To(gomega.ContainElements(corev1.EnvVar{Name: "KUBERNETES_SERVICE_HOST", Value: "10.0.0.1"}, corev1.EnvVar{Name: "KUBERNETES_SERVICE_PORT", Value: "7"}))
		g.Expect(container.VolumeMounts).To(gomega.HaveExactElements(corev1.VolumeMount{Name: "life", MountPath: accountPath, ReadOnly: true}))
		g.Expect(container.LivenessProbe).To(gomega.BeNil())
	}
	g.Expect(pod.Containers[0].Args).To(gomega.HaveExactElements("--verbose", "--pattern=$$(A)$$"))
	g.Expect(pod.Containers[0].Env).To(gomega.And(gomega.HaveLen(3), gomega.ContainElement(corev1.EnvVar{Name: "ELECT", Value: "no"})))
	g.Expect(pod.Containers[1].Args).To(gomega.BeEmpty())
}

func TestACopyFitsOnTheNodeOfItsModel(t *testing.T) {
	g, model := gomega.NewWithT(t), planOf(t, "deployment: {name: controller}").model
	pod := copyOf(model, metav1.ObjectMeta{Name: "life"}, target.Command{}, proxy.Access{}).Spec.Template.Spec
	g.Expect(pod.Affinity.PodAntiAffinity).To(gomega.BeNil())
	g.Expect(pod.TopologySpreadConstraints).To(gomega.BeEmpty())
	g.Expect(pod.Containers[0].Ports).To(gomega.BeEmpty())
}

func TestACopyHasTheRightsThatTheControllerHasInTheRunsNamespace(t *testing.T) {
	g := gomega.NewWithT(t)
	rights, err := planOf(t, "deployment: {name: controller}").rightsInNamespace()
	g.Expect(err).NotTo(gomega.HaveOccurred())
	g.Expect(rights).To(gomega.HaveExactElements(gomega.HaveField("GetName()", "controller-work")))
	g.Expect(rights[0].Object["roleRef"]).To(gomega.HaveKeyWithValue("name", "controller-work"))
	g.Expect(rights[0].Object["subjects"]).To(gomega.HaveExactElements(gomega.HaveKeyWithValue("namespace", "team"), gomega.HaveKeyWithValue("namespace", "acme")))
}
