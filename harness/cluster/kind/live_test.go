//go:build unix

package kind_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"github.com/wfconform/wfconform/harness/cluster"
	"github.com/wfconform/wfconform/harness/cluster/existing"
	"github.com/wfconform/wfconform/harness/cluster/kind"
)

// greeter is an image of one program that only its owner may run on this machine.
func (l live) greeter() cluster.Image {
	program := filepath.Join(l.t.TempDir(), "greet")
	build := exec.Command("go", "build", "-o", program, "./testdata/greet")
	build.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS=linux")
	output, err := build.CombinedOutput()
	l.Expect(err).NotTo(gomega.HaveOccurred(), "%s", output)
	l.Expect(os.Chmod(program, 0o700)).To(gomega.Succeed())
	return cluster.Image{Name: "example.test/greet:local", Files: map[string]string{"/bin/greet": program}, Entrypoint: []string{"greet", "files"}}
}

// giveToEngine makes Docker hold image's program under another name, which it returns.
func (l live) giveToEngine(image cluster.Image) string {
	const name = "example.test/preloaded"
	archive := filepath.Join(l.t.TempDir(), "root.tar")
	l.Expect(exec.Command("cp", image.Files["/bin/greet"], filepath.Dir(archive)).Run()).To(gomega.Succeed())
	l.Expect(os.Chmod(filepath.Join(filepath.Dir(archive), "greet"), 0o755)).To(gomega.Succeed())
	l.Expect(exec.Command("tar", "-cf", archive, "-C", filepath.Dir(archive), "greet").Run()).To(gomega.Succeed())
	l.docker("import", archive, name)
	l.t.Cleanup(func() { l.docker("rmi", name) })
	return name
}

func TestLivePodsRun(t *testing.T) {
	l := newLive(t)
	greeter := l.greeter()
	preloaded := l.giveToEngine(greeter)
	c := l.start(kind.Options{Images: []cluster.Image{greeter}, Preload: []string{preloaded, "example.test/absent"}})

	l.Expect(l.logs(c, l.runPod(c, "control-plane", greeter.Name, corev1.PodSucceeded))).To(gomega.Equal("hello [files]\n"))
	l.Expect(l.logs(c, l.runPod(c, "control-plane", preloaded, corev1.PodSucceeded, "/greet", "engine"))).To(gomega.Equal("hello [engine]\n"))
	shell := l.runPod(c, "control-plane", "busybox", corev1.PodRunning, "sleep", "3600")
	l.Expect(l.exec(c, shell, "id -u >/tmp/id && cat /tmp/id")).To(gomega.Equal("1234\n"))
	l.Expect(l.exec(c, shell, callAPIServer)).To(gomega.ContainSubstring("HTTPS server"))

	logs := t.TempDir()
	l.Expect(c.CollectLogs(t.Context(), logs)).To(gomega.Succeed())
	l.Expect(os.ReadFile(filepath.Join(logs, c.Name()+"-control-plane", "kubelet.log"))).To(gomega.ContainSubstring(shell.Name))

	l.Expect(c.Close(t.Context())).To(gomega.Succeed())
	l.Expect(c.Kubeconfig()).NotTo(gomega.BeAnExistingFile())
	l.Expect(c.Lost()).NotTo(gomega.Receive())
}

// callAPIServer speaks plain HTTP, which the server answers by asking for HTTPS.
const callAPIServer = `{ printf 'GET / HTTP/1.0\r\n\r\n'; sleep 2; } | nc -w 10 $KUBERNETES_SERVICE_HOST 443`

func TestLiveTwoNodes(t *testing.T) {
	l := newLive(t)
	greeter := l.greeter()
	c := l.start(kind.Options{Nodes: 2, Images: []cluster.Image{greeter}})

	l.Expect(l.logs(c, l.runPod(c, "worker", greeter.Name, corev1.PodSucceeded))).To(gomega.Equal("hello [files]\n"))
	server := l.runPod(c, "control-plane", "busybox", corev1.PodRunning, "sh", "-c", "echo across >/tmp/index.html; httpd -f -p 8080 -h /tmp")
	client := l.runPod(c, "worker", "busybox", corev1.PodRunning, "sleep", "3600")
	l.Expect(l.exec(c, client, callAPIServer)).To(gomega.ContainSubstring("HTTPS server"))
	l.Eventually(func() (string, error) {
		return l.exec(c, client, "timeout 5 wget -qO- http://"+server.Status.PodIP+":8080")
	}, patience).Should(gomega.Equal("across\n"))

	l.docker("kill", c.Name()+"-worker")
	l.Eventually(c.Lost(), patience).Should(gomega.Receive(gomega.MatchError(gomega.ContainSubstring("-worker stopped"))))
}

func TestLiveKeepAndReuse(t *testing.T) {
	l := newLive(t)
	kept := l.start(kind.Options{Keep: true})
	t.Cleanup(func() {
		l.docker("rm", "--force", "--volumes", kept.Name()+"-control-plane")
		l.Expect(os.Remove(kept.Kubeconfig())).To(gomega.Succeed())
	})
	l.Expect(kept.Close(t.Context())).To(gomega.Succeed())

	greeter := l.greeter()
	reused := l.start(kind.Options{Reuse: kept.Name(), Images: []cluster.Image{greeter}})
	l.runPod(reused, "control-plane", greeter.Name, corev1.PodSucceeded)
	l.Expect(reused.Close(t.Context())).To(gomega.Succeed())

	stillThere, err := existing.Connect(t.Context(), existing.Options{Kubeconfig: kept.Kubeconfig()})
	l.Expect(err).NotTo(gomega.HaveOccurred())
	l.Expect(stillThere.Close(t.Context())).To(gomega.Succeed())
}
