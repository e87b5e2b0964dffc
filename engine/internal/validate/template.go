package validate

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/depends"
	"github.com/wfconform/wfconform/engine/internal/library"
	"github.com/wfconform/wfconform/engine/internal/pods"
)

func (c *checker) template(t *library.Template) error {
	if count(t.Container != nil, t.ContainerSet != nil, t.Script != nil, t.Steps != nil, t.DAG != nil, t.Suspend != nil) != 1 {
		return errors.New("type must be exactly one of container, containerSet, script, steps, dag and suspend")
	}
	for _, check := range []func(*library.Template) error{inputs, outputs, timeLimits, containers, containerSet} {
		if err := check(t); err != nil {
			return err
		}
	}
	if err := retryStrategy(t.RetryStrategy); err != nil {
		return err
	}
	v := &visible{checker: c, template: t, siblings: map[string]sibling{}}
	if err := v.steps(); err != nil {
		return err
	}
	if err := v.dag(); err != nil {
		return err
	}
	body := *t.Template
	body.Steps, body.DAG, body.Metrics = nil, nil, nil
	if err := resolves(v, body, func(string) bool { return true }, false); err != nil {
		return fmt.Errorf("body: %w", err)
	}
	return nil
}

func inputs(t *library.Template) error {
	for _, p := range t.Inputs.Parameters {
		if from := p.ValueFrom; from != nil && from.Path+from.Parameter+from.Expression != "" {
			return fmt.Errorf("inputs.parameters.%s.valueFrom only allows: default, configMapKeyRef and supplied", p.Name)
		}
	}
	return parameterNames("inputs", t.Inputs.Parameters)
}

func outputs(t *library.Template) error {
	for _, p := range t.Outputs.Parameters {
		if err := output(t.NodeType(), p); err != nil {
			return fmt.Errorf("outputs.parameters.%s %w", p.Name, err)
		}
	}
	return parameterNames("outputs", t.Outputs.Parameters)
}

func output(nodeType api.NodeType, p api.Parameter) error {
	from := p.ValueFrom
	switch {
	case from != nil && p.Value != nil:
		return errors.New("has both valueFrom and value specified, choose one")
	case p.Value != nil:
		return nil
	case from == nil:
		return errors.New("does not have valueFrom or value specified")
	case count(from.Path != "", from.Parameter != "", from.Expression != "", from.Supplied != nil, from.ConfigMapKeyRef != nil) > 1:
		return errors.New("has more than one source in valueFrom")
	case nodeType == api.NodePod && from.Path == "":
		return errors.New("valueFrom.path must be specified for container and script templates")
	case nodeType == api.NodeSuspend && from.Supplied == nil:
		return errors.New("valueFrom.supplied must be specified for suspend templates")
	case (nodeType == api.NodeSteps || nodeType == api.NodeDAG) && from.Parameter+from.Expression == "":
		return errors.New("valueFrom.parameter or expression must be specified for steps and dag templates")
	}
	return nil
}

func timeLimits(t *library.Template) error {
	written := t.Written // a default limit is meant for the pods among the templates
	if t.NodeType() != api.NodePod && (written.ActiveDeadlineSeconds != "" || written.Timeout != "" || written.PendingTimeout != "") {
		return errors.New("activeDeadlineSeconds, timeout and pendingTimeout are only valid for leaf templates")
	}
	if text := string(t.ActiveDeadlineSeconds); text != "" && !isVariable(text) {
		if seconds, err := strconv.Atoi(text); err != nil || seconds <= 0 {
			return errors.New("activeDeadlineSeconds must be a positive integer > 0 or an argo variable")
		}
	}
	for _, text := range []string{t.Timeout, t.PendingTimeout} {
		if _, err := time.ParseDuration(text); text != "" && !isVariable(text) && err != nil {
			return fmt.Errorf("timeout has invalid duration format: %w", err)
		}
	}
	return nil
}

func containers(t *library.Template) error {
	if t.NodeType() != api.NodePod && len(t.Written.ResourceClaims) > 0 {
		return errors.New("resourceClaims is only valid for templates that create a pod")
	}
	if t.Container != nil && t.Container.Image == "" {
		return errors.New("container.image may not be empty")
	}
	if t.Script != nil && t.Script.Image == "" {
		return errors.New("script.image may not be empty")
	}
	for _, c := range slices.Concat(t.InitContainers, t.Sidecars) {
		if c.Name == "" || c.Name == api.MainContainer || c.Name == pods.ExecutorContainer {
			return fmt.Errorf("initContainers and sidecars each need a name other than main and init, not %q", c.Name)
		}
	}
	return nil
}

func containerSet(t *library.Template) error {
	set := t.ContainerSet
	if set == nil {
		return nil
	}
	if len(set.Containers) == 0 {
		return errors.New("containerSet.containers must have at least one container")
	}
	if err := names("containerSet.containers", set.Containers, func(c api.SetContainer) string { return c.Name }, fieldName); err != nil {
		return err
	}
	var graph api.DAG
	hasMain := false
	for _, c := range set.Containers {
		graph.Tasks = append(graph.Tasks, api.Task{Step: api.Step{Name: c.Name}, Dependencies: c.Dependencies})
		hasMain = hasMain || c.Name == api.MainContainer
	}
	if len(t.Outputs.Parameters) > 0 && !hasMain {
		return errors.New(`containerSet.containers must have a container named "main" for input or output`)
	}
	if _, err := depends.Build(&graph); err != nil {
		return fmt.Errorf("containerSet: %w", err)
	}
	return nil
}

func retryStrategy(strategy *api.RetryStrategy) error {
	known := []api.RetryPolicy{"", api.RetryAlways, api.RetryOnFailure, api.RetryOnError, api.RetryOnTransientError}
	if strategy != nil && !slices.Contains(known, strategy.RetryPolicy) && !isVariable(string(strategy.RetryPolicy)) {
		return fmt.Errorf("retryStrategy: %s is not a valid RetryPolicy", strategy.RetryPolicy)
	}
	return nil
}
