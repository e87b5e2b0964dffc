package run

import (
	"fmt"
	"strings"

	"github.com/spf13/pflag"

	"github.com/wfconform/wfconform/harness/cluster/existing"
	"github.com/wfconform/wfconform/harness/target/lines"
)

// Bind declares the flags.
func (o *Options) Bind(flags *pflag.FlagSet) {
	flags.StringVar((*string)(&o.Harness.Cluster), "cluster", clusterAuto, "auto, embedded, kind, existing or simulated; of a list such as embedded,kind, the first that can work")
	o.TargetOptions.Bind(flags)
	flags.StringVar(&o.Fixtures, "fixtures", "", "a `folder` of scenarios, or one file, to take instead of the built-in ones")
	flags.StringVar(&o.LabelFilter, "label-filter", "", "only the scenarios whose labels match an `expression`, such as 'smoke && !ttl'")
	flags.StringArrayVar(&o.Focus, "focus", nil, "only the scenarios whose ids match a `regexp`; repeat it to select more")
	flags.StringVar(&o.Shard, "shard", "", "only the Ith of N parts of the selection, as `I/N`")
	flags.StringVar(&o.RunID, "run-id", "", "a `name` that the shards of one run share (default: the id of the CI pipeline)")
	flags.DurationVar(&o.Timeout, "timeout", 0, "end the run after this long, such as 45m, and report what was decided (default: no limit)")
	flags.IntVar(&o.Harness.Repeat, "repeat", 1, "play each scenario this many times; all must pass")
	flags.BoolVar(&o.Harness.Strict, "strict", false, "fail on advisory findings too")
	flags.BoolVar(&o.Harness.Sweep, "sweep", false, "play each scenario again for each of the engine's writes, restarting the engine after that write")
	flags.BoolVar(&o.Harness.Proxy, "fault-proxy", false, "use the fault proxy in every scenario, to check that it changes no verdict")
	flags.StringVar(&o.Harness.Image, "image", "", "a mirror of the busybox image")
	flags.StringVar(&o.Harness.S3Server, "s3-server", "", "embedded: the `URL` of a bucket on a real S3 server, to hold the artifacts (default: a built-in server)")
	flags.StringVar(&o.Out, "out", DefaultOut, "the `folder` for the report")
	o.Earlier.Bind(flags)
	flags.StringVar(&o.Harness.Kind.NodeImage, "node-image", "", "kind: the node `image` (default: the one that kind pins)")
	flags.IntVar(&o.Harness.Kind.Nodes, "nodes", 1, "kind: the number of nodes")
	flags.BoolVar(&o.Harness.Kind.Keep, "keep-cluster", false, "kind: do not delete the cluster afterwards")
	flags.StringVar(&o.Harness.Kind.Reuse, "reuse-cluster", "", "kind: the `name` of a running cluster to use, which is left as it was found")
	flags.BoolVar(&o.Harness.Install, "install", false, "existing: install the target in a cluster that has no engine, and remove it afterwards")
	flags.BoolVar(&o.Harness.AllowClusterAdmin, "allow-cluster-admin", false, "existing: let --install grant cluster-admin, as the target argo does")
	BindExisting(flags, &o.Harness.Existing)
	RefuseRepeats(flags)
}

// BindCluster declares those of a run's flags that say where it takes place.
func (o *Options) BindCluster(flags *pflag.FlagSet) {
	o.bindOnly(flags, "cluster", "target", "engine-dir", "engine-version", "image",
		"node-image", "nodes", "keep-cluster", "reuse-cluster", "install", "allow-cluster-admin", "kubeconfig", "context", "namespace")
}

// BindSelection declares those of a run's flags that choose scenarios.
func (o *Options) BindSelection(flags *pflag.FlagSet) {
	o.bindOnly(flags, "fixtures", "label-filter", "focus", "shard", "line")
}

func (o *Options) bindOnly(flags *pflag.FlagSet, names ...string) {
	var all pflag.FlagSet
	o.Bind(&all)
	for _, name := range names {
		flags.AddFlag(all.Lookup(name))
	}
}

// Bind declares the flags.
func (o *TargetOptions) Bind(flags *pflag.FlagSet) {
	flags.StringVar(&o.Target, "target", referenceTarget, "reference, argo, or a target file")
	flags.StringVar(&o.EngineDir, "engine-dir", "", "the `folder` of the engine's programs; for argo: workflow-controller, argoexec, argo and crds/ (default: the published images)")
	flags.StringVar(&o.EngineVersion, "engine-version", "", "the engine's `version`, such as v4.1.2")
	flags.StringVar(&o.Line, "line", "", "the `line` of the API to conform to: "+strings.Join(lines.Names(), ", ")+" (default: the target's own)")
}

// BindExisting declares the flags that choose an existing cluster.
func BindExisting(flags *pflag.FlagSet, options *existing.Options) {
	flags.StringVar(&options.Kubeconfig, "kubeconfig", "", "existing: the kubeconfig `file`, as for kubectl")
	flags.StringVar(&options.Context, "context", "", "existing: the context, as for kubectl")
	flags.StringVarP(&options.Namespace, "namespace", "n", "", "existing: the namespace, as for kubectl")
}

// RefuseRepeats makes each flag that holds one value refuse a second, different one.
func RefuseRepeats(flags *pflag.FlagSet) {
	flags.VisitAll(func(flag *pflag.Flag) {
		switch flag.Value.(type) {
		case pflag.SliceValue, *once, switchOnce:
			return
		}
		if guarded := (&once{Value: flag.Value}); guarded.Type() == "bool" {
			flag.Value = switchOnce{guarded}
		} else {
			flag.Value = guarded
		}
		// The help leaves out a default of zero, and can no longer tell this one by its type.
		if flag.DefValue == "0s" {
			flag.DefValue = "0"
		}
	})
}

type once struct {
	pflag.Value
	given *string
}

func (o *once) Set(value string) error {
	if o.given != nil && *o.given != value {
		return fmt.Errorf("it takes one value, and was already given %q", *o.given)
	}
	o.given = &value
	return o.Value.Set(value)
}

// switchOnce is a flag that package flag takes without an argument.
type switchOnce struct{ *once }

func (switchOnce) IsBoolFlag() bool { return true }
