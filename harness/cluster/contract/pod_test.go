package contract_test

import (
	"bytes"
	"context"
	"errors"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/rand"
	"k8s.io/client-go/kubernetes/scheme"
	typedcorev1 "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/tools/remotecommand"
	"k8s.io/client-go/util/exec"
)

// Scripts for a container that must stay until the test ends it. Each logs "up" once it can be acted on.
const (
	// held exits with the code that release gives it.
	held = `echo up; until [ -s /tmp/exit ]; do sleep 0.1; done; exit $(cat /tmp/exit)`
	// obedient exits with 143 on SIGTERM.
	obedient = `trap 'exit 143' TERM; echo up; sleep 600 & wait`
	// deaf has no handler, so as PID 1 it never gets SIGTERM.
	deaf = `echo up; exec sleep 600`
)

func shell(name, script string) corev1.Container {
	return corev1.Container{Name: name, Image: "busybox", ImagePullPolicy: corev1.PullIfNotPresent, Command: []string{"sh", "-c", script}}
}

// newPod has one container, main, which is never restarted.
func newPod(script string) *corev1.Pod {
	return &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{Name: uniqueName()},
		Spec:       corev1.PodSpec{RestartPolicy: corev1.RestartPolicyNever, Containers: []corev1.Container{shell("main", script)}},
	}
}

func uniqueName() string { return "c-" + rand.String(8) }

func (s *testCluster) pods() typedcorev1.PodInterface { return s.client.CoreV1().Pods(s.namespace) }

// output runs a pod to success, and returns the log of main.
func (s *testCluster) output(t *testing.T, pod *corev1.Pod) string {
	t.Helper()
	p := s.create(t, pod)
	if p.awaitEnd().Status.Phase != corev1.PodSucceeded {
		t.Fatalf("the pod failed: %s\n%s", summary(p.last()), p.logs(corev1.PodLogOptions{}))
	}
	return p.logs(corev1.PodLogOptions{})
}

func (p *watchedPod) logs(options corev1.PodLogOptions) string {
	p.t.Helper()
	if options.Container == "" {
		options.Container = "main"
	}
	text, err := p.testCluster.pods().GetLogs(p.name, &options).DoRaw(p.t.Context())
	must(p.t, err)
	return string(text)
}

// awaitUp waits until a container is reported running and has logged "up".
func (p *watchedPod) awaitUp(container string) {
	p.t.Helper()
	p.awaitState(container + "=running")
	eventually(p.t, container+" is up", func(context.Context) bool {
		return strings.Contains(p.logs(corev1.PodLogOptions{Container: container}), "up\n")
	})
}

// release ends a held container.
func (p *watchedPod) release(container, code string) {
	p.t.Helper()
	p.awaitUp(container)
	// The command itself may be killed by the exit that it causes, so its code says nothing.
	_, err := p.exec(container, "", "sh", "-c", "echo "+code+" > /tmp/exit")
	must(p.t, err)
}

type execResult struct {
	stdout, stderr string
	code           int
}

func (p *watchedPod) exec(container, stdin string, command ...string) (execResult, error) {
	return p.execWith(spdy, container, stdin, command...)
}

type protocol int

const (
	spdy protocol = iota
	webSocket
)

func (p *watchedPod) execWith(over protocol, container, stdin string, command ...string) (execResult, error) {
	options := &corev1.PodExecOptions{Container: container, Command: command, Stdin: stdin != "", Stdout: true, Stderr: true}
	url := p.testCluster.client.CoreV1().RESTClient().Post().Namespace(p.testCluster.namespace).Resource("pods").Name(p.name).
		SubResource("exec").VersionedParams(options, scheme.ParameterCodec).URL()
	executor, err := remotecommand.NewSPDYExecutor(p.testCluster.config, "POST", url)
	if over == webSocket {
		executor, err = remotecommand.NewWebSocketExecutor(p.testCluster.config, "GET", url.String())
	}
	must(p.t, err)
	var stdout, stderr bytes.Buffer
	streams := remotecommand.StreamOptions{Stdout: &stdout, Stderr: &stderr}
	if options.Stdin {
		streams.Stdin = strings.NewReader(stdin)
	}
	ctx, cancel := context.WithTimeout(p.t.Context(), patience)
	defer cancel()
	err = executor.StreamWithContext(ctx, streams)
	result := execResult{stdout: stdout.String(), stderr: stderr.String()}
	if exit := (exec.CodeExitError{}); errors.As(err, &exit) {
		result.code, err = exit.Code, nil
	}
	return result, err
}
