package embedded_test

import (
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/wfconform/wfconform/harness/cluster"
	"github.com/wfconform/wfconform/harness/cluster/images"
	it "github.com/wfconform/wfconform/harness/cluster/images/imagestest"
)

// playImage tells of its container and changes a file of its image. Given a port, it then serves on it.
func playImage(args []string) error {
	dir, _ := os.Getwd()
	old, _ := os.ReadFile("/etc/note")
	fmt.Println(os.Getuid(), os.Getgid(), dir, string(old), os.WriteFile("/etc/note", []byte("changed"), 0o644))
	if len(args) == 0 {
		return nil
	}
	if _, err := net.Dial("tcp", net.JoinHostPort(os.Getenv("KUBERNETES_SERVICE_HOST"), os.Getenv("KUBERNETES_SERVICE_PORT"))); err != nil {
		return err
	}
	return http.ListenAndServe(":"+args[0], http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
}

func TestAnUnpackedImageRunsAsPodJobAndDeployment(t *testing.T) {
	t.Parallel()
	const name = "example.test/tool:1"
	image := it.Image(v1.Config{Entrypoint: []string{"tool"}, Env: []string{roleVariable + "=image"}, User: "1234", WorkingDir: "/work"},
		it.Tar("usr/bin/", "bin->usr/bin", "run/", "var/run->/run", "etc/note=original", "etc/passwd=me:x:1234:99:::"),
		it.Tar("bin/tool="+string(it.Must(os.ReadFile(self(t))))))
	store := images.Store{Dir: filepath.Join(t.TempDir(), "a, b: c")}
	it.Must(store.AddArchive(t.Context(), it.Archive(t, map[string]v1.Image{name: image}), ""))
	o := options(t)
	o.Images = []cluster.Image{{Name: name, Cached: it.Must(store.Get(t.Context(), name)).Folder}}
	c := start(t, o)

	pod := newPod(name)
	pod.Spec.SecurityContext = &corev1.PodSecurityContext{RunAsNonRoot: new(true)}
	for range 2 {
		expectOutput(t, c, pod, "1234 99 /work original <nil>\n")
	}

	jobs, meta := clientOf(c).BatchV1().Jobs("default"), metav1.ObjectMeta{Name: "tool", Labels: map[string]string{"app": "tool"}}
	it.Must(jobs.Create(t.Context(), &batchv1.Job{ObjectMeta: meta, Spec: batchv1.JobSpec{Template: corev1.PodTemplateSpec{Spec: pod.Spec}}}, metav1.CreateOptions{}))

	// Both replicas listen on a port that is taken on this machine, and nothing answers their probes there.
	taken := it.Must(net.Listen("tcp", "127.0.0.1:0"))
	defer func() { _ = taken.Close() }()
	port, server := taken.Addr().(*net.TCPAddr).Port, pod.Spec.DeepCopy()
	server.RestartPolicy, server.Containers[0].Args = corev1.RestartPolicyAlways, []string{fmt.Sprint(port)}
	server.Containers[0].ReadinessProbe = &corev1.Probe{PeriodSeconds: 1, ProbeHandler: corev1.ProbeHandler{HTTPGet: &corev1.HTTPGetAction{Port: intstr.FromInt(port)}}}
	deployments := clientOf(c).AppsV1().Deployments("default")
	it.Must(deployments.Create(t.Context(), &appsv1.Deployment{ObjectMeta: meta, Spec: appsv1.DeploymentSpec{
		Replicas: new(int32(2)), Selector: &metav1.LabelSelector{MatchLabels: meta.Labels}, Template: corev1.PodTemplateSpec{ObjectMeta: meta, Spec: *server},
	}}, metav1.CreateOptions{}))
	eventually(t, "the Job has succeeded and the Deployment is ready", func() bool {
		return it.Must(jobs.Get(t.Context(), "tool", metav1.GetOptions{})).Status.Succeeded == 1 &&
			it.Must(deployments.Get(t.Context(), "tool", metav1.GetOptions{})).Status.ReadyReplicas == 2
	})
}
