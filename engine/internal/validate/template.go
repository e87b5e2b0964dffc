package validate

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/vars"
)

// check looks at the template as it is written, since templateDefaults are meant only for the templates that they suit.
func (v *visible) check() error {
	t := v.template.Written.Named(v.known.SubstituteIfPossible)
	if count(t.Container != nil, t.ContainerSet != nil, t.Script != nil, t.Steps != nil, t.DAG != nil, t.Suspend != nil, t.Resource != nil, t.HTTP != nil, t.Data != nil) != 1 {
		return errors.New("type must be exactly one of container, containerSet, script, steps, dag, suspend, resource, http and data")
	}
	for _, check := range []func(*api.Template) error{v.parameters, v.artifacts, v.limits, v.containers, containerSet, v.resource, v.metrics} {
		if err := check(t); err != nil {
			return err
		}
	}
	switch t.NodeType() {
	case api.NodeSteps:
		return v.steps(t)
	case api.NodeDAG:
		return v.dag(t)
	}
	return v.leaf(*t)
}

// leaf checks the tags of a template that calls no other. An argument may replace an input's value, so that counts only if it is known.
func (v *visible) leaf(t api.Template) error {
	t.Inputs.Parameters = slices.Clone(t.Inputs.Parameters)
	for i, input := range t.Inputs.Parameters {
		t.Inputs.Parameters[i].Value, t.Inputs.Parameters[i].ValueFrom = new(api.Text("{{inputs.parameters."+input.Name+"}}")), nil
	}
	if err := resolves(v, t, place{}); err != nil {
		return fmt.Errorf("body: %w", err)
	}
	if err := resolves(v, v.podMetadata[v.template.Scope], place{}); err != nil && v.outer == nil {
		return fmt.Errorf("metadata, from spec.podMetadata: %w", err)
	}
	return nil
}

func (v *visible) limits(t *api.Template) error {
	isLeaf, deadline := t.Steps == nil && t.DAG == nil, v.known.SubstituteIfPossible(string(t.ActiveDeadlineSeconds))
	seconds, err := strconv.Atoi(deadline)
	switch {
	case isLeaf && t.Parallelism != nil:
		return errors.New("parallelism limits the children of a steps or dag template, and this one has none")
	case !isLeaf && t.ActiveDeadlineSeconds != "":
		return errors.New("activeDeadlineSeconds is only valid for leaf templates")
	case deadline != "" && !strings.HasPrefix(deadline, "{{") && (err != nil || seconds < 0):
		return fmt.Errorf("activeDeadlineSeconds must be a whole number of seconds or a variable, not '%s'", deadline)
	case !t.NodeType().HasPod() && t.Timeout+t.PendingTimeout != "":
		return errors.New("timeout and pendingTimeout are only valid for templates that create a pod")
	}
	if err := timeout(t, v.known); err != nil {
		return err
	}
	return retryStrategy(t.RetryStrategy)
}

func timeout(t *api.Template, known *vars.Scope) error {
	text := known.SubstituteIfPossible(t.Timeout)
	if _, err := strconv.Atoi(text); err == nil {
		return fmt.Errorf("timeout has invalid duration format: %s needs a unit", text)
	}
	return nil
}

func retryStrategy(strategy *api.RetryStrategy) error {
	known := []api.RetryPolicy{"", api.RetryAlways, api.RetryOnFailure, api.RetryOnError, api.RetryOnTransientError}
	if strategy != nil && !slices.Contains(known, strategy.RetryPolicy) {
		return fmt.Errorf("retryStrategy: %s is not a valid RetryPolicy", strategy.RetryPolicy)
	}
	return nil
}
