package embedded_test

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/kubernetes"
	typedcorev1 "k8s.io/client-go/kubernetes/typed/core/v1"

	"github.com/wfconform/wfconform/harness/cluster"
	"github.com/wfconform/wfconform/harness/cluster/embedded"
	"github.com/wfconform/wfconform/harness/programs"
	"github.com/wfconform/wfconform/harness/programs/programstest"
)

const (
	// roleVariable makes the test program play a part instead of running tests.
	roleVariable = "WFCONFORM_TEST_ROLE"
	// patience bounds every wait. It is generous, as it only turns a hang into a failure.
	patience = 2 * time.Minute
)

func TestMain(m *testing.M) {
	roles := map[string]func(args []string) error{
		"launcher": playLauncher, "denied": playDenied, "isolator": playIsolator, "client": playClient, "image": playImage,
		"limits": playLimits, "without cgroups": playWithoutCgroups, "small disk": playSmallDisk, "tiny disk": playTinyDisk,
	}
	if role, ok := roles[os.Getenv(roleVariable)]; ok {
		if err := role(os.Args[1:]); err != nil {
			fmt.Println(err)
			os.Exit(1)
		}
		return
	}
	_ = flag.Set("test.parallel", "4") // The tests mostly wait.
	os.Exit(m.Run())
}

// play prepares a copy of the test program in a role.
func play(t *testing.T, role string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), self(t), args...)
	cmd.Env = append(os.Environ(), roleVariable+"="+role)
	return cmd
}

// playOnOwnMachine runs a role in namespaces where it may change limits and mounts, and returns what it says.
func playOnOwnMachine(t *testing.T, role string) string {
	cmd := play(t, role, programstest.Dir(t), t.TempDir())
	cmd.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWNS,
		UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}},
	}
	output, _ := cmd.CombinedOutput() // What it says is the result.
	return string(output)
}

func self(t *testing.T) string {
	path, err := os.Executable()
	must(t, err)
	return path
}

func optionsIn(dir string) embedded.Options {
	return embedded.Options{Program: filepath.Join(dir, programs.Cluster), Sandbox: filepath.Join(dir, programs.Sandbox)}
}

func options(t *testing.T) embedded.Options { return optionsIn(programstest.Dir(t)) }

func start(t *testing.T, options embedded.Options) cluster.Cluster {
	t.Helper()
	c, err := embedded.Start(t.Context(), options)
	must(t, err)
	t.Cleanup(func() { must(t, c.Close(context.Background())) })
	return c
}

func clientOf(c cluster.Cluster) *kubernetes.Clientset {
	config := c.RESTConfig()
	config.QPS = -1
	return kubernetes.NewForConfigOrDie(config)
}

func podsOf(c cluster.Cluster) typedcorev1.PodInterface { return clientOf(c).CoreV1().Pods("default") }

func newPod(image string, command ...string) *corev1.Pod {
	return &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{GenerateName: "test-"},
		Spec: corev1.PodSpec{
			RestartPolicy: corev1.RestartPolicyNever,
			Containers:    []corev1.Container{{Name: "main", Image: image, Command: command}},
		},
	}
}

// runUntil creates a pod, and returns it once it is in one of the phases.
func runUntil(ctx context.Context, c cluster.Cluster, pod *corev1.Pod, phases ...corev1.PodPhase) (*corev1.Pod, error) {
	pods := podsOf(c)
	pod, err := pods.Create(ctx, pod, metav1.CreateOptions{})
	if err != nil {
		return nil, err
	}
	err = wait.PollUntilContextTimeout(ctx, 20*time.Millisecond, patience, true, func(ctx context.Context) (bool, error) {
		pod, err = pods.Get(ctx, pod.Name, metav1.GetOptions{})
		return err == nil && slices.Contains(phases, pod.Status.Phase), err
	})
	return pod, err
}

func expectOutput(t *testing.T, c cluster.Cluster, pod *corev1.Pod, want string) *corev1.Pod {
	t.Helper()
	pod, err := runUntil(t.Context(), c, pod, corev1.PodSucceeded, corev1.PodFailed)
	must(t, err)
	got, err := podsOf(c).GetLogs(pod.Name, &corev1.PodLogOptions{}).DoRaw(t.Context())
	must(t, err)
	if string(got) != want {
		t.Errorf("output %q, want %q; status: %+v", got, want, pod.Status.ContainerStatuses[0].State)
	}
	return pod
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expectError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got error %v, want one with %q", err, text)
	}
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	if err := wait.PollUntilContextTimeout(t.Context(), 20*time.Millisecond, patience, true, func(context.Context) (bool, error) {
		return holds(), nil
	}); err != nil {
		t.Fatalf("waiting until %s: %v", what, err)
	}
}

func absent(path string) bool {
	_, err := os.Stat(path)
	return errors.Is(err, fs.ErrNotExist)
}

// process is a line of /proc/PID/stat.
type process struct {
	pid, parent, group int
	state              string
}

func inspect(pid int) (p process, exists bool) {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	if err != nil {
		return p, false
	}
	p.pid = pid
	_, err = fmt.Sscan(string(stat[bytes.LastIndexByte(stat, ')')+1:]), &p.state, &p.parent, &p.group)
	return p, err == nil && p.state != "Z"
}

// descendants lists the processes below one, each after its parent.
func descendants(ancestor int) []process {
	entries, _ := os.ReadDir("/proc")
	children := map[int][]process{}
	for _, entry := range entries {
		pid, _ := strconv.Atoi(entry.Name())
		if p, exists := inspect(pid); exists {
			children[p.parent] = append(children[p.parent], p)
		}
	}
	found := children[ancestor]
	for i := 0; i < len(found); i++ {
		found = append(found, children[found[i].pid]...)
	}
	return found
}

func expectEnded(t *testing.T, processes []process) {
	t.Helper()
	for _, p := range processes {
		eventually(t, fmt.Sprintf("process %d has ended", p.pid), func() bool {
			_, exists := inspect(p.pid)
			return !exists
		})
	}
}

func kill(t *testing.T, pid int) { must(t, syscall.Kill(pid, syscall.SIGKILL)) }
