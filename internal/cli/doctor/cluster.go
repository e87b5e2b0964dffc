package doctor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/wfconform/wfconform/harness"
	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/target"
)

// tryCluster starts or reaches the cluster as a run would, and tries the engine there.
func (e *checkup) tryCluster(ctx context.Context) {
	// Without a target, an existing cluster can still be asked for our rights.
	if e.target == nil && !e.isExisting() {
		e.Note("cluster", "not tried, for want of a target")
		return
	}
	var subject atomic.Value
	subject.Store("cluster")
	options := e.options.Driver(cmp.Or(e.target, &target.Target{}), func(text string) { e.Note(subject.Load().(string), text) })
	// The trial workflows are played once and plainly, on the cluster that the run would have.
	options.Sweep, options.Proxy = false, options.Proxy || options.Sweep
	options.ClusterLogs, options.Repeat, options.Strict, options.Kind.Keep = false, 1, false, false
	e.driver = harness.New(options)
	defer e.driver.Close()
	clientErr := e.driver.CheckClients(e.Scenarios)
	if clientErr != nil {
		e.Problem("client", clientErr.Error(), "put the engine's client there, or name its folder as `engineDir` in the target file")
	}
	if err := e.driver.Connect(ctx); err != nil {
		e.fault(ctx, "cluster", err, e.clusterRemedy())
		return
	}
	if info := e.driver.Cluster(); options.Cluster != harness.Simulated {
		e.OK("cluster", fmt.Sprintf("Kubernetes %s serves Workflows, and we may run them in the namespace %s",
			cmp.Or(info.KubernetesVersion, "of unknown version"), info.Namespace))
	}
	if e.target == nil {
		e.Note("canary", "not tried, for want of a target")
		return
	}
	subject.Store("engine")
	e.tryEngine(ctx, clientErr == nil)
	subject.Store("cluster")
}

// isExisting reports an engine that is installed already.
func (e *checkup) isExisting() bool {
	return e.options.Harness.Cluster == harness.Existing && !e.options.Harness.Install
}

func (e *checkup) tryEngine(ctx context.Context, hasClient bool) {
	e.Note("canary", "trying it; if no engine answers, that takes up to a few minutes to tell")
	if err := e.driver.Start(ctx); err != nil {
		e.fault(ctx, "canary", err, e.canaryRemedy())
		e.Note("scenarios", "which would be skipped is known only once the canary runs")
		return
	}
	e.OK("canary", "a workflow of one step ran")
	for _, injected := range e.driver.Engine().Defaults {
		e.Note("canary", fmt.Sprintf("the engine adds %s to every workflow", injected))
	}
	if err := e.Trials(ctx, e.driver, hasClient); err != nil {
		e.fault(ctx, "engine", err, "find why it ended, in the lines above or in its log")
		return
	}
	if e.Limits(e.driver.Engine()); len(e.Scenarios) > 0 {
		e.playable = e.Forecast(ctx, e.driver.Forecast, e.Scenarios, e.options.Harness.Cluster != harness.Simulated)
	}
}

// fault records a problem, unless the user's interruption is its cause.
func (e *checkup) fault(ctx context.Context, subject string, err error, remedy string) {
	if ctx.Err() != nil {
		return
	}
	if obstacle, isObstructed := errors.AsType[*judge.Obstacle](err); isObstructed {
		e.Problem(subject, e.driver.Hide(obstacle.Cause), obstacle.Remedy)
	} else {
		e.Problem(subject, err.Error(), remedy)
	}
}

func (e *checkup) clusterRemedy() string {
	switch {
	case !e.isExisting():
		return "check `engineDir`, `images`, `setup` and `start` in the target; for an engine that is installed, use --cluster existing"
	case !e.driver.Cluster().Reached:
		return "give the --kubeconfig and --context with which kubectl reaches the cluster"
	}
	return "install the engine with its CRDs, and have an administrator run this and bind the Role wfconform to your user:\n  " + e.applyCommand()
}

func (e *checkup) canaryRemedy() string {
	const advice = "give what the installation asks of a workflow (instance id, service account, pull secrets, security context)\n" +
		"as `overlay` in the target file, and a mirror of busybox as --image"
	if !e.isExisting() {
		return "check `start` and `images` in the target, and " + advice
	}
	return advice + ". If the namespace is new, create it and run:\n  " + e.applyCommand()
}

// applyCommand prepares the namespace of an existing cluster.
func (e *checkup) applyCommand() string {
	with := func(words []string, flag, value string) []string {
		if value == "" {
			return words
		}
		return append(words, flag, value)
	}
	o, namespace := e.options, e.driver.Cluster().Namespace
	manifests := []string{"wfconform", "manifests", "--target", o.Target, "-n", namespace}
	manifests = with(with(manifests, "--engine-dir", o.EngineDir), "--engine-version", o.EngineVersion)
	apply := with(with([]string{"kubectl"}, "--kubeconfig", o.Harness.Existing.Kubeconfig), "--context", o.Harness.Existing.Context)
	return format.ShellLine(manifests) + " | " + format.ShellLine(append(apply, "apply", "-n", namespace, "-f", "-"))
}
