package commit

import (
	"errors"
	"fmt"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/cron"
)

// CronShell makes the writes of a pass over a CronWorkflow. An error from any method ends the pass.
type CronShell interface {
	// Store replaces old with edited, and gives edited its new version. It fails if old is out of date.
	Store(old, edited *api.CronWorkflow) error
	// Accept takes note of a result that is stored, or that changed nothing.
	Accept(result cron.Result)
	// Perform makes one write. It wraps [ErrUnstorable] if the API server will never take it.
	Perform(action cron.Action) error
}

// CronPass reconciles a CronWorkflow, stores the result, and only then acts on it.
func CronPass(shell CronShell, in cron.Input) error {
	result, err := cron.Reconcile(in)
	if err != nil {
		return err
	}
	if result.Changed {
		if err := shell.Store(in.Cron, result.Cron); err != nil {
			return fmt.Errorf("storing the CronWorkflow: %w", err)
		}
	}
	shell.Accept(result)
	for _, action := range result.Actions {
		err := shell.Perform(action)
		if action.Kind == cron.Create && errors.Is(err, ErrUnstorable) && in.Refusal == nil {
			in.Cron, in.Refusal = result.Cron, err
			return CronPass(shell, in)
		} else if err != nil {
			return fmt.Errorf("%s %s: %w", action.Kind, action.Workflow.Name, err)
		}
	}
	return nil
}
