package harness

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"

	"github.com/wfconform/wfconform/harness/cluster"
	"github.com/wfconform/wfconform/harness/cluster/existing"
	"github.com/wfconform/wfconform/harness/internal/cleanup"
	"github.com/wfconform/wfconform/harness/internal/deploy"
	"github.com/wfconform/wfconform/harness/internal/job"
	"github.com/wfconform/wfconform/harness/store/server"
	"github.com/wfconform/wfconform/harness/target"
)

// The commands of wfconform that a Job's pods run.
const (
	// KeeperCommand calls ServeKeeper with the address in its argument.
	KeeperCommand = job.KeeperCommand
	// ShardCommand has the arguments COMMAND, which is that of the JobWork, and the NAMESPACE and ID for ServeShard.
	ShardCommand = job.ShardCommand
)

// The parts of a Job's input.
const handoverFile, targetFolder, workFolder = "handover.json", "target", "work"

// handover is what the driver of a shard needs of the one that started the Job.
type handover struct {
	Shards int
	// OnOneMachine says that all shards and all nodes share its processors.
	OnOneMachine bool
	// Home is the namespace of the heartbeats.
	Home string
	// Install says that the engine is the run's own. StoreKeys are nil if it has no store.
	Install   bool
	Installed target.Installed
	StoreKeys *server.Keys

	Image                string
	Repeat               int
	Strict, Sweep, Proxy bool
	Public               []string

	// try is the run of this pod.
	try *cleanup.Run
}

// Shard is one pod's part of a Job.
type Shard struct {
	// Number counts from 1 to Count.
	Number, Count int
	// Options are for its driver, which takes up the engine that the Job was handed.
	Options Options
	// Input is the folder with the Input of the JobWork. Output is the one for the result, and does not exist yet.
	Input, Output string
}

// ServeKeeper is the pod that holds a Job's files. It gives the shards their program, until ctx ends.
func ServeKeeper(ctx context.Context, listener net.Listener) error {
	return job.ServeProgram(ctx, listener)
}

// ServeShard is the pod of a shard. If work returns nil it delivers the result. After an error Kubernetes tries again, in another pod.
func ServeShard(ctx context.Context, namespace, id string, work func(Shard) error) error {
	dir, err := os.MkdirTemp("", "shard-") // It goes with the pod.
	if err != nil {
		return err
	}
	pod, err := job.Join(ctx, namespace, id, dir)
	if err != nil {
		return err
	}
	var h handover
	text, err := os.ReadFile(filepath.Join(dir, handoverFile))
	if err == nil {
		err = json.Unmarshal(text, &h)
	}
	t, targetErr := target.Unpack(filepath.Join(dir, targetFolder))
	if err := errors.Join(err, targetErr); err != nil {
		return err
	}
	h.try = cleanup.NewTry(h.Home, id, pod.Number)
	shard := Shard{Number: pod.Number, Count: h.Shards, Input: filepath.Join(dir, workFolder), Output: filepath.Join(dir, "result"), Options: Options{
		Target: t, Cluster: Existing, Existing: existing.Options{Namespace: namespace}, Install: h.Install, Kind: KindOptions{Nodes: 1},
		Image: h.Image, Repeat: h.Repeat, Strict: h.Strict, Sweep: h.Sweep, Proxy: h.Proxy, Public: h.Public, shard: &h,
	}}
	// What a pod has when it is told to stop is only a part.
	if err := work(shard); ctx.Err() != nil {
		return errors.New("the pod was told to stop")
	} else if err != nil {
		return err
	}
	return pod.Deliver(ctx, shard.Output)
}

// succeed makes this pod's try the run, and deletes what the shard's earlier pods left.
func (e *environment) succeed(ctx context.Context) {
	e.owner = e.options.shard.try
	if err := e.owner.SweepShard(ctx, e.cluster.RESTConfig()); err != nil {
		e.options.Notify(fmt.Sprintf("what an earlier pod of this shard left stays until the Job ends: %v", err))
	}
}

// joining is the plan's Install for a shard.
func (e *environment) joining(plan *deploy.Plan) func(context.Context, cluster.Cluster, deploy.Options) (*deploy.Installation, error) {
	return func(ctx context.Context, c cluster.Cluster, options deploy.Options) (*deploy.Installation, error) {
		e.info.Namespace = ownNamespace + "-" + e.owner.ID
		return plan.Join(ctx, c, e.info.Namespace, options)
	}
}

// moveInBeside is moveIn for a shard. Its engine is installed, and it adds a namespace and a controller of its own.
func (e *environment) moveInBeside(ctx context.Context) error {
	e.succeed(ctx)
	if err := e.beat(ctx); err != nil {
		return err
	}
	// The Job's removal takes what stays. A successor may have started, so this takes only its own.
	e.closers = append(e.closers, func() { _ = e.owner.Drop(context.WithoutCancel(ctx), e.cluster.RESTConfig()) })
	return nil
}
