package pods

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	corev1 "k8s.io/api/core/v1"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/artifact/transfer"
	"github.com/wfconform/wfconform/engine/internal/executor"
)

// ExecutorContainer is the init container that installs the executor.
const ExecutorContainer = "init"

const (
	volumeName = "wfconform"
	// maxArgBytes stays under Linux's limit on one argument, 128 KiB.
	maxArgBytes = 100 << 10
	// nobody is the init container's user unless the pod names one.
	nobody = 65532
)

// addExecutor puts the executor in front of each container's command. The plan travels as the init container's arguments.
func (r Request) addExecutor(pod *corev1.Pod, plan executor.Plan) error {
	if slices.ContainsFunc(pod.Spec.InitContainers, func(c corev1.Container) bool { return c.Name == ExecutorContainer }) {
		return fmt.Errorf("initContainers: the name '%s' is taken by the engine's own container", ExecutorContainer)
	}
	mount, supervised := corev1.VolumeMount{Name: volumeName, MountPath: executor.Dir}, false
	for i := range pod.Spec.Containers {
		c := &pod.Spec.Containers[i]
		if !IsMain(pod, c.Name) {
			continue
		}
		if len(c.Command) == 0 {
			if feature := needsExecutor(c.Name, plan); feature != "" {
				return &api.UnsupportedError{Fields: []string{feature}}
			}
			continue // Only the registry knows the image's command, so it runs by itself.
		}
		supervise(c, mount, plan.Set != nil)
		supervised = true
	}
	args, err := encodePlan(plan)
	if err != nil || !supervised {
		return err
	}
	for i := range pod.Spec.Containers {
		if c := &pod.Spec.Containers[i]; !IsMain(pod, c.Name) && len(c.Command) > 0 {
			// A first process ignores the signals that it has no handler for, so it would outlive main by the grace period.
			c.Command, c.VolumeMounts = slices.Concat([]string{executor.InstalledPath, "sidecar"}, c.Command), append(slices.Clip(c.VolumeMounts), mount)
		}
	}
	pod.Spec.Volumes = append(pod.Spec.Volumes, corev1.Volume{
		Name: volumeName, VolumeSource: corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}},
	})
	pod.Spec.InitContainers = slices.Insert(pod.Spec.InitContainers, 0, corev1.Container{
		Name: ExecutorContainer, Image: r.ExecutorImage, ImagePullPolicy: corev1.PullIfNotPresent,
		Command: []string{executor.ImagePath, "install"}, Args: args,
		VolumeMounts: []corev1.VolumeMount{mount}, SecurityContext: restricted(pod.Spec.SecurityContext),
	})
	return nil
}

// needsExecutor names what a container without a command cannot do, or returns "".
func needsExecutor(container string, plan executor.Plan) string {
	switch {
	case container == api.MainContainer && (plan.CaptureResult || plan.Script != "" || len(plan.Outputs) > 0):
		return "outputs or a script source in a template without a command"
	case plan.Keep != nil:
		return "output artifacts or archived logs in a template without a command"
	case plan.Set != nil && (len(plan.Set.Dependencies) > 0 || plan.Set.Tries > 1):
		return "dependencies or retries in a containerSet with a container that has no command"
	}
	return ""
}

func supervise(c *corev1.Container, mount corev1.VolumeMount, inSet bool) {
	c.Command = slices.Concat([]string{executor.InstalledPath, "run"}, c.Command)
	c.VolumeMounts = append(slices.Clip(c.VolumeMounts), mount)
	c.Env = append(slices.Clip(c.Env), corev1.EnvVar{Name: executor.PodUIDVariable, ValueFrom: &corev1.EnvVarSource{
		FieldRef: &corev1.ObjectFieldSelector{APIVersion: "v1", FieldPath: "metadata.uid"},
	}})
	if inSet {
		c.Env = append(c.Env, corev1.EnvVar{Name: executor.ContainerVariable, Value: c.Name})
	}
}

func restricted(pod *corev1.PodSecurityContext) *corev1.SecurityContext {
	context := &corev1.SecurityContext{
		RunAsNonRoot: new(true), AllowPrivilegeEscalation: new(false), ReadOnlyRootFilesystem: new(true),
		Capabilities:   &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}},
		SeccompProfile: &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault},
	}
	if pod == nil || pod.RunAsUser == nil || *pod.RunAsUser == 0 {
		context.RunAsUser = new(int64(nobody))
	}
	return context
}

func encodePlan[T executor.Plan | transfer.Plan](plan T) ([]string, error) {
	data, err := json.Marshal(plan)
	if err != nil {
		return nil, fmt.Errorf("encoding the executor's plan: %w", err)
	}
	text := strings.ReplaceAll(string(data), "$", `\u0024`) // or the kubelet would expand $(NAME) and $$
	var args []string
	for len(text) > maxArgBytes {
		end := maxArgBytes
		for !utf8.RuneStart(text[end]) {
			end--
		}
		args, text = append(args, text[:end]), text[end:]
	}
	return append(args, text), nil
}

// Plan reads the plan back from a pod. It is empty if the pod has no executor.
func Plan(pod *corev1.Pod) (executor.Plan, error) {
	var plan executor.Plan
	for _, c := range pod.Spec.InitContainers {
		if c.Name != ExecutorContainer {
			continue
		}
		if err := json.Unmarshal([]byte(strings.Join(c.Args, "")), &plan); err != nil {
			return plan, fmt.Errorf("reading the plan of pod %s: %w", pod.Name, err)
		}
	}
	return plan, nil
}

// Command returns the user's command and arguments from a container, or nil if it has no executor.
func Command(c corev1.Container) []string {
	if len(c.Command) < 3 || c.Command[0] != executor.InstalledPath {
		return nil
	}
	return slices.Concat(c.Command[2:], c.Args)
}
