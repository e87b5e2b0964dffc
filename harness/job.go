package harness

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"slices"

	"github.com/wfconform/wfconform/harness/cluster/existing"
	"github.com/wfconform/wfconform/harness/cluster/kind"
	"github.com/wfconform/wfconform/harness/internal/cleanup"
	"github.com/wfconform/wfconform/harness/internal/job"
	"github.com/wfconform/wfconform/harness/programs"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/target"
)

// JobOptions describe the Indexed Job to which a driver hands its engine.
type JobOptions struct {
	// Shards is the number of its pods.
	Shards int
	// Account is the service account of those, where the engine was installed already. Default: a new one, with the Role of Manifests.
	Account string
}

// JobWork is what a Job is to do. Its files are by their paths in a folder.
type JobWork struct {
	// Command tells each shard, and whoever opens the Job, what the files mean.
	Command string
	// Input is for each shard, and Head for whoever collects the results.
	Input, Head map[string][]byte
}

// JobPlace is all that it takes to find a Job again.
type JobPlace struct {
	ID string
	// Cluster is not needed for a Job that this machine started on kind.
	Cluster existing.Options
}

// CheckJob says why the shards of a Job could not share a target's engine, or returns nil. It starts nothing.
func (o Options) CheckJob(t *target.Target, j JobOptions) error {
	_, _, err := programs.ForPods()
	switch deployment := cmp.Or(t.Start.Deployment, &target.Deployment{}); {
	case o.installs() && (!t.RunsInCluster(true) || len(deployment.Namespaced) == 0):
		return fmt.Errorf("--job gives each shard a copy of the controller that keeps to one namespace, and the target %s has no `start.deployment.namespaced`: "+
			"add that, or install the engine yourself and use --cluster existing", t.Name)
	case o.installs() && j.Account != "":
		return errors.New("--job-account is for an engine that is installed already: this run makes its namespace itself")
	case o.Cluster == Existing && o.Install && !o.AllowClusterAdmin:
		return errors.New("with --install, the pods of --job run as cluster-admin, since they make namespaces and grant rights: " +
			"give --allow-cluster-admin, or install the engine yourself and leave out --install")
	case !o.installs() && j.Shards > 1 && t.Limits != target.Limits{}:
		return fmt.Errorf("the target %s has `limits`, which its shards would use up for each other: give --job 1", t.Name)
	}
	return err
}

// JobCanPlay reports whether a Job's pod gives a scenario the verdict that this machine would. Only this machine reaches into kind's nodes.
func (o Options) JobCanPlay(s *scenario.Scenario) bool {
	return o.Cluster != Kind || !slices.Contains(s.Needs(), scenario.NodeFaults)
}

// JobPlace is where StartJob puts its Job. The driver must have started.
func (d *Driver) JobPlace() JobPlace {
	e := &d.environment
	place := JobPlace{ID: e.owner.ID}
	if connected, isExisting := e.cluster.(*existing.Cluster); isExisting {
		place.Cluster = existing.Options{Kubeconfig: e.options.Existing.Kubeconfig, Context: connected.Context(), Namespace: e.info.Namespace}
	}
	return place
}

// StartJob hands the cluster and the engine to a Job, which needs nothing more of this machine. The driver must have started.
// Close it afterwards. That no longer removes what the Job needs: [Job.Remove] does.
func (d *Driver) StartJob(ctx context.Context, options JobOptions, work JobWork) error {
	e, o := &d.environment, d.environment.options
	if o.installs() && e.noPool != nil {
		return d.hideError(fmt.Errorf("--job gives each shard a copy of the controller, but %w", e.noPool))
	}
	input, err := d.inputOf(options, work)
	if err != nil {
		return d.hideError(err)
	}
	err = job.Start(ctx, e.cluster.RESTConfig(), job.Spec{
		Run: e.owner, Namespace: e.info.Namespace, Command: work.Command, Shards: options.Shards, Image: cmp.Or(o.Image, scenario.Image),
		Account: options.Account, IsAdmin: o.installs(), Input: input, Head: work.Head,
	})
	if created, isKind := e.cluster.(*kind.Cluster); isKind && err == nil {
		err = created.Leave(e.owner.ID)
	}
	// A run that installs removes all of its own as it closes.
	if e.isHandedOver = err == nil; err != nil && !o.installs() {
		e.tellOfLeftovers(ctx, e.owner.Remove(ctx, e.cluster.RESTConfig()))
	}
	return d.hideError(err)
}

func (d *Driver) inputOf(options JobOptions, work JobWork) (job.Files, error) {
	e, o := &d.environment, d.environment.options
	packed, err := o.Target.Pack(d.needsClient == nil || *d.needsClient)
	if err != nil {
		return nil, err
	}
	input := job.Files{}
	for folder, files := range map[string]map[string][]byte{targetFolder: packed, workFolder: work.Input} {
		for name, content := range files {
			input[path.Join(folder, name)] = content
		}
	}
	h := handover{
		Shards: options.Shards, OnOneMachine: o.Cluster == Kind, Home: e.owner.Labels()[cleanup.HomeLabel], Installed: e.info.Installed, Install: o.installs(),
		Image: o.Image, Repeat: o.Repeat, Strict: o.Strict, Sweep: o.Sweep, Proxy: o.Proxy, Public: o.Public,
	}
	if e.store != nil {
		h.StoreKeys = &e.store.Keys
	}
	input[handoverFile], err = json.Marshal(h)
	return input, err
}
