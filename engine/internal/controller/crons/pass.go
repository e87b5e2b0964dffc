package crons

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/client-go/tools/cache"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/commit"
	"github.com/wfconform/wfconform/engine/internal/core/objects"
	"github.com/wfconform/wfconform/engine/internal/cron"
)

var errWatchBehind = errors.New("a workflow is gone, and the watch has yet to say how it ended")

func (c *Runner) reconcile(ctx context.Context, key cache.ObjectName) (err error) {
	defer func() { // one CronWorkflow must not stop the others
		if problem := recover(); problem != nil {
			err = fmt.Errorf("panic: %v\n%s", problem, debug.Stack())
		}
	}()
	ctx, cancel := context.WithTimeout(ctx, passTimeout)
	defer cancel()
	in := cron.Input{Source: c.Source(ctx), Up: c.up}
	if in.Cron, err = c.Store.CronWorkflow(ctx, key.Namespace, key.Name); apierrors.IsNotFound(err) {
		c.forgetDeleted(key, len(c.deletedOf(key)))
		return nil
	} else if err != nil {
		return fmt.Errorf("reading the CronWorkflow: %w", err)
	}
	if len(validation.IsValidLabelValue(key.Name)) == 0 {
		if in.Workflows, err = c.Store.WorkflowsOf(ctx, in.Cron); err != nil {
			return fmt.Errorf("listing its workflows: %w", err)
		}
	}
	if slices.ContainsFunc(in.Cron.Status.Active, func(ref corev1.ObjectReference) bool { return c.isVanishing(ref, in.Workflows) }) {
		return errWatchBehind
	}
	in.Deleted, in.Now = c.deletedOf(key), time.Now()
	_, _ = rand.Read(in.Surroundings.Seed[:]) // It never fails.
	if err = commit.CronPass(writer{ctx, c, key}, in); err == nil {
		c.forgetDeleted(key, len(in.Deleted))
	}
	return err
}

// isVanishing reports a workflow that a fresh list lacks, while the cache still has it among the CronWorkflow's.
func (c *Runner) isVanishing(ref corev1.ObjectReference, listed []*api.Workflow) bool {
	cached, isCached, _ := c.Workflows.GetStore().GetByKey(cache.NewObjectName(ref.Namespace, ref.Name).String()) // This store never fails.
	if !isCached || slices.ContainsFunc(listed, func(wf *api.Workflow) bool { return wf.Name == ref.Name }) {
		return false
	}
	wf := cached.(metav1.Object)
	owner := metav1.GetControllerOf(wf)
	return owner != nil && owner.Name == wf.GetLabels()[api.LabelCronWorkflow]
}

// writer is the [commit.CronShell] of one pass, on the API server.
type writer struct {
	ctx context.Context
	*Runner
	key cache.ObjectName
}

func (w writer) Store(old, edited *api.CronWorkflow) error {
	return w.Runner.Store.UpdateCron(w.ctx, old, edited)
}

func (w writer) Accept(result cron.Result) {
	for _, d := range result.Decisions {
		w.Log.Info(d.Text, "cronWorkflow", w.key.String())
	}
	if !result.WakeAt.IsZero() {
		w.due.AddAfter(w.key, time.Until(result.WakeAt))
	}
}

func (w writer) Perform(action cron.Action) error {
	wf := action.Workflow
	switch action.Kind {
	case cron.Terminate:
		if err := w.Runner.Store.Terminate(w.ctx, wf); !apierrors.IsInvalid(err) { // If it is, the UID differs.
			return unlessSuperseded(err)
		}
		return nil
	case cron.Delete:
		return unlessSuperseded(w.Runner.Store.Delete(w.ctx, wf.Namespace, wf.Name, metav1.Preconditions{UID: &wf.UID, ResourceVersion: &wf.ResourceVersion}))
	}
	_, err := w.Runner.Store.Create(w.ctx, wf)
	if apierrors.IsAlreadyExists(err) { // an earlier reply was lost
		return nil
	} else if refusal := objects.RefusalOf(err); refusal != nil && refusal.Permanent {
		return fmt.Errorf("%w: %w", commit.ErrUnstorable, err)
	}
	return err
}

// unlessSuperseded drops the error for a workflow that has gone or changed. The watch will bring that news.
func unlessSuperseded(err error) error {
	if apierrors.IsNotFound(err) || apierrors.IsConflict(err) {
		return nil
	}
	return err
}
