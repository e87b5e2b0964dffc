//go:build linux

package node

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/cri-streaming/pkg/streaming/remotecommand"
	utilexec "k8s.io/utils/exec"

	"github.com/wfconform/wfconform/harness/cluster/embedded/internal/container"
)

// A kubelet's time-outs for exec.
const (
	streamIdleTimeout     = 4 * time.Hour
	streamCreationTimeout = 30 * time.Second
)

// Serve answers the API server's requests for logs and exec. It returns when the node can no longer work.
func (n *Node) Serve() error {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /containerLogs/{namespace}/{pod}/{container}", n.serveLogs)
	mux.HandleFunc("/exec/{namespace}/{pod}/{container}", n.serveExec)
	server := &http.Server{Handler: mux, TLSConfig: n.options.TLS, ReadHeaderTimeout: time.Minute}
	go func() { n.failures <- server.ServeTLS(n.listener, "", "") }()
	return <-n.failures
}

// lookUp finds the container that a request names.
func (n *Node) lookUp(request *http.Request) (*corev1.Pod, *podContainer, error) {
	pod, err := n.options.Pods.Lister().Pods(request.PathValue("namespace")).Get(request.PathValue("pod"))
	if err != nil {
		return nil, nil, errors.New("pod does not exist")
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	if w, known := n.workers[pod.UID]; known {
		for _, c := range w.containers {
			if c.spec.Name == request.PathValue("container") {
				return pod, c, nil
			}
		}
	}
	return nil, nil, fmt.Errorf("container not found (%q)", request.PathValue("container"))
}

func (n *Node) serveLogs(w http.ResponseWriter, request *http.Request) {
	pod, c, err := n.lookUp(request)
	if err != nil {
		http.Error(w, err.Error(), http.StatusNotFound)
		return
	}
	r, absent := c.latest.Load(), "container %q in pod %q is waiting to start"
	if request.FormValue("previous") == "true" {
		r, absent = c.previous.Load(), "previous terminated container %q in pod %q not found"
	}
	if r == nil {
		http.Error(w, fmt.Sprintf(absent, c.spec.Name, pod.Name), http.StatusBadRequest)
		return
	}
	r.log.ServeHTTP(w, request)
}

func (n *Node) serveExec(w http.ResponseWriter, request *http.Request) {
	options, err := remotecommand.NewOptions(request)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	pod, c, err := n.lookUp(request)
	if err != nil {
		http.Error(w, err.Error(), http.StatusNotFound)
		return
	}
	r := c.latest.Load()
	if r == nil || !r.alive() {
		http.Error(w, fmt.Sprintf("container not found (%q)", c.spec.Name), http.StatusInternalServerError)
		return
	}
	remotecommand.ServeExec(w, request, r, pod.Name, string(pod.UID), c.spec.Name, request.URL.Query()[corev1.ExecCommandParam],
		options, streamIdleTimeout, streamCreationTimeout, remotecommand.SupportedStreamingProtocols)
}

// ExecInContainer implements remotecommand.Executor. A request for a terminal gets pipes.
func (r *run) ExecInContainer(ctx context.Context, _, _, _ string, command []string,
	in io.Reader, out, errOut io.WriteCloser, tty bool, _ <-chan remotecommand.TerminalSize, _ time.Duration,
) error {
	if tty {
		errOut = out
	}
	code, err := r.process.Exec(ctx, command, container.Streams{In: in, Out: out, Err: errOut})
	if err == nil && code != 0 {
		return utilexec.CodeExitError{Err: fmt.Errorf("exit code %d", code), Code: code}
	}
	return err
}
