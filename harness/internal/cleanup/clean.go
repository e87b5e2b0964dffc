package cleanup

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
)

// Clean deletes the objects of the runs that have ended and whose heartbeat was in the namespace home, or with an id, of that run.
// It says what it does, a sentence at a time.
func Clean(ctx context.Context, config *rest.Config, home, id string, say func(string)) error {
	f, err := newFinder(config, home)
	if err != nil {
		return err
	}
	// A heartbeat is made first and deleted last, so it must be looked for after the objects.
	objects, findErr := f.find(ctx, id)
	ended, unknown := map[string]bool{}, map[string]bool{}
	for _, o := range objects {
		if _, hasHeartbeat := o.GetLabels()[HomeLabel]; hasHeartbeat || id != "" {
			ended[o.run()] = true
		} else {
			unknown[o.run()] = true
		}
	}
	for _, run := range slices.Sorted(maps.Keys(unknown)) {
		say(fmt.Sprintf("spared the run %[1]s, which has no heartbeat to tell whether it is going: if it has ended, give --run-label %[1]s", run))
	}
	going, err := f.listen(ctx, slices.Sorted(maps.Keys(ended)), say)
	if err != nil {
		return errors.Join(findErr, err)
	}
	for _, run := range going {
		say(fmt.Sprintf("spared the run %s, which is still going", run))
		delete(ended, run)
	}
	f.spareJobs(ctx, objects, ended, id != "", say)
	return errors.Join(findErr, f.removeWithMade(ctx, slices.DeleteFunc(objects, func(o object) bool { return !ended[o.run()] }), say))
}

func (f *finder) removeWithMade(ctx context.Context, objects []object, say func(string)) error {
	removeErr := f.remove(ctx, slices.Clone(objects), say)
	// Whatever makes objects goes before they do.
	made, madeErr := f.madeFor(ctx, objects)
	return errors.Join(removeErr, madeErr, f.remove(ctx, made, say))
}

// listen returns the runs whose heartbeats change. It compares no clocks, as those of two machines may differ.
func (f *finder) listen(ctx context.Context, runs []string, say func(string)) (going []string, err error) {
	heartbeats := f.dynamic.Resource(corev1.SchemeGroupVersion.WithResource("configmaps")).Namespace(f.home)
	first := map[string]string{}
	var deadline time.Time
	for len(runs) > 0 {
		isLast := !deadline.IsZero() && time.Now().After(deadline)
		var silent []string
		for _, run := range runs {
			switch heartbeat, err := heartbeats.Get(ctx, heartbeatName(run), metav1.GetOptions{}); {
			case apierrors.IsNotFound(err):
			case err != nil:
				return nil, fmt.Errorf("ask whether the run %s is still going: %w", run, err)
			case first[run] != "" && first[run] != heartbeat.GetResourceVersion():
				going = append(going, run)
			default:
				first[run], silent = heartbeat.GetResourceVersion(), append(silent, run)
			}
		}
		if runs = silent; isLast || len(runs) == 0 {
			break
		}
		if deadline.IsZero() {
			deadline = time.Now().Add(silence)
			say(fmt.Sprintf("waiting up to %s for a sign of life from the runs %v", silence, runs))
		}
		select {
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		case <-time.After(beatEvery / 4):
		}
	}
	return going, nil
}

// Remove deletes all that the run created, even if ctx has ended. Its heartbeat stays until that is stopped.
func (r *Run) Remove(ctx context.Context, config *rest.Config) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*goneWithin)
	defer cancel()
	f, err := newFinder(config, r.home)
	if err != nil {
		return err
	}
	objects, err := f.find(ctx, r.ID)
	objects = slices.DeleteFunc(objects, func(o object) bool { return o.GetName() == heartbeatName(r.ID) })
	return errors.Join(err, f.remove(ctx, objects, func(string) {}))
}
