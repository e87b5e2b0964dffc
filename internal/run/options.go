package run

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/wfconform/wfconform/harness"
	"github.com/wfconform/wfconform/harness/cluster/existing"
	"github.com/wfconform/wfconform/harness/programs"
	"github.com/wfconform/wfconform/harness/spec"
	"github.com/wfconform/wfconform/harness/target"
	"github.com/wfconform/wfconform/harness/target/lines"
)

const clusterAuto = "auto"

// Clusters lists the values of --cluster.
func Clusters() []string {
	return []string{clusterAuto, string(harness.Embedded), string(harness.Kind), string(harness.Existing), string(harness.Simulated)}
}

// DefaultOut is where a report goes.
const DefaultOut = "reports/latest"

// referenceTarget is the only engine that the simulated cluster holds.
const referenceTarget = "reference"

// Options are the flags of `wfconform run` and of `go test ./suites`.
type Options struct {
	TargetOptions
	// Harness.Cluster may be auto, or a list, until ChooseCluster. Callers supply the Simulator, so that a vendor's test does not link the reference engine.
	Harness harness.Options

	Fixtures, LabelFilter, Focus, Shard string
	// focuses are the patterns of which Focus was made.
	focuses []string
	// Added is a folder of scenarios to play beside the suite's. They are reported apart, and bear on no result of it.
	Added fs.FS
	// Specs are those in Go of the built-in suite, and AddedSpecs are added ones.
	Specs, AddedSpecs spec.Tree
	// RunID ties shards together, and Timeout limits the whole run. Default: none.
	RunID   string
	Timeout time.Duration

	// Out is the report's folder, or "" for no report.
	Out string
}

// TargetOptions choose a target.
type TargetOptions struct{ Target, EngineDir, EngineVersion, Line string }

// Bind declares the flags.
func (o *Options) Bind(flags *pflag.FlagSet) {
	flags.StringVar((*string)(&o.Harness.Cluster), "cluster", clusterAuto, "auto, embedded, kind, existing or simulated; of a list such as embedded,kind, the first that can work")
	o.TargetOptions.Bind(flags)
	flags.StringVar(&o.Fixtures, "fixtures", "", "a `folder` of scenarios, or one file, to take instead of the built-in ones")
	flags.StringVar(&o.LabelFilter, "label-filter", "", "only the scenarios whose labels match an `expression`, such as 'smoke && !ttl'")
	flags.Var(focusFlag{o}, "focus", "only the scenarios whose ids match a `regexp`; repeat it to select more")
	flags.StringVar(&o.Shard, "shard", "", "only the Ith of N parts of the selection, as `I/N`")
	flags.StringVar(&o.RunID, "run-id", "", "a `name` that the shards of one run share (default: the id of the CI pipeline)")
	flags.DurationVar(&o.Timeout, "timeout", 0, "end the run after this long, such as 45m, and report what was decided (default: no limit)")
	flags.IntVar(&o.Harness.Repeat, "repeat", 1, "play each scenario this many times; all must pass")
	flags.BoolVar(&o.Harness.Strict, "strict", false, "fail on advisory findings too")
	flags.BoolVar(&o.Harness.Sweep, "sweep", false, "play each scenario again for each of the engine's writes, restarting the engine after that write")
	flags.BoolVar(&o.Harness.Proxy, "fault-proxy", false, "use the fault proxy in every scenario, to check that it changes no verdict")
	flags.StringVar(&o.Harness.Image, "image", "", "a mirror of the busybox image")
	flags.StringVar(&o.Out, "out", DefaultOut, "the `folder` for the report")
	flags.StringVar(&o.Harness.Kind.NodeImage, "node-image", "", "kind: the node `image` (default: the one that kind pins)")
	flags.IntVar(&o.Harness.Kind.Nodes, "nodes", 1, "kind: the number of nodes")
	flags.BoolVar(&o.Harness.Kind.Keep, "keep-cluster", false, "kind: do not delete the cluster afterwards")
	flags.StringVar(&o.Harness.Kind.Reuse, "reuse-cluster", "", "kind: the `name` of a running cluster to use, which is left as it was found")
	BindExisting(flags, &o.Harness.Existing)
	RefuseRepeats(flags)
}

// BindCluster declares those of a run's flags that say where it takes place.
func (o *Options) BindCluster(flags *pflag.FlagSet) {
	o.bindOnly(flags, "cluster", "target", "engine-dir", "engine-version", "image",
		"node-image", "nodes", "keep-cluster", "reuse-cluster", "kubeconfig", "context", "namespace")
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
	flags.StringVar(&o.EngineDir, "engine-dir", "", "the `folder` of the engine's programs; for argo: workflow-controller, argoexec, argo and crds/")
	flags.StringVar(&o.EngineVersion, "engine-version", "", "the engine's `version`, such as v4.1.2")
	flags.StringVar(&o.Line, "line", "", "the `line` of the API to conform to: "+strings.Join(lines.Names(), ", ")+" (default: the target's own)")
}

// BindExisting declares the flags that choose an existing cluster.
func BindExisting(flags *pflag.FlagSet, options *existing.Options) {
	flags.StringVar(&options.Kubeconfig, "kubeconfig", "", "existing: the kubeconfig `file`, as for kubectl")
	flags.StringVar(&options.Context, "context", "", "existing: the context, as for kubectl")
	flags.StringVarP(&options.Namespace, "namespace", "n", "", "existing: the namespace, as for kubectl")
}

// Load reads the target.
func (o TargetOptions) Load() (*target.Target, error) {
	bin, err := programs.Dir()
	if err != nil {
		return nil, err
	}
	return target.Load(o.Target, target.Options{Bin: bin, SuiteVersion: programs.Version(), EngineDir: o.EngineDir, Version: o.EngineVersion, Line: o.Line})
}

// Check refuses a flag that would be ignored, since the run would not be where the user believes.
func (o Options) Check() error {
	h := o.Harness
	for name := range strings.SplitSeq(string(h.Cluster), ",") {
		if !slices.Contains(Clusters(), name) || name == clusterAuto && h.Cluster != clusterAuto {
			return fmt.Errorf("--cluster is auto, embedded, kind, existing or simulated, not %q", name)
		}
	}
	switch {
	case h.Repeat < 1 || h.Kind.Nodes < 1:
		return errors.New("--repeat and --nodes must be at least 1")
	case h.Sweep && h.Repeat > 1:
		return errors.New("--sweep and --repeat do not go together")
	case o.Timeout < 0:
		return errors.New("--timeout cannot be negative")
	case h.Existing != existing.Options{} && h.Cluster != harness.Existing:
		return errors.New("--kubeconfig, --context and --namespace need --cluster existing")
	case h.Kind != harness.KindOptions{Nodes: 1} && h.Cluster != harness.Kind:
		return errors.New("--node-image, --nodes, --keep-cluster and --reuse-cluster need --cluster kind")
	case o.EngineDir != "" && o.Target == referenceTarget:
		return errors.New("--engine-dir is for another engine: give --target too")
	}
	return nil
}

// Driver completes the driver's options, once the cluster is chosen.
func (o Options) Driver(t *target.Target, notify func(string)) harness.Options {
	h := o.Harness
	h.Target, h.Notify, h.ClusterLogs, h.Public = t, notify, o.Out != "", slices.Collect(maps.Keys(o.local(t)))
	return h
}
