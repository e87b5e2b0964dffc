// Package commit puts the writes of one pass in order. The controller and the virtual-time
// world both go through it, so what a crash sweep shows of the one holds for the other.
package commit

import (
	"errors"
	"fmt"
	"maps"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core"
)

// ErrUnstorable marks a workflow that the API server will never take as it is, such as one that is too large.
var ErrUnstorable = errors.New("the API server refuses it")

// Shell makes the writes of a pass. An error from any method ends the pass.
type Shell interface {
	// Store replaces old with edited, and gives edited its new version. It fails if old is out of date.
	Store(old, edited *api.Workflow) error
	// Accept takes note of a result that is stored, or that changed nothing.
	Accept(result core.Result) error
	// Perform makes the writes that the actions ask for, in any order.
	Perform(actions []core.Action) error
}

// Pass reconciles a workflow, stores the result, and only then acts on it. It drops from in.Refusals those that are spent.
func Pass(shell Shell, reconcile func(core.Input) (core.Result, error), in core.Input) error {
	result, err := reconcile(in)
	if err != nil {
		return err
	}
	if result.Changed {
		if err = shell.Store(in.Workflow, result.Workflow); errors.Is(err, ErrUnstorable) {
			in.Unstorable = err.Error()
			result, err = giveUp(shell, reconcile, in)
		}
		if err != nil {
			return fmt.Errorf("storing the status: %w", err)
		}
	}
	// A refusal that has ended its node must not reach the pod of the same name after a manual retry.
	maps.DeleteFunc(in.Refusals, func(_ string, refusal core.Refusal) bool { return refusal.Permanent })
	if err := shell.Accept(result); err != nil {
		return err
	}
	return shell.Perform(result.Actions)
}

// giveUp ends a workflow whose status cannot be stored. It keeps as much of that status as fits.
func giveUp(shell Shell, reconcile func(core.Input) (core.Result, error), in core.Input) (core.Result, error) {
	result, err := reconcile(in)
	if err != nil {
		return result, err
	}
	for _, shed := range []func(*api.Status){
		func(*api.Status) {},
		func(s *api.Status) { s.Nodes = nil },
		func(s *api.Status) { s.Outputs, s.StoredTemplates, s.StoredSpec = nil, nil, nil },
	} {
		shed(&result.Workflow.Status)
		if err = shell.Store(in.Workflow, result.Workflow); !errors.Is(err, ErrUnstorable) {
			break
		}
	}
	return result, err
}
