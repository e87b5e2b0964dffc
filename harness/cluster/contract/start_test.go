package contract_test

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"
)

func TestInitContainersRunInOrder(t *testing.T) {
	pod := newPod(held)
	pod.Spec.InitContainers = []corev1.Container{shell("one", held), shell("two", held)}
	p := join(t).create(t, pod)
	equal(t, "Initialized", condition(p.awaitState("one=running"), corev1.PodInitialized), "False/ContainersNotInitialized")
	p.release("one", "0")
	p.release("two", "0")
	equal(t, "Initialized", condition(p.awaitState("main=running"), corev1.PodInitialized), "True/")
	p.expectSequence("Pending",
		"Pending one=PodInitializing two=PodInitializing main=PodInitializing",
		"Pending one=running two=PodInitializing main=PodInitializing",
		"?Pending one=Completed:0 two=PodInitializing main=PodInitializing",
		"Pending one=Completed:0 two=running main=PodInitializing",
		"?Pending one=Completed:0 two=Completed:0 main=PodInitializing",
		"Running one=Completed:0 two=Completed:0 main=running")
}

func TestInitFailure(t *testing.T) {
	pod := newPod("true")
	pod.Spec.InitContainers = []corev1.Container{shell("setup", held)}
	p := join(t).create(t, pod)
	p.release("setup", "5")
	p.awaitEnd()
	p.expectSequence("Pending",
		"Pending setup=PodInitializing main=PodInitializing",
		"Pending setup=running main=PodInitializing",
		"?Pending setup=Error:5 main=PodInitializing",
		"Failed setup=Error:5 main=PodInitializing")
}

func TestSidecarIsStoppedLastAndDoesNotFailThePod(t *testing.T) {
	pod := newPod(held)
	pod.Spec.InitContainers = []corev1.Container{shell("side", obedient)}
	pod.Spec.InitContainers[0].RestartPolicy = ptr.To(corev1.ContainerRestartPolicyAlways)
	p := join(t).create(t, pod)
	p.awaitUp("side")
	p.release("main", "0")
	equal(t, "status", summary(p.awaitEnd()), "Succeeded side=Error:143 main=Completed:0")
}

func TestUnknownImage(t *testing.T) {
	pod := newPod("true")
	pod.Spec.Containers[0].Image = "registry.invalid/absent:1"
	p := join(t).create(t, pod)
	p.awaitState("main=ImagePullBackOff")
	p.expectSequence("Pending", "Pending main=ContainerCreating", "Pending main=ErrImagePull", "Pending main=ImagePullBackOff")
}

func TestMissingConfigMapHoldsTheContainerUntilItExists(t *testing.T) {
	s, pod := join(t), newPod(`echo $KEY`)
	pod.Spec.Containers[0].EnvFrom = []corev1.EnvFromSource{{ConfigMapRef: &corev1.ConfigMapEnvSource{LocalObjectReference: named(pod.Name)}}}
	p := s.create(t, pod)
	waiting := mainStatus(p.awaitState("Pending main=CreateContainerConfigError")).State.Waiting
	equal(t, "message", waiting.Message, `configmap "`+pod.Name+`" not found`)
	s.configMap(t, pod.Name, map[string]string{"KEY": "late"})
	p.awaitEnd()
	equal(t, "log", p.logs(corev1.PodLogOptions{}), "late\n")
}

func TestRunAsNonRootRefusesRoot(t *testing.T) {
	pod := newPod("true")
	pod.Spec.SecurityContext = &corev1.PodSecurityContext{RunAsNonRoot: ptr.To(true)}
	join(t).create(t, pod).awaitState("Pending main=CreateContainerConfigError")
}

func TestUnschedulable(t *testing.T) {
	pod := newPod("true")
	pod.Spec.NodeSelector = map[string]string{"example.test/absent": "true"}
	refused := join(t).create(t, pod).await("a refusal", func(pod *corev1.Pod) bool {
		return condition(pod, corev1.PodScheduled) == "False/Unschedulable"
	})
	equal(t, "node", refused.Spec.NodeName, "")
}

func TestSchedulingGate(t *testing.T) {
	s, pod := join(t), newPod("true")
	pod.Spec.SchedulingGates = []corev1.PodSchedulingGate{{Name: "example.test/gate"}}
	p := s.create(t, pod)
	s.output(t, newPod("true")) // The scheduler has now seen a younger pod.
	opened, err := s.pods().Patch(t.Context(), pod.Name, types.MergePatchType, []byte(`{"spec":{"schedulingGates":null}}`), metav1.PatchOptions{})
	must(t, err)
	equal(t, "node while gated", opened.Spec.NodeName, "")
	equal(t, "status", summary(p.awaitEnd()), "Succeeded main=Completed:0")
}

func execProbe(script string) *corev1.Probe {
	return &corev1.Probe{
		ProbeHandler:  corev1.ProbeHandler{Exec: &corev1.ExecAction{Command: []string{"sh", "-c", script}}},
		PeriodSeconds: 1, TimeoutSeconds: 30, FailureThreshold: 1,
	}
}

func TestReadinessProbe(t *testing.T) {
	pod := newPod(obedient)
	pod.Spec.Containers[0].ReadinessProbe = execProbe("test -e /tmp/ready")
	p := join(t).create(t, pod)
	equal(t, "Ready", condition(p.awaitState("main=running"), corev1.PodReady), "False/ContainersNotReady")
	for _, step := range []struct{ command, want string }{{"touch", "True/"}, {"rm", "False/ContainersNotReady"}} {
		_, err := p.exec("main", "", step.command, "/tmp/ready")
		must(t, err)
		p.await("Ready="+step.want, func(pod *corev1.Pod) bool { return condition(pod, corev1.PodReady) == step.want })
	}
}

func TestLivenessProbe(t *testing.T) {
	pod := newPod(obedient)
	pod.Spec.Containers[0].LivenessProbe = execProbe("test ! -e /tmp/exit")
	p := join(t).create(t, pod)
	p.release("main", "0")
	equal(t, "status", summary(p.awaitEnd()), "Failed main=Error:143")
}
