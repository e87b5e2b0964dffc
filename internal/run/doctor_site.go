package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/target"
	"github.com/wfconform/wfconform/reports"
)

// visit opens the site as a run would, and tries the engine there.
func (e *examination) visit(ctx context.Context, clusterType string) {
	// Without a target, an existing cluster can still be asked for our rights.
	if e.target == nil && clusterType != clusterExisting {
		e.Note("cluster", "not tried, for want of a target")
		return
	}
	// The trial workflows are played once and plainly, on the site that the run would have.
	options := e.options
	options.Sweep, options.Proxy = false, options.Proxy || options.Sweep
	options.Out, options.Repeat, options.Strict, options.KeepCluster = "", 1, false, false
	site := &site{
		options: options, target: cmp.Or(e.target, &target.Target{}), description: reports.Cluster{Type: clusterType},
		notify: func(text string) { e.Note("cluster", text) },
	}
	defer site.close()
	clientErr := checkClients(site, e.scenarios)
	if clientErr != nil {
		e.Problem("client", clientErr.Error(), "put the engine's client there, or name its folder as `engineDir` in the target file")
	}
	if err := site.open(ctx); err != nil {
		e.fault(ctx, "cluster", err, e.siteRemedy(site))
		return
	}
	if clusterType != clusterSimulated {
		e.OK("cluster", fmt.Sprintf("Kubernetes %s serves Workflows, and we may run them in the namespace %s",
			cmp.Or(site.description.KubernetesVersion, "of unknown version"), site.namespace))
	}
	if e.target == nil {
		e.Note("canary", "not tried, for want of a target")
		return
	}
	e.tryEngine(ctx, site, clientErr == nil)
}

func (e *examination) tryEngine(ctx context.Context, site *site, hasClient bool) {
	h := &harness{site: site, progress: &progress{out: lineWriter(func(text string) { e.Note("engine", text) })}}
	learnInput(&h.progress.secrets, site.options, site.target, e.scenarios)
	e.Hide = h.progress.secrets.Replace
	h.ctx, h.abort = context.WithCancelCause(ctx)
	// From then on the controller's death is our doing.
	defer h.abort(errOver)
	e.Note("canary", "trying it; if no engine answers, that takes up to a few minutes to tell")
	scheduler, err := h.startScheduler()
	if err != nil {
		e.fault(ctx, "canary", err, e.canaryRemedy(site))
		e.Note("scenarios", "which would be skipped is known only once the canary runs")
		return
	}
	e.OK("canary", "a workflow of one step ran")
	for _, injected := range scheduler.InjectedDefaults() {
		e.Note("canary", fmt.Sprintf("the engine adds %s to every workflow", injected))
	}
	if err := cmp.Or(e.Rehearse(h.ctx, scheduler, hasClient), context.Cause(h.ctx)); err != nil {
		e.fault(ctx, "engine", err, "find why it ended, in the lines above or in its log")
		return
	}
	if e.Limits(site.venue.Limits()); len(e.scenarios) > 0 {
		e.playable = e.Forecast(ctx, scheduler.Forecast, e.scenarios, site.description.Type != clusterSimulated)
	}
}

// fault records a problem, unless the user's interruption is its cause.
func (e *examination) fault(ctx context.Context, subject string, err error, remedy string) {
	if ctx.Err() != nil {
		return
	}
	if hindrance, isHindered := errors.AsType[*judge.Hindrance](err); isHindered {
		e.Problem(subject, hindrance.Cause, hindrance.Remedy)
	} else {
		e.Problem(subject, err.Error(), remedy)
	}
}

func (e *examination) siteRemedy(site *site) string {
	switch {
	case site.description.Type != clusterExisting:
		return "check `engineDir`, `images`, `setup` and `start` in the target; for an engine that is installed, use --cluster existing"
	case site.cluster == nil:
		return "give the --kubeconfig and --context with which kubectl reaches the cluster"
	}
	return "install the engine with its CRDs, and have an administrator run this and bind the Role wfconform to your user:\n  " + e.applyCommand(site)
}

func (e *examination) canaryRemedy(site *site) string {
	const advice = "give what the installation asks of a workflow (instance id, service account, pull secrets, security context)\n" +
		"as `overlay` in the target file, and a mirror of busybox as --image"
	if site.description.Type != clusterExisting {
		return "check `start` and `images` in the target, and " + advice
	}
	return advice + ". If the namespace is new, create it and run:\n  " + e.applyCommand(site)
}

// applyCommand prepares the namespace of an existing cluster.
func (e *examination) applyCommand(site *site) string {
	with := func(words []string, flag, value string) []string {
		if value == "" {
			return words
		}
		return append(words, flag, value)
	}
	o := e.options
	manifests := []string{"wfconform", "manifests", "--target", o.Target, "-n", site.namespace}
	manifests = with(with(manifests, "--engine-dir", o.EngineDir), "--engine-version", o.EngineVersion)
	apply := with(with([]string{"kubectl"}, "--kubeconfig", o.Existing.Kubeconfig), "--context", o.Existing.Context)
	return format.ShellLine(manifests) + " | " + format.ShellLine(append(apply, "apply", "-n", site.namespace, "-f", "-"))
}
