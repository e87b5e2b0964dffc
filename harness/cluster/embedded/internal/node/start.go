//go:build linux

package node

import (
	"context"
	"errors"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/klog/v2"
	podutil "k8s.io/kubernetes/pkg/api/v1/pod"
	"k8s.io/kubernetes/pkg/kubelet/util/format"

	"github.com/wfconform/wfconform/harness/cluster/embedded/internal/image"
)

// startContainers starts the init containers one at a time, then the others together.
func (w *worker) startContainers(ctx context.Context) {
	if !w.mounted && !w.mountVolumes(ctx) {
		return
	}
	for _, c := range w.containers {
		if !c.running() && !c.done() {
			w.startWhenDue(ctx, c)
		}
		c.passed = c.passed || c.role == roleMain || c.role == roleInit && c.succeeded() || c.role == roleSidecar && *c.status.Started
		if !c.passed {
			return
		}
	}
}

// mountVolumes reports whether it could. A kubelet gives the cause only in an event; here it is in the status too.
func (w *worker) mountVolumes(ctx context.Context) bool {
	first := w.containers[0]
	if !w.due(first.startAt) {
		return false
	}
	for _, volume := range w.pod.Spec.Volumes {
		var err error
		switch {
		case volume.Image != nil: // It is pulled with the containers that mount it.
		case volume.PersistentVolumeClaim != nil:
			err = w.attach(ctx, volume)
		default:
			err = w.source().WriteVolume(ctx, volume, w.volumeDir(volume.Name))
		}
		if err != nil {
			w.postpone(first, first.status.State.Waiting.Reason, fmt.Errorf("MountVolume.SetUp failed for volume %q: %w", volume.Name, err))
			return false
		}
	}
	w.mounted = true
	return true
}

func (w *worker) startWhenDue(ctx context.Context, c *podContainer) {
	if !w.due(c.startAt) {
		if end := c.status.State.Terminated; end != nil {
			c.wait("CrashLoopBackOff", fmt.Sprintf("back-off %s restarting failed container=%s pod=%s",
				c.startAt.Sub(end.FinishedAt.Time).Round(firstBackOff), c.spec.Name, format.Pod(w.pod)))
		}
		return
	}
	for current := range podutil.ContainerIter(&w.pod.Spec, podutil.InitContainers|podutil.Containers) {
		if current.Name == c.spec.Name {
			c.spec.Image = current.Image // It may be changed while the pod waits.
		}
	}
	for _, m := range c.spec.VolumeMounts {
		if source := w.volume(m.Name).Image; source != nil {
			if _, pulled := w.pull(c, source.Reference, source.PullPolicy); !pulled {
				return
			}
		}
	}
	found, pulled := w.pull(c, c.spec.Image, c.spec.ImagePullPolicy)
	if !pulled {
		return
	}
	if err := w.joinNetwork(); err != nil {
		w.postpone(c, "CreateContainerError", err)
		return
	}
	spec, err := w.containerSpec(ctx, c, found)
	switch {
	case err != nil:
		w.postpone(c, "CreateContainerConfigError", err)
	case len(spec.Args) == 0:
		w.postpone(c, "CreateContainerError", errors.New("failed to generate spec: no command specified"))
	default:
		w.launch(ctx, c, spec, found.Name)
	}
}

// postpone reports why a container cannot start, and tries again later.
func (w *worker) postpone(c *podContainer, reason string, err error) {
	w.node.checkMachine(err)
	if old := c.status.State.Waiting; old == nil || old.Message != err.Error() {
		klog.InfoS("Container cannot start", "pod", klog.KObj(w.pod), "container", c.spec.Name, "cause", err)
		event := "Failed"
		if !w.mounted {
			event = "FailedMount"
		}
		w.tell(c, corev1.EventTypeWarning, event, err.Error())
	}
	c.wait(reason, err.Error())
	c.startAt = time.Now().Add(retryPeriod)
	w.due(c.startAt)
}

// pull finds an image that the container needs. If there is none, the container's status says so.
func (w *worker) pull(c *podContainer, name string, policy corev1.PullPolicy) (image.Image, bool) {
	found, err := w.node.options.Images.Find(name)
	switch {
	case err == nil:
	case errors.Is(err, image.ErrInvalidName):
		w.postpone(c, "InvalidImageName", err)
	case policy == corev1.PullNever:
		c.wait("ErrImageNeverPull", fmt.Sprintf("Container image %q is not present with pull policy of Never", name))
	case c.startAt.IsZero():
		w.postpone(c, "ErrImagePull", fmt.Errorf("failed to pull and unpack image %q: %w", found.Name, err))
	default:
		c.wait("ImagePullBackOff", fmt.Sprintf("Back-off pulling image %q: ErrImagePull: %v", name, err))
	}
	return found, err == nil
}
