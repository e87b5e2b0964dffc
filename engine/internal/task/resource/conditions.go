package resource

import (
	"errors"
	"fmt"

	"github.com/tidwall/gjson"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/wfconform/wfconform/engine/internal/api"
)

// conditions end a wait: as a failure if any term of failure holds, and else as a success if every term of success does.
type conditions struct{ success, failure labels.Requirements }

func parseConditions(r *api.Resource) (c conditions, err error) {
	if c.success, err = labels.ParseToRequirements(r.SuccessCondition); err != nil {
		return c, fmt.Errorf("successCondition '%s': %w", r.SuccessCondition, err)
	}
	if c.failure, err = labels.ParseToRequirements(r.FailureCondition); err != nil {
		return c, fmt.Errorf("failureCondition '%s': %w", r.FailureCondition, err)
	}
	return c, nil
}

func (c conditions) met(object *Object) (bool, error) {
	encoded, err := object.MarshalJSON()
	if err != nil {
		return false, err
	}
	for _, term := range c.failure {
		if term.Matches(paths(encoded)) {
			return false, fmt.Errorf("%s has met the failure condition '%s'", RefOf(object), term.String())
		}
	}
	for _, term := range c.success {
		if !term.Matches(paths(encoded)) {
			return false, nil
		}
	}
	return true, nil
}

// Wait returns the first revision of the object that meets the success condition.
func (j *Job) Wait(cluster Cluster, object *Object) (*Object, error) {
	for ref := RefOf(object); ; {
		met, err := j.conditions.met(object)
		if met || err != nil {
			return object, err
		}
		if err := cluster.Await(ref); errors.Is(err, ErrAsGoodAsDone) {
			return object, nil
		} else if err != nil {
			return nil, err
		}
		if object, err = cluster.Get(ref); apierrors.IsNotFound(err) {
			return nil, fmt.Errorf("%s was deleted before it met the success condition", ref)
		} else if err != nil {
			return nil, err
		}
	}
}

// paths shows an object's JSON as labels, whose keys are paths such as status.conditions.0.type.
type paths []byte

func (p paths) Has(key string) bool { return gjson.GetBytes(p, key).Exists() }

func (p paths) Get(key string) string { return gjson.GetBytes(p, key).String() }

func (p paths) Lookup(key string) (string, bool) { return p.Get(key), p.Has(key) }
