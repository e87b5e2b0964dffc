package world

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core"
	"github.com/wfconform/wfconform/engine/world/internal/clock"
	"github.com/wfconform/wfconform/engine/world/internal/memfs"
	"github.com/wfconform/wfconform/engine/world/internal/proc"
	"github.com/wfconform/wfconform/engine/world/internal/shell"
)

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
	// awaited is the object that a resource template waits for.
	awaited string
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
		Clock: w.clock, FS: files, Programs: shell.Lookup, Hostname: p.object.Name, Image: c.spec.Image, Seed: c.seed(), Opaque: opaque,
		MemoryLimit: c.memoryLimit(), OnAssume: c.assume, OnStall: c.stalled, Spend: w.countSteps,
	})
	command := proc.Command{Env: c.env, Dir: c.spec.WorkingDir, Stdout: &c.stdout, Stderr: &c.stdout, Exited: c.exited}
	if len(c.spec.Command) > 0 {
		command.Args = slices.Concat(c.spec.Command, c.spec.Args)
	}
	if _, isMain := p.plan.Members[c.spec.Name]; isMain {
		c.prepareMain(&command)
	} else if plan := p.plan.Transfers[c.spec.Name]; plan != nil {
		c.prepareMover(&command, plan)
	} else if p.plan.Deletions != nil && c.spec.Name == api.MainContainer {
		c.prepareCollector(&command)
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
	var seed uint64
	for _, b := range []byte(c.pod.object.Name + c.spec.Name + c.pod.object.Annotations[api.AnnotationRun]) {
		seed = seed*1099511628211 + uint64(b)
	}
	return seed
}

func (c *container) assume(what string) {
	if c.guessed, c.pod.guessed = true, true; c.spec.Name != api.MainContainer {
		what = fmt.Sprintf("in container %s, %s", c.spec.Name, what)
	}
	note := Note{Workflow: c.pod.workflow.object.Name, Decision: Decision{Node: c.pod.object.Annotations[api.AnnotationNodeName], Kind: NoteAssumption, Text: what}}
	if _, isMain := c.pod.plan.Members[c.spec.Name]; isMain && c.pod.plan.Set != nil {
		note.Container = c.spec.Name
	}
	c.pod.w.tell(note)
}

// stalled makes an assumption of a script that is given up on, since a long loop may yet end.
func (c *container) stalled(why string) {
	if c.pod.w.options.Lenient {
		c.assume("the script runs for ever, because " + why)
	}
}

func (c *container) after(d time.Duration, do func()) {
	c.timers = append(c.timers, c.pod.w.clock.After(d, do))
}
