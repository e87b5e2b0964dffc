package harness

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/wfconform/wfconform/harness/cluster/existing"
	"github.com/wfconform/wfconform/harness/cluster/kind"
	"github.com/wfconform/wfconform/harness/internal/job"
)

// ErrJobLost marks a Job that can give no result any more.
var ErrJobLost = job.ErrLost

// ShardResult is what one shard of a Job left.
type ShardResult = job.Result

// Job is one that [Driver.StartJob] has started, in this process or another. Close it when done, which leaves it running.
type Job struct {
	// Place names it in full.
	Place JobPlace
	// Command is that of its JobWork.
	Command string

	job     *job.Job
	cluster *existing.Cluster
	// left is nil unless this machine started it on kind.
	left *kind.Left
}

// OpenJob finds a Job. Without an id, that is the only one in the namespace.
func OpenJob(ctx context.Context, place JobPlace) (*Job, error) {
	left, err := leftFor(place.ID)
	if err != nil {
		return nil, err
	}
	options := place.Cluster
	if left != nil {
		options = existing.Options{Kubeconfig: left.Kubeconfig, Namespace: ownNamespace}
	}
	connected, err := existing.Connect(ctx, options)
	if err != nil {
		return nil, err
	}
	j := &Job{cluster: connected}
	if j.job, err = job.Open(ctx, connected.RESTConfig(), connected.Namespace(), place.ID); err == nil {
		j.left, err = leftFor(j.job.ID)
	}
	if err != nil {
		return nil, errors.Join(err, connected.Close(ctx))
	}
	if j.Place, j.Command = (JobPlace{ID: j.job.ID}), j.job.Command; j.left == nil {
		j.Place.Cluster = existing.Options{Kubeconfig: options.Kubeconfig, Context: connected.Context(), Namespace: connected.Namespace()}
	}
	return j, nil
}

// leftFor finds the kind cluster that this machine has left to a Job, or returns nil.
func leftFor(id string) (*kind.Left, error) {
	if id == "" {
		return nil, nil
	} else if problems := validation.IsDNS1123Label(id); len(problems) > 0 {
		return nil, fmt.Errorf("%q is not the id of a Job, which a run with --job prints: %s", id, strings.Join(problems, "; "))
	}
	return kind.FindLeft(id)
}

// Follow passes on the shards' output from its start, a line at a time, until the Job has ended. After any error but ErrJobLost it goes on.
func (j *Job) Follow(ctx context.Context, say func(string)) error { return j.job.Follow(ctx, say) }

// Collect writes the Head of its JobWork and each shard's result into new folders below dir. Call it once Follow has returned nil.
func (j *Job) Collect(ctx context.Context, dir string) (head string, shards []ShardResult, err error) {
	return j.job.Collect(ctx, dir)
}

// Remove ends the Job, and removes all that its run has made, with the engine or the kind cluster if those are the run's.
func (j *Job) Remove(ctx context.Context) (err error) {
	if j.left == nil || !j.left.IsOurs {
		err = j.job.Remove(ctx)
	}
	if j.left != nil {
		err = errors.Join(err, j.left.Remove(ctx))
	}
	return err
}

// Close lets go of the cluster.
func (j *Job) Close() { _ = j.cluster.Close(context.Background()) } // It only deletes a file that a janitor looks after.

// CancelJob is OpenJob and Remove. A kind cluster goes even if its Job cannot be reached.
func CancelJob(ctx context.Context, place JobPlace) error {
	j, err := OpenJob(ctx, place)
	if err == nil {
		defer j.Close()
		return j.Remove(ctx)
	}
	if left, _ := leftFor(place.ID); left != nil && ctx.Err() == nil {
		if removeErr := left.Remove(ctx); removeErr != nil || left.IsOurs {
			err = removeErr
		}
	}
	return err
}
