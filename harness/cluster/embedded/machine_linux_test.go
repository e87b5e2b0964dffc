package embedded_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/wfconform/wfconform/harness/cluster/embedded"
)

func withMemoryLimit(pod *corev1.Pod) *corev1.Pod {
	pod.Spec.Containers[0].Resources.Limits = corev1.ResourceList{corev1.ResourceMemory: resource.MustParse("32Mi")}
	return pod
}

func withVolume(pod *corev1.Pod) *corev1.Pod {
	pod.Spec.Volumes = []corev1.Volume{{Name: "v"}}
	pod.Spec.Containers[0].VolumeMounts = []corev1.VolumeMount{{Name: "v", MountPath: "/v"}}
	return pod
}

func playWithoutCgroups(args []string) error {
	if err := syscall.Mount("tmpfs", "/sys/fs/cgroup", "tmpfs", syscall.MS_RDONLY, ""); err != nil {
		return err
	}
	return playLimits(args)
}

// playLimits prints how a container ends whose child is greedy, and one whose child is modest.
func playLimits(args []string) error {
	ctx := context.Background()
	c, err := embedded.Start(ctx, optionsIn(args[0]))
	if err != nil {
		return err
	}
	defer func() { _ = c.Close(ctx) }()
	for _, doublings := range []string{"26", "18"} {
		script := `(x=0; for i in $(seq $0); do x=$x$x; done; sleep 2; true) || sleep 600`
		pod, err := runUntil(ctx, c, withMemoryLimit(newPod("busybox", "sh", "-c", script, doublings)), corev1.PodSucceeded, corev1.PodFailed)
		if err != nil {
			return err
		}
		end := pod.Status.ContainerStatuses[0].State.Terminated
		fmt.Println(end.Reason, end.ExitCode)
	}
	return nil
}

func TestMemoryLimitKillsTheWholeContainer(t *testing.T) {
	t.Parallel()
	for _, role := range []string{"limits", "without cgroups"} {
		if said := playOnOwnMachine(t, role); said != "OOMKilled 137\nCompleted 0\n" {
			t.Errorf("%s: %s", role, said)
		}
	}
}

func useTemporaryDisk(dir, size string) error {
	return errors.Join(syscall.Mount("tmpfs", dir, "tmpfs", 0, "size="+size), os.Setenv("TMPDIR", dir))
}

func playTinyDisk(args []string) error {
	if err := useTemporaryDisk(args[1], "20m"); err != nil {
		return err
	}
	return embedded.Check(context.Background(), optionsIn(args[0]).Sandbox)
}

func TestADiskWithNoRoomForEtcdGivesTheRemedy(t *testing.T) {
	if said := playOnOwnMachine(t, "tiny disk"); !strings.Contains(said, "has 20 MiB free") || !strings.Contains(said, "set TMPDIR") {
		t.Errorf("got: %s", said)
	}
}

// playSmallDisk has a pod fill the cluster's disk, and returns what the cluster makes of it.
func playSmallDisk(args []string) error {
	if err := useTemporaryDisk(args[1], "200m"); err != nil {
		return err
	}
	ctx := context.Background()
	c, err := embedded.Start(ctx, optionsIn(args[0]))
	if err != nil {
		return err
	}
	defer func() { _ = c.Close(ctx) }()
	if _, err := podsOf(c).Create(ctx, withVolume(newPod("busybox", "sh", "-c", "cat /dev/zero > /v/file")), metav1.CreateOptions{}); err != nil {
		return err
	}
	select {
	case err := <-c.Lost():
		return fmt.Errorf("lost: %w", err)
	case <-time.After(patience):
		return errors.New("the cluster went on")
	}
}

func TestFullDiskIsTheClustersFault(t *testing.T) {
	t.Parallel()
	if said := playOnOwnMachine(t, "small disk"); !strings.HasPrefix(said, "lost: ") || !strings.Contains(said, "no space left on device") {
		t.Errorf("got: %s", said)
	}
}
