//go:build linux

package node

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/resourceversion"
	"k8s.io/klog/v2"

	"github.com/wfconform/wfconform/harness/cluster/embedded/internal/container"
)

const (
	// retryPeriod separates attempts at something that failed, such as reading a missing ConfigMap.
	retryPeriod = time.Second
	// deletionDelay stands for the time that a kubelet takes to unmount a stopped pod's volumes
	// and drop its containers. Until then the pod stays, with its terminal status, for others to see.
	deletionDelay = 1500 * time.Millisecond
	// briefInit is for how long an init container runs before that is reported. A kubelet, which looks once a second, misses
	// most that end sooner. Engines give every pod such a one, and each revision costs the API server and all who watch.
	briefInit = 500 * time.Millisecond
)

// worker runs one pod.
type worker struct {
	node *Node
	ip   string
	dir  string
	// containers lists the init containers first. The list never changes.
	containers []*podContainer

	mu      sync.Mutex
	mailbox []func()
	wake    chan struct{}

	// Only the worker's goroutine touches the rest.
	pod       *corev1.Pod
	startTime time.Time
	alarm     time.Time // When to sync again unprompted. Zero: never.
	mounted   bool
	// network is nil for a pod on the machine's.
	network *container.Network
	// claimFolders are by the volume's name.
	claimFolders map[string]string
	// killAt is when containers are killed if they outlast SIGTERM. Zero: the pod is not stopping.
	killAt     time.Time
	expired    bool
	evicted    bool
	killed     string // The container that was last ordered killed.
	finishedAt time.Time
	phase      corev1.PodPhase
	released   bool // The node has deleted the object.
	removed    bool // The object is gone.
}

func newWorker(n *Node, pod *corev1.Pod, ip string) *worker {
	w := &worker{
		node: n, pod: pod, ip: ip, dir: filepath.Join(n.options.Workspace.Dir, "pods", string(pod.UID)),
		wake: make(chan struct{}, 1), phase: corev1.PodPending, claimFolders: map[string]string{},
	}
	if pod.Spec.HostNetwork {
		w.ip = hostIP
	}
	for i, spec := range slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers) {
		w.containers = append(w.containers, newPodContainer(pod, spec, i < len(pod.Spec.InitContainers)))
	}
	return w
}

// post has the worker's goroutine call f, and then sync. It does not block.
func (w *worker) post(f func()) {
	w.mu.Lock()
	w.mailbox = append(w.mailbox, f)
	w.mu.Unlock()
	select {
	case w.wake <- struct{}{}:
	default:
	}
}

func (w *worker) readMail() {
	w.mu.Lock()
	mail := w.mailbox
	w.mailbox = nil
	w.mu.Unlock()
	for _, f := range mail {
		f()
	}
}

// observe takes a revision of the pod, unless the answer to a write has overtaken it.
func (w *worker) observe(pod *corev1.Pod) {
	if order, err := resourceversion.CompareResourceVersion(pod.ResourceVersion, w.pod.ResourceVersion); err != nil || order > 0 {
		w.pod = pod
	}
}

// due reports whether a moment has come. If not, the worker will sync again when it does.
func (w *worker) due(moment time.Time) bool {
	if !time.Now().Before(moment) {
		return true
	}
	if w.alarm.IsZero() || moment.Before(w.alarm) {
		w.alarm = moment
	}
	return false
}

func (w *worker) retryLater() { w.due(time.Now().Add(retryPeriod)) }

func (w *worker) admit(ctx context.Context) {
	w.node.admissions <- struct{}{}
	defer func() { <-w.node.admissions }()
	w.startTime = time.Now()
	w.readMail()
	w.publish(ctx) // A kubelet reports on a pod before it starts anything.
	w.sync(ctx)
}

func (w *worker) run(ctx context.Context) {
	for w.admit(ctx); !w.removed || !w.finished(); w.sync(ctx) {
		var ring <-chan time.Time
		if !w.alarm.IsZero() {
			ring = time.After(time.Until(w.alarm))
		}
		select {
		case <-w.wake:
		case <-ring:
		case <-ctx.Done():
			return
		}
	}
}

func (w *worker) sync(ctx context.Context) {
	w.alarm = time.Time{}
	w.readMail()
	if !w.finished() {
		w.obey()
		if w.decideToStop(); !w.stopping() {
			w.startContainers(ctx)
			w.decideToStop() // A container may have failed to start.
		}
		if w.stopping() {
			w.stopContainers()
		}
		w.phase = w.livePhase()
	}
	if !w.stopping() && slices.ContainsFunc(w.containers, w.mayBeBrief) {
		return
	}
	// The containers' ends come first and the terminal phase in a revision of its own, as from a kubelet.
	published := w.publish(ctx)
	if w.stopping() && !w.finished() && !slices.ContainsFunc(w.containers, (*podContainer).running) {
		w.finish()
		w.network.Close()
		published = w.publish(ctx)
		if err := os.RemoveAll(w.dir); err != nil {
			klog.ErrorS(err, "Cannot free a pod's volumes", "pod", klog.KObj(w.pod))
		}
	}
	if published && w.finished() && w.pod.DeletionTimestamp != nil {
		w.release(ctx)
	}
}

func (w *worker) mayBeBrief(c *podContainer) bool {
	return c.role == roleInit && c.running() && !w.due(c.status.State.Running.StartedAt.Add(briefInit))
}

func (w *worker) stopping() bool { return !w.killAt.IsZero() }
func (w *worker) finished() bool { return !w.finishedAt.IsZero() }

// release completes a graceful deletion.
func (w *worker) release(ctx context.Context) {
	if w.released || w.removed || w.vanished() || !w.due(w.finishedAt.Add(deletionDelay)) {
		return
	}
	options := metav1.NewDeleteOptions(0)
	options.Preconditions = metav1.NewUIDPreconditions(string(w.pod.UID))
	err := w.node.options.Client.CoreV1().Pods(w.pod.Namespace).Delete(ctx, w.pod.Name, *options)
	if w.released = err == nil || apierrors.IsNotFound(err) || apierrors.IsConflict(err); !w.released {
		klog.ErrorS(err, "Cannot delete a pod", "pod", klog.KObj(w.pod))
		w.retryLater()
	}
}
