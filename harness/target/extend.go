package target

import (
	"cmp"
	"maps"

	"github.com/wfconform/wfconform/harness/history"
)

// extend lays a file over the target that it extends. Values and commands are
// replaced, mappings are merged, and other lists grow. An empty list clears one.
func (t *Target) extend(over *Target) {
	if over.Vendor != "" || over.Name != "" && over.Name != t.Name {
		t.Vendor = over.Vendor
	}
	t.ControllerPods = Pods{cmp.Or(over.ControllerPods.Namespace, t.ControllerPods.Namespace), cmp.Or(over.ControllerPods.Selector, t.ControllerPods.Selector)}
	t.Public = grow(t.Public, over.Public)
	t.Name, t.Version, t.BasedOn = cmp.Or(over.Name, t.Name), cmp.Or(over.Version, t.Version), cmp.Or(over.BasedOn, t.BasedOn)
	t.EngineDir, t.ReactionTime = cmp.Or(over.EngineDir, t.EngineDir), cmp.Or(over.ReactionTime, t.ReactionTime)
	t.Line = cmp.Or(over.Line, t.Line)
	t.layers = append(t.layers, over.layers...)
	t.Features = grow(t.Features, over.Features)
	t.KnownFailures = grow(t.KnownFailures, over.KnownFailures)
	t.extendWhole(over.Start)
	t.Published = grow(t.Published, over.Published)
	t.Images = grow(t.Images, over.Images)
	t.Setup.CRDs = grow(t.Setup.CRDs, over.Setup.CRDs)
	t.Setup.Cluster = grow(t.Setup.Cluster, over.Setup.Cluster)
	t.Setup.Namespace = grow(t.Setup.Namespace, over.Setup.Namespace)
	t.Start.Manifests = grow(t.Start.Manifests, over.Start.Manifests)
	t.Start.Local = extendLocal(t.Start.Local, over.Start.Local)
	t.Start.Deployment = extendDeployment(t.Start.Deployment, over.Start.Deployment)
	t.Actions, t.ClientEnv = merge(t.Actions, over.Actions), merge(t.ClientEnv, over.ClientEnv)
	t.InheritEnv = grow(t.InheritEnv, over.InheritEnv)
	t.Limits.Parallelism = cmp.Or(over.Limits.Parallelism, t.Limits.Parallelism)
	t.Limits.Retention = cmp.Or(over.Limits.Retention, t.Limits.Retention)
	t.Overlay = Overlay{
		Labels:      merge(t.Overlay.Labels, over.Overlay.Labels),
		Annotations: merge(t.Overlay.Annotations, over.Overlay.Annotations),
		Spec:        history.ApplyPatch(t.Overlay.Spec, over.Overlay.Spec),
		Container:   history.ApplyPatch(t.Overlay.Container, over.Overlay.Container),
	}
}

func extendLocal(base, over *Local) *Local {
	if base == nil || over == nil {
		return cmp.Or(over, base)
	}
	if len(over.Command) > 0 {
		base.Command = over.Command
	}
	if over.Namespaced != nil {
		base.Namespaced = over.Namespaced
	}
	base.Env, base.IsolateNetwork = merge(base.Env, over.Env), cmp.Or(over.IsolateNetwork, base.IsolateNetwork)
	base.Settings = merge(base.Settings, over.Settings)
	return base
}

func grow[T any](base, over []T) []T {
	if over != nil && len(over) == 0 {
		return nil
	}
	return append(base, over...)
}

func merge[V any](base, over map[string]V) map[string]V {
	merged := map[string]V{}
	maps.Copy(merged, base)
	maps.Copy(merged, over)
	return merged
}
