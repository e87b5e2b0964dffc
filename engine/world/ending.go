package world

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/world/internal/proc"
)

const maxTerminationMessage = 4096

// terminate is the kubelet's way to end a container.
func (c *container) terminate(cause string, grace time.Duration) {
	if c.kernel == nil {
		return
	}
	c.after(grace, func() {
		c.killed = true
		c.pod.noteGraceOver()
		c.signal(proc.SIGKILL, graceOver(grace))
	})
	c.signal(proc.SIGTERM, cause)
}

func graceOver(grace time.Duration) string {
	return fmt.Sprintf("it has outlived the grace period of %v", grace)
}

func (c *container) signal(sig proc.Signal, cause string) {
	name := "SIGTERM"
	if sig == proc.SIGKILL {
		name = "SIGKILL"
	}
	c.pod.note(Decision{Kind: noteEvent, Text: fmt.Sprintf("%s gets %s, because %s", c.spec.Name, name, cause)})
	c.signalled = true
	switch {
	case c.first == nil: // the executor is waiting, or a daemon is assumed to serve
		c.exited(128 + int(sig))
	case c.supervised:
		c.kernel.SignalAll(sig)
	default:
		c.first.Signal(sig)
	}
}

// goesOnServing keeps a daemon up whose command ended only because its server was assumed to, or whose stub gives it no end.
func (c *container) goesOnServing(status int) bool {
	_, isMain := c.pod.plan.Members[c.spec.Name]
	endless := c.stub == nil && c.guessed || c.stub != nil && c.stub.Duration == 0
	if !c.pod.plan.Daemon || !isMain || c.pod.plan.Set != nil || !endless || c.signalled || status != 0 {
		return false
	}
	if c.first = nil; c.stub == nil {
		c.assume("as a daemon, it then keeps running until it is ended")
	}
	return true
}

func (c *container) exited(status int) {
	if c.triesAgain(status) || c.goesOnServing(status) {
		return
	}
	w := c.pod.w
	ended := &corev1.ContainerStateTerminated{ExitCode: int32(status), Reason: "Error", StartedAt: c.state.Running.StartedAt, FinishedAt: w.stamp()}
	if status == 0 {
		ended.Reason = "Completed"
	}
	if c.kernel.OOMKilled {
		ended.Reason, c.killed = "OOMKilled", true
		c.pod.note(Decision{Kind: noteEvent, Text: c.spec.Name + " is killed, because it is out of memory"})
	}
	if c.kernel.Extrapolated && w.options.Lenient {
		c.assume(fmt.Sprintf("memory use, which passed %d MiB, goes on growing to the container's limit", proc.MaxMemory>>20))
	}
	if output := strings.TrimSpace(c.stdout.String() + c.stderr.String()); status != 0 && output != "" {
		last := output[strings.LastIndexByte(output, '\n')+1:]
		c.pod.note(Decision{Kind: noteEvent, Text: fmt.Sprintf("the last line from %s is %.200q", c.spec.Name, last)})
	}
	if file, err := c.kernel.FS.File(cmp.Or(c.spec.TerminationMessagePath, corev1.TerminationMessagePathDefault)); err == nil {
		ended.Message = string(file.Data()[:min(len(file.Data()), maxTerminationMessage)])
	}
	if c.supervised && !c.killed && c.spec.Name == api.MainContainer && c.pod.plan.Reports() {
		c.pod.report = c.collectOutputs(status)
	}
	c.keep(status)
	c.close()
	w.clock.After(kubeletDelay, func() {
		c.state = corev1.ContainerState{Terminated: ended}
		c.pod.advance()
	})
}

func (c *container) close() {
	for _, timer := range c.timers {
		timer.Stop()
	}
	if c.kernel != nil {
		c.kernel.Close()
		c.kernel, c.first = nil, nil
	}
}
