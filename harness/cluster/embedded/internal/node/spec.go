//go:build linux

package node

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/kubernetes/pkg/kubelet/util/format"
	"k8s.io/kubernetes/pkg/securitycontext"
	"k8s.io/utils/ptr"

	"github.com/wfconform/wfconform/harness/cluster/embedded/internal/container"
	"github.com/wfconform/wfconform/harness/cluster/embedded/internal/image"
	"github.com/wfconform/wfconform/harness/cluster/embedded/internal/podinput"
)

const defaultPath = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"

// containerSpec translates a container of the pod for the runtime.
func (w *worker) containerSpec(ctx context.Context, c *podContainer, from image.Image) (container.Spec, error) {
	if field := unsupportedField(&w.pod.Spec, &c.spec); field != "" {
		return container.Spec{}, fmt.Errorf("the embedded node does not support %s", field)
	}
	spec := container.Spec{Hostname: hostname(w.pod), Root: from.Root}
	if err := w.applySecurityContext(&spec, c, from.User); err != nil {
		return spec, err
	}
	env, err := w.source().Env(ctx, &c.spec, w.node.serviceEnv())
	if err != nil {
		return spec, err
	}
	mounts, err := w.mounts(c, env)
	if err != nil {
		return spec, err
	}
	home := "/"
	if spec.UID == 0 {
		home = "/root"
	}
	spec.Args = env.CommandLine(&c.spec, from.Entrypoint, from.Cmd)
	defaults := podinput.Env{"PATH": defaultPath, "HOSTNAME": spec.Hostname, "HOME": home}
	maps.Copy(defaults, from.Env)
	spec.Env = env.Over(defaults)
	spec.Dir = path.Join("/", cmp.Or(c.spec.WorkingDir, from.Dir))
	spec.Root.Mounts = slices.Concat(from.Root.Mounts, mounts)
	spec.Root.Files = map[string]string{"/etc/hostname": spec.Hostname + "\n", "/etc/hosts": w.hostsFile()}
	maps.Copy(spec.Root.Files, from.Root.Files)
	return spec, nil
}

// unsupportedField names a field that would change what the pod does, and which the node cannot honour.
func unsupportedField(pod *corev1.PodSpec, c *corev1.Container) string {
	usesGRPC := func(probe *corev1.Probe) bool { return probe != nil && probe.GRPC != nil }
	switch {
	case ptr.Deref(pod.ShareProcessNamespace, false):
		return "shareProcessNamespace"
	case pod.HostPID:
		return "hostPID"
	case c.Lifecycle != nil && *c.Lifecycle != corev1.Lifecycle{}:
		return "lifecycle"
	case len(c.RestartPolicyRules) > 0:
		return "restartPolicyRules"
	case usesGRPC(c.StartupProbe) || usesGRPC(c.ReadinessProbe) || usesGRPC(c.LivenessProbe):
		return "gRPC probes"
	}
	return ""
}

func (w *worker) source() podinput.Source {
	return podinput.Source{Client: w.node.options.Client, Pod: w.pod, PodIP: w.ip, HostIP: hostIP, Allocatable: w.node.capacity}
}

func (n *Node) serviceEnv() podinput.Env {
	server := n.options.APIServer
	return podinput.Env{
		"KUBERNETES_SERVICE_HOST":       server.IP.String(),
		"KUBERNETES_SERVICE_PORT":       strconv.Itoa(server.Port),
		"KUBERNETES_SERVICE_PORT_HTTPS": strconv.Itoa(server.Port),
		"KUBERNETES_PORT":               "tcp://" + server.String(),
	}
}

func hostname(pod *corev1.Pod) string {
	name := cmp.Or(pod.Spec.Hostname, pod.Name)
	return strings.TrimRight(name[:min(len(name), 63)], "-.")
}

