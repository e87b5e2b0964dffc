package cleanup

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/rand"
	"k8s.io/client-go/rest"
)

// JobName is that of the Job to which a run has handed its work, and of the pod that keeps the results.
// Such a run has no heartbeat: it lasts until a client collects or cancels it.
func JobName(id string) string { return "wfconform-job-" + id }

// HasEnded reports a Job that will start no more pods.
func HasEnded(job *batchv1.Job) bool {
	return slices.ContainsFunc(job.Status.Conditions, func(c batchv1.JobCondition) bool {
		return (c.Type == batchv1.JobComplete || c.Type == batchv1.JobFailed) && c.Status == corev1.ConditionTrue
	})
}

// NewTry names the run of one pod of a shard. It has a heartbeat of its own, and its id starts with that of the Job's run.
func NewTry(home, job string, shard int) *Run {
	return &Run{ID: fmt.Sprintf("%s-%d-%s", job, shard, rand.String(4)), home: home}
}

// isPartOf reports the id of a run, or that of a try below it.
func isPartOf(run, id string) bool { return strings.HasPrefix(run+"-", id+"-") }

// SweepShard deletes what all the tries of this one's shard have made. It does not wait for that to go, as each try has names of its own.
func (r *Run) SweepShard(ctx context.Context, config *rest.Config) error {
	return purge(ctx, config, r.home, r.ID[:strings.LastIndex(r.ID, "-")], false)
}

// Drop is SweepShard for this try alone.
func (r *Run) Drop(ctx context.Context, config *rest.Config) error {
	return purge(ctx, config, r.home, r.ID, false)
}

// Purge deletes all that a run and its shards have made, whether or not they are going.
func Purge(ctx context.Context, config *rest.Config, home, id string) error {
	return purge(ctx, config, home, id, true)
}

func purge(ctx context.Context, config *rest.Config, home, id string, waits bool) error {
	ctx, cancel := context.WithTimeout(ctx, 2*goneWithin)
	defer cancel()
	f, err := newFinder(config, home)
	if err != nil {
		return err
	}
	f.isHasty = !waits
	objects, err := f.find(ctx, id)
	return errors.Join(err, f.removeWithMade(ctx, objects, func(string) {}))
}

func (o object) isKeeper() bool { return o.kind.Resource == "pods" && o.GetName() == JobName(o.run()) }

// spareJobs takes out of ended each run whose Job is going, or holds results. The latter goes only if the user has named it.
// It goes by the keeper, since the Role that may delete that pod may not list Jobs.
func (f *finder) spareJobs(ctx context.Context, objects []object, ended map[string]bool, isNamed bool, say func(string)) {
	for _, keeper := range objects {
		if !keeper.isKeeper() || !ended[keeper.run()] {
			continue
		}
		var job batchv1.Job
		stored, err := f.dynamic.Resource(batchv1.SchemeGroupVersion.WithResource("jobs")).Namespace(keeper.GetNamespace()).Get(ctx, keeper.GetName(), metav1.GetOptions{})
		if err == nil {
			err = runtime.DefaultUnstructuredConverter.FromUnstructured(stored.Object, &job)
		}
		state := "is still going"
		switch {
		case apierrors.IsNotFound(err), HasEnded(&job) && isNamed:
			continue
		case HasEnded(&job):
			state = "has ended and holds its report"
		case err != nil:
			state = "could not be read"
		}
		delete(ended, keeper.run())
		say(fmt.Sprintf("spared the run %[1]s, whose Job %[2]s: use `wfconform attach %[1]s -n %[3]s`, or `cancel`", keeper.run(), state, keeper.GetNamespace()))
	}
}
