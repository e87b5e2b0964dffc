package pods

import (
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/artifact"
	"github.com/wfconform/wfconform/engine/internal/artifact/transfer"
	"github.com/wfconform/wfconform/engine/internal/executor"
	"github.com/wfconform/wfconform/engine/internal/vars"
)

// The containers that move artifacts, and their commands of [EnginePath]. Only a pod that needs one has it.
const (
	LoadContainer = "wfconform-load"
	LoadCommand   = "load-artifacts"
	SaveContainer = "wfconform-save"
	SaveCommand   = "save-artifacts"
)

// The volume of the input artifacts, and where the loader has it.
const (
	InputsVolume = "wfconform-inputs"
	InputsDir    = "/var/run/wfconform-inputs"
)

// mirrorDir is where a mover has those of main's volumes that it needs.
const mirrorDir = "/mnt/main"

// mover is such a container in the making.
type mover struct {
	transfer.Plan
	main   corev1.Container
	mounts []corev1.VolumeMount
}

func newMover(main corev1.Container) *mover { return &mover{main: main} }

// reach mounts the volume that a path of main lies on, and those below the path. It returns "" if it lies on none.
func (m *mover) reach(name string) string {
	holds := func(outer, inner string) bool {
		return strings.HasPrefix(inner+"/", strings.TrimSuffix(outer, "/")+"/")
	}
	if !slices.ContainsFunc(m.main.VolumeMounts, func(mount corev1.VolumeMount) bool { return holds(path.Join("/", mount.MountPath), name) }) {
		return ""
	}
	for _, mount := range m.main.VolumeMounts {
		point := path.Join("/", mount.MountPath)
		mount.MountPath, mount.ReadOnly, mount.RecursiveReadOnly, mount.MountPropagation = path.Join(mirrorDir, point), false, nil, nil
		isNew := !slices.ContainsFunc(m.mounts, func(other corev1.VolumeMount) bool { return other.MountPath == mount.MountPath })
		if isNew && (holds(point, name) || holds(name, point)) {
			m.mounts = append(m.mounts, mount)
		}
	}
	return path.Join(mirrorDir, name)
}

func (m *mover) writesTo(at artifact.Location) bool {
	return slices.ContainsFunc(m.Items, func(item transfer.Item) bool { return vars.JSON(item.Location) == vars.JSON(at) })
}

func (r Request) moverContainer(pod *corev1.Pod, m *mover, name, command string, own corev1.VolumeMount) (c corev1.Container, err error) {
	if r.TaskImage == "" {
		return c, ErrNoTaskImage
	}
	env := []corev1.EnvVar{{Name: executor.PodUIDVariable, ValueFrom: &corev1.EnvVarSource{FieldRef: &corev1.ObjectFieldSelector{APIVersion: "v1", FieldPath: "metadata.uid"}}}}
	if slices.ContainsFunc(m.mounts, func(mount corev1.VolumeMount) bool { return mount.SubPathExpr != "" }) {
		env = append(env, m.main.Env...)
	}
	var places []artifact.Location
	for _, item := range m.Items {
		if !item.IsComplete() && !m.Repository.IsSet() {
			if m.Repository, err = r.Repository(); err != nil {
				return c, fmt.Errorf("artifact %s: %w", item.Name, err)
			}
		}
		places = append(places, m.Where(item))
	}
	args, err := encodePlan(m.Plan)
	return corev1.Container{
		Name: name, Image: r.TaskImage, ImagePullPolicy: corev1.PullIfNotPresent, Command: []string{EnginePath, command}, Args: args,
		Env: append(env, Credentials(places...)...), VolumeMounts: append(m.mounts, own), SecurityContext: asUserOf(m.main, pod.Spec.SecurityContext),
	}, err
}

// asUserOf lets a mover share files with main, and meet the Pod Security level that main meets. It gets none of main's privileges.
func asUserOf(main corev1.Container, pod *corev1.PodSecurityContext) *corev1.SecurityContext {
	context := main.SecurityContext.DeepCopy()
	if context == nil {
		context = &corev1.SecurityContext{}
	}
	context.Privileged, context.ProcMount, context.AllowPrivilegeEscalation = nil, nil, new(false)
	if context.Capabilities != nil {
		context.Capabilities.Add = nil
	}
	if pod == nil {
		pod = &corev1.PodSecurityContext{}
	}
	// Main's image names its user then, and the engine's does not.
	if nonRoot := slices.DeleteFunc([]*bool{context.RunAsNonRoot, pod.RunAsNonRoot}, func(b *bool) bool { return b == nil }); len(nonRoot) > 0 && *nonRoot[0] {
		if context.RunAsUser == nil && pod.RunAsUser == nil {
			context.RunAsUser = new(int64(nobody))
		}
	}
	return context
}

// Transfers reads the plans of a pod's movers back, by container.
func Transfers(pod *corev1.Pod) (plans map[string]*transfer.Plan, _ error) {
	for _, c := range slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers) {
		if !isMover(c.Name) {
			continue
		}
		if plans == nil {
			plans = map[string]*transfer.Plan{}
		}
		plans[c.Name] = &transfer.Plan{}
		if err := json.Unmarshal([]byte(strings.Join(c.Args, "")), plans[c.Name]); err != nil {
			return nil, fmt.Errorf("reading the artifacts of pod %s: %w", pod.Name, err)
		}
	}
	return plans, nil
}

func isMover(container string) bool { return container == LoadContainer || container == SaveContainer }

// saverOf returns nil if the pod saves nothing.
func saverOf(pod *corev1.Pod) *corev1.ContainerState {
	if i := slices.IndexFunc(pod.Status.ContainerStatuses, func(c corev1.ContainerStatus) bool { return c.Name == SaveContainer }); i >= 0 {
		return &pod.Status.ContainerStatuses[i].State
	}
	return nil
}

// Saved returns the output artifacts that a pod has put in their store.
func Saved(pod *corev1.Pod) (api.Artifacts, error) {
	state := saverOf(pod)
	if state == nil || state.Terminated == nil {
		return nil, nil
	}
	plans, err := Transfers(pod)
	if err != nil || plans[SaveContainer] == nil {
		return nil, err
	}
	return plans[SaveContainer].Listed(transfer.ReadOutcome(state.Terminated.Message)), nil
}

// lastSaveTime is how long the saver gets after a main container has died so early that the saver may never have seen it.
const lastSaveTime = 30 * time.Second

// awaitSaver keeps a node from ending before its artifacts are in the store.
func (s *State) awaitSaver(pod *corev1.Pod) {
	if saver := saverOf(pod); saver == nil || saver.Terminated != nil || !s.Phase.Finished() || pod.Status.Phase == corev1.PodFailed {
		return
	}
	if slices.ContainsFunc(pod.Status.ContainerStatuses, func(c corev1.ContainerStatus) bool {
		ended := c.State.Terminated
		return IsMain(pod, c.Name) && ended != nil && ended.ExitCode != 0 && ended.Reason != "Error"
	}) {
		s.SettlesBy = s.FinishedAt.Add(lastSaveTime)
		return
	}
	s.Phase, s.Message = api.Running, ""
}

// moverMessage leaves out which artifacts were saved.
func moverMessage(c corev1.ContainerStatus) string {
	if problem := transfer.ReadOutcome(c.State.Terminated.Message).Problem; problem != "" {
		return problem
	}
	return exitMessage(c)
}