func (w *worker) hostsFile() string {
	lines := []string{"127.0.0.1\tlocalhost", w.ip + "\t" + hostname(w.pod)}
	for _, alias := range w.pod.Spec.HostAliases {
		lines = append(lines, alias.IP+"\t"+strings.Join(alias.Hostnames, "\t"))
	}
	return strings.Join(lines, "\n") + "\n"
}

func (w *worker) applySecurityContext(spec *container.Spec, c *podContainer, user image.User) error {
	security := securitycontext.DetermineEffectiveSecurityContext(w.pod, &c.spec)
	if security.RunAsUser != nil {
		user = image.User{UID: int(*security.RunAsUser)}
	}
	spec.UID, spec.GID = user.UID, int(ptr.Deref(security.RunAsGroup, int64(user.GID)))
	spec.ReadOnlyRoot = ptr.Deref(security.ReadOnlyRootFilesystem, false)
	if spec.UID != 0 && user.Name == "" || !ptr.Deref(security.RunAsNonRoot, false) {
		return nil
	}
	problem := "container's runAsUser breaks non-root policy"
	if user.Name != "" {
		problem = fmt.Sprintf("container has runAsNonRoot and image has non-numeric user (%s), cannot verify user is non-root", user.Name)
	} else if security.RunAsUser == nil {
		problem = "container has runAsNonRoot and image will run as root"
	}
	return fmt.Errorf("%s (pod: %q, container: %s)", problem, format.Pod(w.pod), c.spec.Name)
}

func (w *worker) volumeDir(name string) string { return filepath.Join(w.dir, "volume-"+name) }

// volume finds one that a container mounts. The API server has checked that it exists.
func (w *worker) volume(name string) corev1.Volume {
	return w.pod.Spec.Volumes[slices.IndexFunc(w.pod.Spec.Volumes, func(v corev1.Volume) bool { return v.Name == name })]
}

// content is the folder that holds a volume's files.
func (w *worker) content(volume corev1.Volume) (string, error) {
	if volume.Image != nil {
		return w.node.options.Images.Folder(volume.Image.Reference)
	}
	return cmp.Or(w.claimFolders[volume.Name], w.volumeDir(volume.Name)), nil
}

func (w *worker) messageFile(c *podContainer) string {
	return filepath.Join(w.dir, "message-"+c.spec.Name)
}

func (w *worker) mounts(c *podContainer, env podinput.Env) ([]container.Mount, error) {
	shm := filepath.Join(w.dir, "shm")
	if err := errors.Join(os.MkdirAll(shm, 0o777), os.WriteFile(w.messageFile(c), nil, 0o666)); err != nil {
		return nil, err
	}
	mounts := []container.Mount{
		{Source: shm, Target: "/dev/shm", Writable: true},
		{Source: w.messageFile(c), Target: c.spec.TerminationMessagePath, Writable: true},
	}
	for _, m := range c.spec.VolumeMounts {
		volume := w.volume(m.Name)
		dir, err := w.content(volume)
		if err != nil {
			return nil, err
		}
		source, err := subPath(dir, cmp.Or(m.SubPath, env.Expand(m.SubPathExpr)))
		if err != nil {
			return nil, fmt.Errorf("failed to prepare subPath for volumeMount %q of container %q: %w", m.Name, c.spec.Name, err)
		}
		mounts = append(mounts, container.Mount{Source: source, Target: m.MountPath, Writable: isWritable(volume) && !m.ReadOnly})
	}
	return mounts, nil
}

// subPath makes the path as a folder if it is missing, and refuses one that leads out of the volume.
func subPath(volume, sub string) (string, error) {
	if sub == "" {
		return volume, nil
	}
	root, err := os.OpenRoot(volume)
	if err != nil {
		return "", err
	}
	defer func() { _ = root.Close() }()
	if _, err = root.Stat(sub); errors.Is(err, os.ErrNotExist) {
		err = root.MkdirAll(sub, 0o777)
	}
	return volume + "/" + sub, err
}
