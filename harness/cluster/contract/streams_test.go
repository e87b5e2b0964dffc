package contract_test

import (
	"bufio"
	"io"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
)

// readAll reads a stream to its end, and closes it.
func readAll(t *testing.T, stream io.ReadCloser) string {
	t.Helper()
	defer func() { _ = stream.Close() }()
	defer time.AfterFunc(patience, func() { _ = stream.Close() }).Stop()
	text, err := io.ReadAll(stream)
	must(t, err)
	return string(text)
}

func TestExec(t *testing.T) {
	pod := newPod(obedient)
	pod.Spec.Containers[0].Env = []corev1.EnvVar{{Name: "WORD", Value: "inherited"}}
	pod.Spec.Containers[0].WorkingDir = "/made/for/it"
	p := join(t).up(t, pod)
	for _, over := range []protocol{spdy, webSocket} {
		got, err := p.execWith(over, "main", "typed\n", "sh", "-c", `cat; echo $WORD; pwd; hostname; echo aside >&2; exit 9`)
		must(t, err)
		equal(t, "result", got, execResult{stdout: "typed\ninherited\n/made/for/it\n" + pod.Name + "\n", stderr: "aside\n", code: 9})
	}
	if got, err := p.exec("main", "", "no-such-program"); err == nil && got.code == 0 {
		t.Error("a missing program was executed")
	}
}

func TestExecSharesThePIDNamespace(t *testing.T) {
	p := join(t).up(t, newPod(obedient))
	first, err := p.exec("main", "", "cat", "/proc/1/cmdline")
	must(t, err)
	if first.stdout != "sh\x00-c\x00"+obedient+"\x00" {
		t.Fatalf("PID 1 is %q, so it must not be signalled", first.stdout)
	}
	own, err := p.exec("main", "", "sh", "-c", `read pid rest < /proc/self/stat; [ "$pid" = "$$" ]`)
	must(t, err)
	if own.code != 0 {
		t.Fatal("the command's process ids are not those of the container's /proc")
	}
	_, err = p.exec("main", "", "sh", "-c", "kill 1")
	must(t, err)
	equal(t, "status", summary(p.awaitEnd()), "Failed main=Error:143")
	if _, err := p.exec("main", "", "true"); err == nil {
		t.Error("exec into an ended container worked")
	}
}

func TestLogs(t *testing.T) {
	p := join(t).create(t, newPod(`echo one; echo two > /dev/stdout; printf three`))
	p.awaitEnd()
	equal(t, "all", p.logs(corev1.PodLogOptions{}), "one\ntwo\nthree")
	equal(t, "limited", p.logs(corev1.PodLogOptions{LimitBytes: ptr.To[int64](5)}), "one\nt")
	equal(t, "tail", p.logs(corev1.PodLogOptions{TailLines: ptr.To[int64](1)}), "three")
	stamp, rest, _ := strings.Cut(p.logs(corev1.PodLogOptions{Timestamps: true}), " ")
	if _, err := time.Parse(time.RFC3339Nano, stamp); err != nil || !strings.HasPrefix(rest, "one\n") {
		t.Errorf("with timestamps: %q then %q", stamp, rest)
	}
}

func TestFollowedLog(t *testing.T) {
	p := join(t).up(t, newPod(`trap 'echo down >&2' EXIT; `+held))
	stream, err := p.testCluster.pods().GetLogs(p.name, &corev1.PodLogOptions{Follow: true}).Stream(t.Context())
	must(t, err)
	first, err := bufio.NewReader(stream).ReadString('\n')
	must(t, err)
	p.release("main", "0")
	equal(t, "log", first+readAll(t, stream), "up\ndown\n")
}
