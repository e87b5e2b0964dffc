package run

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/wfconform/wfconform/harness"
	"github.com/wfconform/wfconform/harness/cluster/existing"
	"github.com/wfconform/wfconform/harness/programs"
	"github.com/wfconform/wfconform/harness/spec"
	"github.com/wfconform/wfconform/harness/target"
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

	Fixtures, LabelFilter, Shard string
	// Focus holds patterns for ids, each of which selects more.
	Focus []string
	// Added is a folder of scenarios to play beside the suite's. They are reported apart, and bear on no result of it.
	Added fs.FS
	// Specs are those in Go of the built-in suite, and AddedSpecs are added ones.
	Specs, AddedSpecs spec.Tree
	// RunID ties shards together, and Timeout limits the whole run. Default: none.
	RunID   string
	Timeout time.Duration

	// Job moves the run into the cluster, if it has shards.
	Job harness.JobOptions
	// leftOut holds the ids of selected scenarios that go to no shard.
	leftOut []string

	// Out is the report's folder, or "" for no report.
	Out string
	// Earlier are stored runs, against which the failures are marked as new, old or flaky.
	Earlier Earlier
}

// TargetOptions choose a target.
type TargetOptions struct{ Target, EngineDir, EngineVersion, Line string }

// Load reads the target.
func (o TargetOptions) Load() (*target.Target, error) {
	bin, err := programs.Dir()
	if err != nil {
		return nil, err
	}
	return target.Load(o.Target, target.Options{Bin: bin, SuiteVersion: programs.Version(), EngineDir: o.EngineDir, Version: o.EngineVersion, Line: o.Line})
}

// Load reads the target, unless the run has been handed one.
func (o Options) Load() (*target.Target, error) {
	if o.Harness.Target != nil {
		return o.Harness.Target, nil
	}
	t, err := o.TargetOptions.Load()
	if err == nil && o.Job.Shards > 0 {
		err = o.Harness.CheckJob(t, o.Job)
	}
	return t, err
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
	case h.Install && h.Cluster != harness.Existing:
		return errors.New("--install needs --cluster existing: on the other clusters the target is always installed")
	case h.AllowClusterAdmin && !h.Install:
		return errors.New("--allow-cluster-admin needs --install")
	case h.Kind != harness.KindOptions{Nodes: 1} && h.Cluster != harness.Kind:
		return errors.New("--node-image, --nodes, --keep-cluster and --reuse-cluster need --cluster kind")
	case o.EngineDir != "" && o.Target == referenceTarget:
		return errors.New("--engine-dir is for another engine: give --target too")
	}
	return o.checkJob()
}

// Driver completes the driver's options, once the cluster is chosen.
func (o Options) Driver(t *target.Target, notify func(string)) harness.Options {
	h := o.Harness
	h.Target, h.Notify, h.ClusterLogs, h.Public = t, notify, o.Out != "", slices.AppendSeq(slices.Clip(h.Public), maps.Keys(o.local(t)))
	return h
}

// Second is the options of the engine of --against. It gets a new cluster of its own, since two engines cannot share one.
func (o Options) Second(against TargetOptions) Options {
	other := Options{TargetOptions: against, Specs: o.Specs, Harness: o.Harness}
	other.Harness.Kind.Keep, other.Harness.Kind.Reuse, other.Harness.Install, other.Harness.AllowClusterAdmin = false, "", false, false
	if o.Harness.Cluster == harness.Existing || o.Harness.Cluster == harness.Simulated {
		other.Harness.Cluster = harness.Embedded + "," + harness.Kind
	}
	return other
}
