package controller

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/cache"

	"github.com/wfconform/wfconform/engine/core"
)

// A write costs the API server time in proportion to the number of nodes. Resting in proportion too lets
// changes gather, so that a large workflow costs a fixed share of each second rather than a write per change.
const (
	restPerNode   = 500 * time.Microsecond
	restFreeNodes = 50
)

// limitPollInterval is how often a workflow that waits for a semaphore reads its limit, which spares a watch of every ConfigMap.
const limitPollInterval = 500 * time.Millisecond

var errStale = errors.New("the workflow has changed")

func (c *Controller) reconcile(ctx context.Context, key cache.ObjectName) (err error) {
	defer func() { // one workflow must not stop the others
		if problem := recover(); problem != nil {
			err = fmt.Errorf("panic: %v\n%s", problem, debug.Stack())
		}
	}()
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	seen, exists, err := c.workflows.GetStore().GetByKey(key.String())
	if err != nil {
		return err
	} else if !exists {
		return c.confirmGone(ctx, key)
	}
	m := c.recall(key)
	if rest := time.Until(m.restUntil); rest > 0 {
		c.queue.AddAfter(key, rest)
		return nil
	}
	if err = c.pass(ctx, key, m, seen.(metav1.Object)); err != nil {
		m.workflow = nil // a write may have been applied although its reply was lost
	}
	return err
}

// confirmGone frees the locks of a workflow that the cache lacks, once the API server lacks it too.
func (c *Controller) confirmGone(ctx context.Context, key cache.ObjectName) error {
	if c.forget(key); c.ledger.standing(key).Empty() {
		return nil
	}
	if _, err := c.store.Workflow(ctx, key.Namespace, key.Name); !apierrors.IsNotFound(err) {
		return cmp.Or(err, errStale)
	}
	c.ledger.record(key, core.Standing{})
	return nil
}

func (c *Controller) pass(ctx context.Context, key cache.ObjectName, m *memory, seen metav1.Object) (err error) {
	remembered := m.workflow != nil && atLeast(m.workflow, seen)
	if !remembered {
		if m.workflow, err = c.store.Workflow(ctx, key.Namespace, key.Name); apierrors.IsNotFound(err) {
			c.ledger.record(key, core.Standing{})
			return nil
		} else if err != nil {
			return fmt.Errorf("reading the workflow: %w", err)
		}
	}
	result, err := c.decide(ctx, key, m)
	if err != nil {
		return err
	}
	if remembered && !result.Changed && slices.ContainsFunc(result.Actions, needsCurrentWorkflow) {
		if current, err := c.store.IsCurrent(ctx, m.workflow); !current {
			return errors.Join(errStale, err)
		}
	}
	m.workflow = result.Workflow
	if !result.WakeAt.IsZero() {
		c.queue.AddAfter(key, time.Until(result.WakeAt))
	}
	err = c.perform(ctx, key.Namespace, m, result.Actions)
	c.rest(key, m, result)
	return err
}

func needsCurrentWorkflow(action core.Action) bool {
	return action.Kind != core.LabelPod && action.Kind != core.DeleteWorkflow
}

// decide runs the core and stores its result.
func (c *Controller) decide(ctx context.Context, key cache.ObjectName, m *memory) (core.Result, error) {
	pods, err := c.podsOf(ctx, key, m)
	if err != nil {
		return core.Result{}, err
	}
	reads := &source{ctx: ctx, Controller: c, workflow: key}
	defer reads.close()
	in := core.Input{
		Workflow: m.workflow, Pods: pods, Refusals: m.refusals, Source: reads, Now: time.Now(), ExecutorImage: c.ExecutorImage, Settings: c.Settings,
	}
	result, err := core.Reconcile(in)
	if err != nil {
		return result, err
	}
	if result.Changed {
		attempted := core.StandingOf(result.Workflow)
		if err = c.store.Update(ctx, in.Workflow, result.Workflow); isTooLarge(err) {
			in.Unstorable = err.Error()
			result, err = c.giveUp(ctx, in)
		}
		if err != nil {
			c.ledger.recordDoubt(key, attempted)
			return result, fmt.Errorf("storing the status: %w", err)
		}
	}
	c.ledger.record(key, core.StandingOf(result.Workflow))
	// A refusal that has ended its node must not reach the pod of the same name after a manual retry.
	maps.DeleteFunc(m.refusals, func(_ string, refusal core.Refusal) bool { return refusal.Permanent })
	for _, d := range result.Decisions {
		if d.Kind != core.DecisionDiffers {
			c.Log.Info(d.Text, "workflow", key.String(), "node", d.Node)
		}
	}
	return result, nil
}

// giveUp ends a workflow whose status has outgrown the API server. Its nodes go only if even that does not fit.
func (c *Controller) giveUp(ctx context.Context, in core.Input) (core.Result, error) {
	result, err := core.Reconcile(in)
	if err != nil {
		return result, err
	}
	if err = c.store.Update(ctx, in.Workflow, result.Workflow); isTooLarge(err) {
		result.Workflow.Status.Nodes = nil
		err = c.store.Update(ctx, in.Workflow, result.Workflow)
	}
	return result, err
}

// isTooLarge goes by the text for etcd's limits, which the API server passes on as internal errors.
func isTooLarge(err error) bool {
	return err != nil && (apierrors.IsRequestEntityTooLargeError(err) ||
		strings.Contains(err.Error(), "request is too large") || strings.Contains(err.Error(), "message larger than max"))
}

// rest arranges what follows a pass.
func (c *Controller) rest(key cache.ObjectName, m *memory, result core.Result) {
	if nodes := len(result.Workflow.Status.Nodes); nodes > restFreeNodes && (result.Changed || len(result.Actions) > 0) {
		m.restUntil = time.Now().Add(time.Duration(nodes) * restPerNode)
	}
	if len(result.Workflow.Status.Synchronization.Semaphore.Waiting) > 0 {
		c.queue.AddAfter(key, limitPollInterval)
	}
	if len(m.written) > 0 {
		c.queue.AddAfter(key, trustWritesFor)
	} else if result.Workflow.Status.Phase.Finished() && !result.Changed {
		c.forget(key)
	}
}
