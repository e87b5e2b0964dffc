// Package run wires a whole run together: options, cluster, engine, suites and report.
package run

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/wfconform/wfconform/harness/cluster/existing"
	"github.com/wfconform/wfconform/harness/deploy"
	"github.com/wfconform/wfconform/harness/programs"
	"github.com/wfconform/wfconform/harness/schedule"
	"github.com/wfconform/wfconform/harness/target"
	"github.com/wfconform/wfconform/harness/target/lines"
	"github.com/wfconform/wfconform/internal/flagonce"
	"github.com/wfconform/wfconform/reports"
)

// The values of --cluster.
const (
	clusterAuto      = "auto"
	clusterEmbedded  = "embedded"
	clusterKind      = "kind"
	clusterExisting  = "existing"
	clusterSimulated = reports.Simulated
)

// Clusters lists the values of --cluster.
func Clusters() []string {
	return []string{clusterAuto, clusterEmbedded, clusterKind, clusterExisting, clusterSimulated}
}

// DefaultOut is where a report goes.
const DefaultOut = "reports/latest"

// referenceTarget is the only engine that the simulated cluster holds.
const referenceTarget = "reference"

// Options are the flags of `wfconform run` and of `go test ./suites`.
type Options struct {
	TargetOptions
	Cluster  string
	Existing existing.Options
	// Simulator opens the simulated cluster. Callers supply it, so that a vendor's test does not link the reference engine.
	Simulator func() (schedule.Venue, deploy.Controller)

	NodeImage    string
	Nodes        int
	KeepCluster  bool
	ReuseCluster string

	Fixtures, LabelFilter, Focus, Shard string
	// focuses are the patterns of which Focus was made.
	focuses []string
	// Added is a folder of scenarios to play beside the suite's. They are reported apart, and bear on no result of it.
	Added fs.FS
	// RunID ties shards together, and Timeout limits the whole run. Default: none.
	RunID   string
	Timeout time.Duration

	Image  string
	Repeat int
	Strict bool
	// Sweep restarts the engine after each of its writes in turn. Proxy sends all its requests through the fault proxy.
	Sweep, Proxy bool
	// Out is the report's folder, or "" for no report.
	Out string
}

// TargetOptions choose a target.
type TargetOptions struct{ Target, EngineDir, EngineVersion, Line string }

// Bind declares the flags.
func (o *Options) Bind(flags *pflag.FlagSet) {
	flags.StringVar(&o.Cluster, "cluster", clusterAuto, "auto, embedded, kind, existing or simulated; of a list such as embedded,kind, the first that can work")
	o.TargetOptions.Bind(flags)
	flags.StringVar(&o.Fixtures, "fixtures", "", "a `folder` of scenarios, or one file, to take instead of the built-in ones")
	flags.StringVar(&o.LabelFilter, "label-filter", "", "only the scenarios whose labels match an `expression`, such as 'smoke && !ttl'")
	flags.Var(focusFlag{o}, "focus", "only the scenarios whose ids match a `regexp`; repeat it to select more")
	flags.StringVar(&o.Shard, "shard", "", "only the Ith of N parts of the selection, as `I/N`")
	flags.StringVar(&o.RunID, "run-id", "", "a `name` that the shards of one run share (default: the id of the CI pipeline)")
	flags.DurationVar(&o.Timeout, "timeout", 0, "end the run after this long, such as 45m, and report what was decided (default: no limit)")
	flags.IntVar(&o.Repeat, "repeat", 1, "play each scenario this many times; all must pass")
	flags.BoolVar(&o.Strict, "strict", false, "fail on advisory findings too")
	flags.BoolVar(&o.Sweep, "sweep", false, "play each scenario again for each of the engine's writes, restarting the engine after that write")
	flags.BoolVar(&o.Proxy, "fault-proxy", false, "use the fault proxy in every scenario, to check that it changes no verdict")
	flags.StringVar(&o.Image, "image", "", "a mirror of the busybox image")
	flags.StringVar(&o.Out, "out", DefaultOut, "the `folder` for the report")
	flags.StringVar(&o.NodeImage, "node-image", "", "kind: the node `image` (default: the one that kind pins)")
	flags.IntVar(&o.Nodes, "nodes", 1, "kind: the number of nodes")
	flags.BoolVar(&o.KeepCluster, "keep-cluster", false, "kind: do not delete the cluster afterwards")
	flags.StringVar(&o.ReuseCluster, "reuse-cluster", "", "kind: the `name` of a running cluster to use, which is left as it was found")
	BindExisting(flags, &o.Existing)
	flagonce.Guard(flags)
}

// BindSite declares those of a run's flags that say where it takes place.
func (o *Options) BindSite(flags *pflag.FlagSet) {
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

// check refuses a flag that would be ignored, since the run would not be where the user believes.
func (o Options) check() error {
	for name := range strings.SplitSeq(o.Cluster, ",") {
		if !slices.Contains(Clusters(), name) || name == clusterAuto && o.Cluster != clusterAuto {
			return fmt.Errorf("--cluster is auto, embedded, kind, existing or simulated, not %q", name)
		}
	}
	switch {
	case o.Repeat < 1 || o.Nodes < 1:
		return errors.New("--repeat and --nodes must be at least 1")
	case o.Sweep && o.Repeat > 1:
		return errors.New("--sweep and --repeat do not go together")
	case o.Timeout < 0:
		return errors.New("--timeout cannot be negative")
	case o.Existing != existing.Options{} && o.Cluster != clusterExisting:
		return errors.New("--kubeconfig, --context and --namespace need --cluster existing")
	case (o.NodeImage != "" || o.Nodes > 1 || o.KeepCluster || o.ReuseCluster != "") && o.Cluster != clusterKind:
		return errors.New("--node-image, --nodes, --keep-cluster and --reuse-cluster need --cluster kind")
	case o.EngineDir != "" && o.Target == referenceTarget:
		return errors.New("--engine-dir is for another engine: give --target too")
	}
	return nil
}
