package deploy

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/wfconform/wfconform/harness/internal/podexec"
	"github.com/wfconform/wfconform/harness/programs"
)

// The harness's own pods need no image of wfconform: each is busybox, into which the program is copied.
const (
	ownProgram = "/tmp/wfconform"
	// awaitProgram runs the program with its arguments once that is there. With none, it only keeps the pod going.
	awaitProgram = `[ $# -gt 0 ] || exec sleep 2147483647; until [ -e "$0" ]; do sleep 0.2; done; exec "$0" "$@"`
	// receiveProgram takes its size, since a stream that is cut short looks like one that has ended.
	receiveProgram = `cat >"$0.part" && [ "$(wc -c <"$0.part")" -eq "$1" ] && chmod +x "$0.part" && mv "$0.part" "$0"`
)

// Serve runs wfconform with a container's arguments, in a pod of the plan's namespace that has no rights.
// It returns the pod's address, which the arguments have as $(POD_IP), once the container is ready.
func (i *Installation) Serve(ctx context.Context, name string, container corev1.Container) (ip string, err error) {
	namespace := cmp.Or(i.joined, i.installer.namespace)
	if _, ip, err = i.startOwnPod(ctx, namespace, name, container, corev1.PodSpec{AutomountServiceAccountToken: new(false)}); err == nil {
		_, err = i.awaitPod(ctx, namespace, name, func(status corev1.ContainerStatus) bool { return status.Ready })
	}
	return ip, err
}

// startOwnPod returns once the pod has the program.
func (i *Installation) startOwnPod(ctx context.Context, namespace, name string, container corev1.Container, spec corev1.PodSpec) (host podexec.Container, ip string, err error) {
	host = podexec.Container{Config: i.installer.GetConfig(), Namespace: namespace, Pod: name, Name: programs.CLI}
	if i.joined != "" {
		ip, err = i.awaitPod(ctx, namespace, name, isRunning)
		return host, ip, err
	}
	path, architecture, err := programs.ForPods()
	if err != nil {
		return host, "", err
	}
	program, err := os.Open(path)
	if err != nil {
		return host, "", err
	}
	defer func() { _ = program.Close() }()
	info, err := program.Stat()
	if err != nil {
		return host, "", err
	}
	// An autoscaler must not take it to empty a node, as nothing would replace it.
	stays := map[string]string{"cluster-autoscaler.kubernetes.io/safe-to-evict": "false", "karpenter.sh/do-not-disrupt": "true"}
	meta := metav1.ObjectMeta{Namespace: namespace, Name: name, Labels: i.installer.labels, Annotations: stays}
	pod := &corev1.Pod{ObjectMeta: meta, Spec: OwnPod(i.shellImage, architecture, container, spec)}
	// A namespace that is new may lack its service account yet.
	err = await(ctx, "the service account of the pod "+name, func(ctx context.Context) (bool, error) {
		err := i.installer.Get(ctx, cmp.Or(spec.ServiceAccountName, "default"), namespace, &corev1.ServiceAccount{})
		if apierrors.IsForbidden(err) {
			return true, nil // Then the namespace is not one that we made.
		}
		return err == nil, err
	})
	if err == nil {
		err = i.installer.Create(context.WithoutCancel(ctx), pod)
	}
	if err == nil {
		ip, err = i.awaitPod(ctx, namespace, name, isRunning)
	}
	if err != nil {
		return host, "", err
	}
	if err := host.Run(ctx, []string{"sh", "-c", receiveProgram, ownProgram, strconv.FormatInt(info.Size(), 10)}, program, io.Discard); err != nil {
		return host, "", fmt.Errorf("copy %s into the pod: %w", path, err)
	}
	return host, ip, nil
}

func isRunning(status corev1.ContainerStatus) bool { return status.State.Running != nil }

// OwnPod is a pod of busybox for a program of an architecture. It meets the restricted Pod Security level.
func OwnPod(image, architecture string, container corev1.Container, spec corev1.PodSpec) corev1.PodSpec {
	container.Name, container.Image, container.ImagePullPolicy = programs.CLI, image, corev1.PullIfNotPresent
	spec.NodeSelector = labels.Merge(spec.NodeSelector, labels.Set{corev1.LabelOSStable: "linux", corev1.LabelArchStable: architecture})
	container.Command = []string{"sh", "-c", awaitProgram, ownProgram}
	container.Env = append(container.Env, corev1.EnvVar{Name: "POD_IP", ValueFrom: &corev1.EnvVarSource{FieldRef: &corev1.ObjectFieldSelector{FieldPath: "status.podIP"}}})
	container.VolumeMounts = []corev1.VolumeMount{{Name: "files", MountPath: "/tmp"}}
	// Without a request it would wait for a processor behind every other pod.
	container.Resources.Requests = corev1.ResourceList{corev1.ResourceCPU: resource.MustParse("100m")}
	container.SecurityContext = &corev1.SecurityContext{AllowPrivilegeEscalation: new(false), Capabilities: &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}}}
	spec.Containers, spec.RestartPolicy, spec.TerminationGracePeriodSeconds = []corev1.Container{container}, corev1.RestartPolicyNever, new(int64(1))
	spec.Volumes = []corev1.Volume{{Name: "files", VolumeSource: corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}}}}
	spec.SecurityContext = &corev1.PodSecurityContext{
		RunAsNonRoot: new(true), RunAsUser: new(int64(65532)), SeccompProfile: &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault},
	}
	return spec
}

// awaitPod returns the address of a pod of one container, once that is as wanted.
func (i *Installation) awaitPod(ctx context.Context, namespace, name string, wanted func(corev1.ContainerStatus) bool) (ip string, err error) {
	err = await(ctx, "the pod "+name, func(ctx context.Context) (bool, error) {
		var pod corev1.Pod
		if err := i.installer.Get(ctx, name, namespace, &pod); err != nil {
			return false, err
		}
		status := pod.Status
		switch ip = status.PodIP; {
		case status.Phase == corev1.PodFailed || status.Phase == corev1.PodSucceeded:
			return false, fmt.Errorf("it is %s", status.Phase)
		case len(status.ContainerStatuses) == 0 && len(status.Conditions) > 0:
			return false, notYet("it has not started: " + status.Conditions[0].Message)
		case len(status.ContainerStatuses) == 0:
			return false, nil
		case status.ContainerStatuses[0].State.Waiting != nil:
			return false, notYet("it is waiting: " + status.ContainerStatuses[0].State.Waiting.Reason)
		}
		return ip != "" && wanted(status.ContainerStatuses[0]), nil
	})
	return ip, err
}
