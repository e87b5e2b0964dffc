package resource

import (
	"errors"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func (j *Job) delete(cluster Cluster) error {
	options, err := j.deleteOptions()
	if err != nil {
		return err
	}
	refs, err := j.doomed(cluster)
	if err != nil {
		return err
	}
	for _, ref := range refs {
		if err := cluster.Delete(ref, options); err != nil && (!apierrors.IsNotFound(err) || !j.flags.IgnoreNotFound) {
			return err
		}
	}
	if !j.flags.Wait {
		return nil
	}
	for _, ref := range refs {
		if err := awaitGone(cluster, ref); err != nil {
			return err
		}
	}
	return nil
}

func (j *Job) deleteOptions() (metav1.DeleteOptions, error) {
	policy, known := map[string]metav1.DeletionPropagation{
		"background": metav1.DeletePropagationBackground, "true": metav1.DeletePropagationBackground,
		"orphan": metav1.DeletePropagationOrphan, "false": metav1.DeletePropagationOrphan, "foreground": metav1.DeletePropagationForeground,
	}[j.flags.Cascade]
	if !known {
		return metav1.DeleteOptions{}, fmt.Errorf("--cascade must be background, foreground or orphan, not '%s'", j.flags.Cascade)
	}
	options := metav1.DeleteOptions{PropagationPolicy: &policy}
	if j.flags.GracePeriod >= 0 { // as for kubectl without --force, 0 is no forced deletion
		options.GracePeriodSeconds = new(max(j.flags.GracePeriod, 1))
	}
	return options, nil
}

// doomed names what is to be deleted. A name or a selector that has come out empty never stands for everything.
func (j *Job) doomed(cluster Cluster) ([]Ref, error) {
	targets, err := j.targets(cluster)
	if err != nil {
		return nil, err
	} else if len(targets) == 0 {
		return nil, errors.New("the action delete needs a manifest, or a kind in its flags")
	} else if written, _ := documents(j.manifest); len(written) > 0 && len(j.flags.Words) > 0 {
		return nil, errors.New("the action delete takes its objects from the manifest or from the flags, not from both")
	}
	var refs []Ref
	for _, target := range targets {
		switch selects := j.flags.Selector != "" || j.flags.All; {
		case target.Name != "" && !selects:
			refs = append(refs, target)
		case target.Name != "" || !selects || len(j.flags.Words) == 0:
			return nil, fmt.Errorf("to delete a %s, give either its name, or its kind in the flags with --selector or --all", target.Kind)
		default:
			objects, err := cluster.List(target, j.flags.Selector)
			if err != nil {
				return nil, err
			}
			for _, object := range objects {
				refs = append(refs, Ref{target.GroupVersionKind, target.Namespace, object.GetName()})
			}
		}
	}
	return refs, nil
}

// awaitGone waits out finalizers and grace periods. An account that may delete, but not look, does not wait.
func awaitGone(cluster Cluster, ref Ref) error {
	for {
		object, err := cluster.Get(ref)
		switch {
		case apierrors.IsNotFound(err), apierrors.IsForbidden(err):
			return nil
		case err != nil:
			return err
		case object.GetDeletionTimestamp() == nil: // another has taken its name
			return nil
		}
		if err := cluster.Await(ref); errors.Is(err, ErrAsGoodAsDone) {
			return nil
		} else if err != nil {
			return err
		}
	}
}
