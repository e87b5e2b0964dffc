package controller

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/commit"
	"github.com/wfconform/wfconform/engine/internal/core"
)

// writer is the [commit.Shell] of one pass, on the API server.
type writer struct {
	*source
	memory *memory
	// remembered says that the pass did not read its workflow afresh.
	remembered bool
	accepted   core.Result
}

func (w *writer) Store(old, edited *api.Workflow) error {
	err := w.store.Update(w.ctx, old, edited)
	if isTooLarge(err) || errors.Is(err, api.ErrTooLarge) || apierrors.IsInvalid(err) {
		return fmt.Errorf("%w: %w", commit.ErrUnstorable, err)
	} else if err != nil {
		w.ledger.recordDoubt(w.workflow, core.StandingOf(edited))
	}
	return err
}

func (w *writer) Accept(result core.Result) error {
	w.ledger.record(w.workflow, core.StandingOf(result.Workflow))
	w.close()
	for _, d := range result.Decisions {
		if d.Text != "" {
			w.Log.Info(d.Text, "workflow", w.workflow.String(), "node", d.Node)
		}
	}
	if w.remembered && !result.Changed && slices.ContainsFunc(result.Actions, needsCurrentWorkflow) {
		if current, err := w.store.IsCurrent(w.ctx, w.memory.workflow); !current {
			return errors.Join(errStale, err)
		}
	}
	w.memory.workflow, w.accepted = result.Workflow, result
	if !result.WakeAt.IsZero() {
		w.queue.AddAfter(w.workflow, time.Until(result.WakeAt))
	}
	return nil
}

func (w *writer) Perform(actions []core.Action) error {
	defer w.rest(w.workflow, w.memory, w.accepted)
	err := w.perform(w.ctx, w.workflow.Namespace, w.memory, actions)
	// After an error the workflow is queued anyway, with a pause that grows.
	if err == nil && slices.ContainsFunc(actions, writesObject) {
		w.queue.Add(w.workflow)
	}
	return err
}

func writesObject(action core.Action) bool { return action.Kind == core.WriteObject }

func needsCurrentWorkflow(action core.Action) bool {
	return action.Kind != core.LabelPod && action.Kind != core.DeleteWorkflow
}

// isTooLarge goes by the text for etcd's limits, which the API server passes on as internal errors.
func isTooLarge(err error) bool {
	return err != nil && (apierrors.IsRequestEntityTooLargeError(err) ||
		strings.Contains(err.Error(), "request is too large") || strings.Contains(err.Error(), "message larger than max"))
}
