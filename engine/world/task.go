package world

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/artifact"
	"github.com/wfconform/wfconform/engine/internal/expression"
	"github.com/wfconform/wfconform/engine/internal/task"
	"github.com/wfconform/wfconform/engine/internal/task/perform"
	"github.com/wfconform/wfconform/engine/internal/task/resource"
	"github.com/wfconform/wfconform/engine/world/internal/proc"
)

// taskHost is a virtual pod, as the task of a resource, HTTP or data template sees it.
type taskHost struct {
	*container
	process *proc.Process
	// absent is the last object that was asked for in vain.
	absent resource.Ref
	// foreign says that the task's object is of a kind whose defaults and status the world does not give.
	foreign bool
}

// runTask is the engine's program in a task's pod.
func (c *container) runTask(p *proc.Process, args []string) int {
	host := &taskHost{container: c, process: p}
	if c.stub != nil {
		host.completeStub()
		return c.stub.run(p, args)
	}
	outcome, err := perform.Run(c.pod.plan.Task, host)
	err = host.excuse(err)
	p.Printf(1, "%s\n", outcome.Result)
	for i, value := range outcome.Outputs {
		if host.isKnown(value) {
			err = errors.Join(err, p.FS.WriteFile(task.OutputPath(i), []byte(value+"\n")))
		} else {
			c.pod.guessed = true
		}
	}
	if err == nil {
		return 0
	}
	p.Printf(2, "%v\n", err)
	c.pod.w.Halt(p.FS.WriteFile(corev1.TerminationMessagePathDefault, []byte(err.Error())))
	return task.FailureCode
}

// excuse makes an assumption of a failure that only the world's emptiness has caused.
func (h *taskHost) excuse(err error) error {
	switch r := h.pod.plan.Task.Resource; {
	case errors.Is(err, errOutside):
		return nil
	case !h.pod.w.options.Lenient || h.absent.Kind == "":
	case apierrors.IsNotFound(err):
		h.assume(fmt.Sprintf("the %s exists, and the step succeeds", h.absent))
		return nil
	case err == nil && r != nil && r.Action == api.ActionGet:
		h.assume(fmt.Sprintf("there is no %s", h.absent))
	}
	return err
}

func (h *taskHost) isKnown(output string) bool {
	return !h.foreign && h.stub == nil || output != "" && output != "null"
}

// completeStub performs the action of a resource template that is stubbed to succeed, so that later steps find its object.
// It waits for nothing. The object gives those outputs that the stub leaves out.
func (h *taskHost) completeStub() {
	work, stub := h.pod.plan.Task, *h.stub
	if work.Resource == nil || stub.ExitCode != 0 || stub.OOM {
		return
	}
	outcome, _ := perform.Run(work, h) // The stub says how the step ends.
	stub.Outputs = map[string]string{}
	for i, value := range outcome.Outputs {
		if h.isKnown(value) {
			stub.Outputs[work.Outputs[i].Name] = value
		}
	}
	maps.Copy(stub.Outputs, h.stub.Outputs)
	h.stub = &stub
}

func (h *taskHost) Cluster() (resource.Cluster, error) { return taskCluster{h}, nil }

func (h *taskHost) ReadFile(name string) ([]byte, error) {
	file, err := h.process.FS.File(h.process.Abs(name))
	if h.pod.guessed && (err != nil || len(file.Data()) == 0) {
		h.assume("the manifest in " + name + " is taken, and the step succeeds")
		return nil, errOutside
	} else if err != nil {
		return nil, fmt.Errorf("open %s: %w", name, err)
	}
	return file.Data(), nil
}

func (h *taskHost) Evaluator() *expression.Evaluator {
	return expression.New(h.pod.w.Now(), h.pod.w.surroundings(h.pod.workflow.object))
}

func (h *taskHost) Keys(folder artifact.Location) ([]string, error) {
	keys, err := artifact.Keys(context.Background(), h.store(h.process), folder)
	if errors.Is(err, errOutside) {
		h.assume(fmt.Sprintf("%s can be listed", folder))
	}
	return keys, err
}

func (h *taskHost) Client(timeout time.Duration, _ bool) *http.Client {
	return &http.Client{Transport: taskTransport{h, h.pod.w.Now().Add(timeout)}}
}

// taskTransport carries a task's requests, until its deadline.
type taskTransport struct {
	*taskHost
	deadline time.Time
}

func (t taskTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	sent := HTTPRequest{Method: request.Method, URL: request.URL.String(), Header: request.Header}
	if request.Body != nil {
		sent.Body, _ = io.ReadAll(request.Body) // It is in memory.
	}
	var reply *HTTPReply
	t.process.Await(func(done func()) func() {
		timer := t.pod.w.clock.At(t.deadline, done)
		cancel := t.pod.w.http(sent, func(answer HTTPReply) { reply = &answer; done() })
		return func() { timer.Stop(); cancel() }
	})
	if reply == nil {
		return nil, context.DeadlineExceeded
	} else if reply.Unknown {
		t.assume(fmt.Sprintf("the %s request to %s succeeds at once", request.Method, request.URL.Host))
		return nil, errOutside
	}
	return &http.Response{StatusCode: reply.Status, Header: reply.Header, Body: io.NopCloser(bytes.NewReader(reply.Body)), Request: request}, nil
}
