package harness

import (
	"context"
	"errors"
	"maps"
	"runtime"
	"slices"

	"github.com/wfconform/wfconform/harness/cluster/embedded"
	"github.com/wfconform/wfconform/harness/cluster/existing"
	"github.com/wfconform/wfconform/harness/cluster/kind"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/target"
)

// ClusterType says where the engine runs.
type ClusterType string

// The types of cluster.
const (
	// Embedded is a control plane and a node that run as programs on this machine. It needs Linux.
	Embedded ClusterType = "embedded"
	// Kind is a cluster in containers.
	Kind ClusterType = "kind"
	// Existing is a cluster that somebody else runs. The engine is installed there already, unless Options.Install is set.
	Existing ClusterType = "existing"
	// Simulated is Options.Simulator.
	Simulated ClusterType = "simulated"
)

// Options say where and how a Driver plays.
type Options struct {
	// Target describes the engine. Required.
	Target *target.Target
	// Cluster chooses among Kind, Existing and Simulator. Default: Embedded.
	Cluster   ClusterType
	Kind      KindOptions
	Existing  existing.Options
	Simulator Simulator
	// Install has the driver install the target in an Existing cluster that has no engine, and remove it afterwards.
	// Existing.Namespace is then one for it to make. Default: wfconform.
	Install bool
	// AllowClusterAdmin lets Install apply manifests that grant every right. By default they are refused.
	AllowClusterAdmin bool

	// Image is a mirror of busybox. Default: none.
	Image string
	// S3Server is a real one, as http://HOST:PORT/BUCKET, that holds the objects of the embedded cluster's store. Its keys
	// are in WFCONFORM_S3_ACCESS_KEY and WFCONFORM_S3_SECRET_KEY. Default: a built-in one.
	S3Server string
	// Repeat is how often each scenario is played. Default: once.
	Repeat int
	// Strict makes advisory findings fail.
	Strict bool
	// Sweep restarts the engine after each of its writes in turn. Proxy sends all its requests through the fault proxy.
	Sweep, Proxy bool

	// ClusterLogs allows the logs of a kind cluster to be taken, if it was made for this driver.
	ClusterLogs bool
	// Public are texts that the caller shows anyway, so that a variable with the same value does not hide them.
	Public []string
	// Notify receives news, a sentence at a time, from any goroutine. Default: none.
	Notify func(string)

	// shard is set in a Job's pod.
	shard *handover
}

// KindOptions describe a kind cluster.
type KindOptions struct {
	// NodeImage defaults to the one that kind pins, and Nodes to 1.
	NodeImage string
	Nodes     int
	// Keep leaves the cluster running. Reuse names one that is running, and that is left as it was found.
	Keep  bool
	Reuse string
}

// CheckCluster says why this machine cannot host a type of cluster, or returns nil.
func CheckCluster(ctx context.Context, clusterType ClusterType) error {
	switch clusterType {
	case Embedded:
		if runtime.GOOS != "linux" {
			return errors.New("it needs Linux")
		}
		options, err := embeddedPrograms()
		if err != nil {
			return err
		}
		return embedded.Check(ctx, options.Sandbox)
	case Kind:
		return kind.Check(ctx)
	}
	return nil
}

// CheckClients finds a missing client of the engine before a cluster starts. An engine that we install
// must be whole. One that is installed needs only the clients that the scenarios use.
func (d *Driver) CheckClients(scenarios []*scenario.Scenario) error {
	o := d.environment.options
	if o.Cluster == Simulated {
		return nil
	}
	var missing []error
	if scenarios != nil {
		d.needsClient = new(false)
	}
	for _, verb := range slices.Sorted(maps.Keys(o.Target.Actions)) {
		needed := o.Cluster != Existing || slices.ContainsFunc(scenarios, func(s *scenario.Scenario) bool { return s.Performs(verb) })
		if needed {
			d.needsClient = new(true)
		}
		// Connect fetches a published client. Where it cannot run, only an existing cluster can be given another.
		willCome := o.Target.HasPublishedClient(verb) && (runtime.GOOS == "linux" || o.Cluster != Existing)
		if needed && !willCome && o.Target.LacksAction(verb, nil) == "" {
			_, err := o.Target.Client(verb, "", nil, nil)
			if err != nil && !slices.ContainsFunc(missing, func(other error) bool { return other.Error() == err.Error() }) {
				missing = append(missing, err)
			}
		}
	}
	return d.hideError(errors.Join(missing...))
}

// Serves reports whether a driver that has started can play further scenarios. If not, they need a new one.
func (d *Driver) Serves(scenarios []*scenario.Scenario) bool {
	t := d.environment.options.Target
	for verb := range t.Actions {
		if d.skippedClient && t.HasPublishedClient(verb) && slices.ContainsFunc(scenarios, func(s *scenario.Scenario) bool { return s.Performs(verb) }) {
			return false
		}
	}
	return d.Err() == nil
}
