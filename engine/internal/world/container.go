package world

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core"
	"github.com/wfconform/wfconform/engine/internal/world/internal/clock"
	"github.com/wfconform/wfconform/engine/internal/world/internal/memfs"
	"github.com/wfconform/wfconform/engine/internal/world/internal/proc"
	"github.com/wfconform/wfconform/engine/internal/world/internal/shell"
)

const maxTerminationMessage = 4096

type container struct {
	pod  *pod
	spec corev1.Container
	init bool

	state corev1.ContainerState
	ready bool
	// blocked says why the container cannot start.
	blocked *corev1.ContainerStateWaiting
	env     map[string]string
	// kernel is nil unless processes are running.
	kernel         *proc.Container
	first          *proc.Process
	stdout, stderr proc.Log
	timers         []*clock.Timer
	// supervised says that the executor is process 1, with the command as its child.
	supervised bool
	// killed says that process 1 itself was killed, so that an executor could not report.
	killed bool
	// signalled says that the container was told to end.
	signalled bool
	stub      *Stub
	// guessed says that something was assumed in this container.
	guessed bool
	// command is kept for a container of a set, which waits for its turn and may run it again.
	command proc.Command
	tries   int
}

func (c *container) waiting() bool { return c.state.Running == nil && c.state.Terminated == nil }

func (c *container) succeeded() bool {
	return c.state.Terminated != nil && c.state.Terminated.ExitCode == 0
}

// restartable tells an init container that runs beside the others.
func (c *container) restartable() bool {
	return c.init && c.spec.RestartPolicy != nil && *c.spec.RestartPolicy == corev1.ContainerRestartPolicyAlways
}

func (c *container) start() {
	p, w := c.pod, c.pod.w
	if c.init && c.spec.Name == core.ExecutorContainer {
		c.state.Terminated = &corev1.ContainerStateTerminated{Reason: "Completed", StartedAt: w.stamp(), FinishedAt: w.stamp()}
		return
	}
	files := memfs.New()
	opaque, err := c.mountVolumes(files)
	if err == nil {
		c.env, err = c.environment()
	}
	if c.blocked = nil; err != nil {
		c.blocked = &corev1.ContainerStateWaiting{Reason: "CreateContainerConfigError", Message: err.Error()}
		return
	}
	c.state.Running = &corev1.ContainerStateRunning{StartedAt: w.stamp()}
	c.kernel = proc.NewContainer(proc.Config{
		Clock: w.clock, FS: files, Lookup: shell.Lookup, Hostname: p.object.Name, Seed: c.seed(), Opaque: opaque,
		MemoryLimit: c.memoryLimit(), Assume: c.assume, Spend: w.countSteps,
	})
	command := proc.Command{Env: c.env, Dir: c.spec.WorkingDir, Stdout: &c.stdout, Stderr: &c.stdout, Exited: c.exited}
	if len(c.spec.Command) > 0 {
		command.Args = slices.Concat(c.spec.Command, c.spec.Args)
	}
	if _, isMain := p.plan.Members[c.spec.Name]; isMain {
		c.prepareMain(&command)
	} else if own := p.plan.Sidecars[c.spec.Name]; own != nil {
		c.supervised, command.Args = true, slices.Clone(own)
	}
	for i, arg := range command.Args {
		command.Args[i] = expandReferences(arg, c.env)
	}
	command.Init = !c.supervised && c.stub == nil
	c.command = command
	c.takeTurn()
	c.probeReadiness()
}

// probeReadiness repeats an exec probe until it first succeeds. Any other kind counts as passed.
func (c *container) probeReadiness() {
	probe := c.spec.ReadinessProbe
	if c.ready = probe == nil || probe.Exec == nil || c.stub != nil; c.ready || c.kernel == nil {
		return
	}
	const defaultPeriod = 10
	script := fmt.Sprintf(`sleep %d; until "$@"; do sleep %d; done`, probe.InitialDelaySeconds, cmp.Or(probe.PeriodSeconds, defaultPeriod))
	c.kernel.Start(proc.Command{
		Args: slices.Concat([]string{"sh", "-c", script, "sh"}, probe.Exec.Command), Env: c.env, Stdout: &proc.Log{}, Stderr: &proc.Log{},
		Exited: func(status int) {
			if c.ready = status == 0; c.ready {
				c.after(kubeletDelay, c.pod.advance)
			}
		},
	})
}

// seed differs between pods, and does not depend on the order in which they start.
func (c *container) seed() uint64 {
	seed := c.pod.w.options.Seed
	for _, b := range []byte(c.pod.object.Name + c.spec.Name + c.pod.object.Annotations[api.AnnotationRun]) {
		seed = seed*1099511628211 + uint64(b)
	}
	return seed
}

func (c *container) assume(what string) {
	if c.guessed, c.pod.guessed = true, true; c.spec.Name != api.MainContainer {
		what = fmt.Sprintf("in container %s, %s", c.spec.Name, what)
	}
	c.pod.assume(what)
}

func (c *container) after(d time.Duration, do func()) {
	c.timers = append(c.timers, c.pod.w.clock.After(d, do))
}

// terminate is the kubelet's way to end a container.
func (c *container) terminate(cause string, grace time.Duration) {
	if c.kernel == nil {
		return
	}
	c.after(grace, func() {
		c.killed = true
		c.pod.compareKill()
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
	c.pod.note(core.Decision{Kind: NoteSignal, Text: fmt.Sprintf("%s gets %s, because %s", c.spec.Name, name, cause)})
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

// goesOnServing keeps a daemon up whose command ended only because its server was assumed to.
func (c *container) goesOnServing(status int) bool {
	_, isMain := c.pod.plan.Members[c.spec.Name]
	if !c.pod.plan.Daemon || !isMain || c.pod.plan.Set != nil || !c.guessed || c.stub != nil || c.signalled || status != 0 {
		return false
	}
	c.first = nil
	c.assume("as a daemon, it then keeps running until it is ended")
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
	if c.kernel.OOMKilled() {
		ended.Reason, c.killed = "OOMKilled", true
		c.pod.note(core.Decision{Kind: NoteSignal, Text: c.spec.Name + " is killed, because it is out of memory"})
	}
	if c.kernel.Extrapolated() && w.options.Lenient {
		c.assume(fmt.Sprintf("memory use, which passed %d MiB, goes on growing to the container's limit", proc.MaxMemory>>20))
	}
	if output := strings.TrimSpace(c.stdout.String() + c.stderr.String()); status != 0 && output != "" {
		last := output[strings.LastIndexByte(output, '\n')+1:]
		c.pod.note(core.Decision{Kind: NoteOutput, Text: fmt.Sprintf("the last line from %s is %.200q", c.spec.Name, last)})
	}
	if file, err := c.kernel.FS.File(cmp.Or(c.spec.TerminationMessagePath, corev1.TerminationMessagePathDefault)); err == nil {
		ended.Message = string(file.Data()[:min(len(file.Data()), maxTerminationMessage)])
	}
	if c.supervised && !c.killed && c.spec.Name == api.MainContainer && c.pod.plan.Reports() {
		c.pod.report = c.collectOutputs(status)
	}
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
