// Package action holds what a user can do to a Workflow, as pure functions.
// Each returns an edited copy, to be stored on condition that the original has not changed.
package action

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/wfconform/wfconform/engine/internal/api"
)

// ErrFinished is returned for an action that needs a workflow that is still running.
var ErrFinished = errors.New("the workflow has finished")

// Options adjust an action. Each action reads those that name it.
type Options struct {
	// Parameters replace the workflow's arguments, in retry and resubmit.
	Parameters map[string]string
	// NodeSelector is a field selector, such as displayName=approve, for retry, stop and resume.
	NodeSelector string
	// RestartSuccessful makes retry run the selected nodes again, and all that follows them.
	RestartSuccessful bool
	// Memoized makes resubmit keep the work that succeeded.
	Memoized bool
	// Message goes on the nodes that stop selects.
	Message string
	// Outputs are the values that resume supplies, by parameter name.
	Outputs map[string]string
}

// Stop ends the workflow's work but lets its exit handlers run. With a selector it only fails waiting Suspend nodes.
func Stop(wf *api.Workflow, options Options, now time.Time) (*api.Workflow, error) {
	if options.NodeSelector != "" {
		return endSuspended(wf.Clone(), options.NodeSelector, func(node *api.Node) error {
			node.Phase, node.Message, node.FinishedAt = api.Failed, options.Message, stamp(now)
			return nil
		})
	}
	return setWhileRunning(wf, "shutdown", api.Stop)
}

// Terminate ends the workflow's work and its exit handlers.
func Terminate(wf *api.Workflow) (*api.Workflow, error) {
	return setWhileRunning(wf, "shutdown", api.Terminate)
}

// Suspend keeps the workflow from starting anything new.
func Suspend(wf *api.Workflow) (*api.Workflow, error) {
	return setWhileRunning(wf, "suspend", true)
}

func setWhileRunning[T any](wf *api.Workflow, field string, value T) (*api.Workflow, error) {
	if wf.Status.Phase.Finished() {
		return nil, fmt.Errorf("cannot set spec.%s of %s: %w", field, wf.Name, ErrFinished)
	}
	edited := wf.Clone()
	var err error
	edited.Spec, err = api.SetField(wf.Spec, field, value)
	return edited, err
}

// reopenSpec removes whatever would end the workflow as soon as it started again, and applies parameters.
func reopenSpec(wf *api.Workflow, parameters map[string]string) error {
	if err := clearSpecField(wf, "shutdown"); err != nil {
		return err
	}
	var spec struct {
		ActiveDeadlineSeconds json.RawMessage `json:"activeDeadlineSeconds"`
	}
	if err := json.Unmarshal(wf.Spec, &spec); err != nil {
		return fmt.Errorf("reading the spec: %w", err)
	}
	if string(spec.ActiveDeadlineSeconds) == "0" {
		if err := clearSpecField(wf, "activeDeadlineSeconds"); err != nil {
			return err
		}
	}
	return editSpecs(wf, func(spec json.RawMessage) (json.RawMessage, error) { return SetParameters(spec, parameters) })
}

// SetParameters returns the spec with the given values in spec.arguments, as `argo submit -p` would set them.
func SetParameters(spec json.RawMessage, parameters map[string]string) (json.RawMessage, error) {
	if len(parameters) == 0 {
		return spec, nil
	}
	var outer struct {
		Arguments json.RawMessage `json:"arguments"`
	}
	var inner struct {
		Arguments struct {
			Parameters []map[string]any `json:"parameters"`
		} `json:"arguments"`
	}
	if err := errors.Join(json.Unmarshal(spec, &outer), json.Unmarshal(spec, &inner)); err != nil {
		return nil, fmt.Errorf("reading spec.arguments: %w", err)
	}
	list := inner.Arguments.Parameters
	for _, name := range slices.Sorted(maps.Keys(parameters)) {
		i := slices.IndexFunc(list, func(p map[string]any) bool { return p["name"] == name })
		if i < 0 {
			i, list = len(list), append(list, map[string]any{"name": name})
		}
		list[i]["value"] = parameters[name]
		delete(list[i], "valueFrom")
	}
	arguments, err := api.SetField(outer.Arguments, "parameters", list)
	if err != nil {
		return nil, err
	}
	return api.SetField(spec, "arguments", arguments)
}

func clearSpecField(wf *api.Workflow, field string) error {
	return editSpecs(wf, func(spec json.RawMessage) (json.RawMessage, error) { return api.SetField(spec, field, nil) })
}

// editSpecs edits the spec and, if there is one, the stored spec that the engine runs in its place.
func editSpecs(wf *api.Workflow, edit func(json.RawMessage) (json.RawMessage, error)) (err error) {
	if wf.Spec, err = edit(wf.Spec); err != nil || len(wf.Status.StoredSpec) == 0 {
		return err
	}
	wf.Status.StoredSpec, err = edit(wf.Status.StoredSpec)
	return err
}

func stamp(now time.Time) metav1.Time { return metav1.NewTime(now.UTC().Truncate(time.Second)) }
