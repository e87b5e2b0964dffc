//go:build linux

package node

import (
	"bytes"
	"context"
	"crypto/rand"
	"io"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/wfconform/wfconform/harness/cluster/embedded/internal/container"
	"github.com/wfconform/wfconform/harness/cluster/embedded/internal/logs"
	"github.com/wfconform/wfconform/harness/cluster/embedded/internal/memory"
)

// A kubelet's bounds on a termination message, and on one taken from the log.
const (
	maxMessageBytes  = 4096
	maxFallbackBytes = 2048
	maxFallbackLines = 80
)

// run is one run of a container.
type run struct {
	id, image string
	startedAt metav1.Time
	log       logs.Buffer
	// process is nil if the container failed to start.
	process *container.Process
	limit   memory.Limit
	// drained is closed when the log is complete.
	drained    chan struct{}
	exited     atomic.Bool
	terminated sync.Once
}

func (r *run) alive() bool { return r.process != nil && !r.exited.Load() }

// terminate sends SIGTERM, once.
func (r *run) terminate() { r.terminated.Do(func() { r.process.Signal(syscall.SIGTERM) }) }

func (w *worker) launch(ctx context.Context, c *podContainer, spec container.Spec, image string) {
	id := strings.ToLower(rand.Text())
	r := &run{id: "wfconform://" + id, image: image, startedAt: metav1.Now(), drained: make(chan struct{})}
	err := w.node.startProcess(r, id, w.network, spec, c.spec.Resources.Limits.Memory().Value())
	c.began(r)
	if err != nil {
		w.node.checkMachine(err)
		w.tell(c, corev1.EventTypeWarning, "Failed", "Error: "+err.Error())
		r.log.End()
		c.ended(&corev1.ContainerStateTerminated{
			ExitCode: 128, Reason: "StartError", Message: "unable to start container process: " + err.Error(),
			StartedAt: metav1.Unix(0, 0), FinishedAt: metav1.Now(), ContainerID: r.id,
		})
		w.post(func() {}) // It may be due for a restart.
		return
	}
	c.enter(corev1.ContainerState{Running: &corev1.ContainerStateRunning{StartedAt: r.startedAt}})
	w.tell(c, corev1.EventTypeNormal, "Started", "Container started")
	ctx, stopProbes := context.WithCancel(ctx)
	w.startProbes(ctx, c, r)
	go func() {
		end := r.await()
		stopProbes()
		w.node.checkDisk()
		failed := end.ExitCode != 0
		end.Message = r.message(w.messageFile(c), failed && c.spec.TerminationMessagePolicy == corev1.TerminationMessageFallbackToLogsOnError)
		w.post(func() { c.ended(end) })
	}()
}

func (n *Node) startProcess(r *run, id string, network *container.Network, spec container.Spec, memoryLimit int64) error {
	output, input, err := os.Pipe()
	if err != nil {
		return err
	}
	defer func() { _ = input.Close() }()
	go func() {
		_, _ = io.Copy(&r.log, output)
		_ = output.Close()
		r.log.End()
		close(r.drained)
	}()
	if r.limit, err = memory.NewLimit(n.options.Workspace.Cgroup, id, memoryLimit); err != nil {
		return err
	}
	runtime := n.options.Runtime
	runtime.Network = network
	if r.process, err = runtime.Start(spec, input, r.limit.Confine); err != nil {
		r.limit.Release()
		return err
	}
	r.limit.Enforce(r.process.PID(), func() { r.process.Signal(syscall.SIGKILL) })
	return nil
}

func (r *run) await() *corev1.ContainerStateTerminated {
	end := &corev1.ContainerStateTerminated{ExitCode: int32(r.process.Wait()), StartedAt: r.startedAt, ContainerID: r.id}
	end.FinishedAt = metav1.Now()
	r.exited.Store(true)
	<-r.drained
	switch {
	case r.limit.Release():
		end.ExitCode, end.Reason = 137, "OOMKilled"
	case end.ExitCode == 0:
		end.Reason = "Completed"
	default:
		end.Reason = "Error"
	}
	return end
}

// message reads the end of the termination message, or of the log if that is empty and fallBack is set.
func (r *run) message(path string, fallBack bool) string {
	text := fileTail(path, maxMessageBytes)
	if len(text) == 0 && fallBack {
		var log bytes.Buffer
		_ = r.log.Copy(context.Background(), &log, logs.Query{Tail: new(int64(maxFallbackLines))}) // A buffer cannot fail.
		text = log.Bytes()[max(log.Len()-maxFallbackBytes, 0):]
	}
	return strings.ToValidUTF8(string(text), "\uFFFD")
}

func fileTail(path string, size int64) []byte {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	_, _ = file.Seek(-size, io.SeekEnd) // A shorter file is read from its start.
	tail, _ := io.ReadAll(io.LimitReader(file, size))
	return tail
}
