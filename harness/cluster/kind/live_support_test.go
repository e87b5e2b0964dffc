//go:build unix

package kind_test

import (
	"bytes"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/tools/remotecommand"

	"github.com/wfconform/wfconform/harness/cluster/kind"
)

// nodeImageVariable turns on the tests that need Docker. Its value is the node image, or empty for kind's own.
const nodeImageVariable = "WFCONFORM_TEST_NODE_IMAGE"

const patience = 3 * time.Minute

// live is a test against a real Docker engine.
type live struct {
	*gomega.WithT
	t         *testing.T
	nodeImage string
}

// newLive also checks, when the test ends, that it left no container, volume or user's kubeconfig.
func newLive(t *testing.T) live {
	t.Helper()
	image, set := os.LookupEnv(nodeImageVariable)
	if !set {
		t.Skip(`needs Docker: run "make test-kind"`)
	}
	l := live{WithT: gomega.NewWithT(t), t: t, nodeImage: image}
	users := t.TempDir() + "/kubeconfig"
	t.Setenv("KUBECONFIG", users)
	before := l.inventory()
	t.Cleanup(func() {
		l.Expect(l.inventory()).To(gomega.ConsistOf(before))
		l.Expect(users).NotTo(gomega.BeAnExistingFile())
	})
	return l
}

func (l live) docker(args ...string) string {
	output, err := exec.Command("docker", args...).CombinedOutput()
	l.Expect(err).NotTo(gomega.HaveOccurred(), "%s", output)
	return string(output)
}

func (l live) inventory() []string {
	return strings.Fields(l.docker("ps", "--all", "--quiet") + l.docker("volume", "ls", "--quiet"))
}

func (l live) start(options kind.Options) *kind.Cluster {
	options.NodeImage, options.Log = l.nodeImage, l.t.Output()
	began := time.Now()
	c, err := kind.Start(l.t.Context(), options)
	l.Expect(err).NotTo(gomega.HaveOccurred())
	l.t.Logf("ready after %s", time.Since(began))
	l.t.Cleanup(func() { l.Expect(c.Close(l.t.Context())).To(gomega.Succeed()) })
	return c
}

// runPod starts a pod, as a user other than root, and waits for it to reach phase.
func (l live) runPod(c *kind.Cluster, node, image string, phase corev1.PodPhase, command ...string) *corev1.Pod {
	pods := kubernetes.NewForConfigOrDie(c.RESTConfig()).CoreV1().Pods(metav1.NamespaceDefault)
	pod, err := pods.Create(l.t.Context(), &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{GenerateName: "test-"},
		Spec: corev1.PodSpec{
			NodeSelector:    map[string]string{corev1.LabelHostname: c.Name() + "-" + node},
			RestartPolicy:   corev1.RestartPolicyNever,
			SecurityContext: &corev1.PodSecurityContext{RunAsUser: new(int64(1234))},
			Containers:      []corev1.Container{{Name: "main", Image: image, ImagePullPolicy: corev1.PullIfNotPresent, Command: command}},
		},
	}, metav1.CreateOptions{})
	l.Expect(err).NotTo(gomega.HaveOccurred())
	name := pod.Name
	l.Eventually(func() (corev1.PodStatus, error) {
		pod, err = pods.Get(l.t.Context(), name, metav1.GetOptions{})
		return pod.Status, err
	}, patience, time.Second/4).Should(gomega.HaveField("Phase", phase))
	return pod
}

func (l live) logs(c *kind.Cluster, pod *corev1.Pod) string {
	pods := kubernetes.NewForConfigOrDie(c.RESTConfig()).CoreV1().Pods(pod.Namespace)
	text, err := pods.GetLogs(pod.Name, &corev1.PodLogOptions{}).DoRaw(l.t.Context())
	l.Expect(err).NotTo(gomega.HaveOccurred())
	return string(text)
}

func (l live) exec(c *kind.Cluster, pod *corev1.Pod, script string) (string, error) {
	request := kubernetes.NewForConfigOrDie(c.RESTConfig()).CoreV1().RESTClient().Post().
		Namespace(pod.Namespace).Resource("pods").Name(pod.Name).SubResource("exec").
		VersionedParams(&corev1.PodExecOptions{Command: []string{"sh", "-c", script}, Stdout: true}, scheme.ParameterCodec)
	executor, err := remotecommand.NewSPDYExecutor(c.RESTConfig(), "POST", request.URL())
	l.Expect(err).NotTo(gomega.HaveOccurred())
	var output bytes.Buffer
	err = executor.StreamWithContext(l.t.Context(), remotecommand.StreamOptions{Stdout: &output})
	return output.String(), err
}
