package controller

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/cache"

	"github.com/wfconform/wfconform/engine/internal/commit"
	"github.com/wfconform/wfconform/engine/internal/core"
	"github.com/wfconform/wfconform/engine/internal/expression"
)

// A write costs the API server time in proportion to the number of nodes. Resting in proportion too lets
// changes gather, so that a large workflow costs a fixed share of each second rather than a write per change.
const (
	restPerNode   = 500 * time.Microsecond
	restFreeNodes = 50
)

// pollInterval is how often a workflow reads an object that it waits on, such as a semaphore's limit. That spares a watch of every such object.
const pollInterval = 500 * time.Millisecond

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
	pods, err := c.podsOf(ctx, key, m)
	if err != nil {
		return err
	}
	reads := &source{ctx: ctx, Controller: c, workflow: key}
	defer reads.close()
	var surroundings expression.Surroundings
	_, _ = rand.Read(surroundings.Seed[:]) // It never fails.
	return commit.Pass(&writer{source: reads, memory: m, remembered: remembered}, core.Reconcile, core.Input{
		Workflow: m.workflow, Pods: pods, Refusals: m.refusals, Source: reads, Now: time.Now(), ExecutorImage: c.ExecutorImage, Settings: c.Settings,
		TaskImage: c.TaskImage, Surroundings: surroundings,
	})
}

// rest arranges what follows a pass.
func (c *Controller) rest(key cache.ObjectName, m *memory, result core.Result) {
	if nodes := len(result.Workflow.Status.Nodes); nodes > restFreeNodes && (result.Changed || len(result.Actions) > 0) {
		m.restUntil = time.Now().Add(time.Duration(nodes) * restPerNode)
	}
	if len(result.Workflow.Status.Synchronization.Semaphore.Waiting) > 0 || result.Follows {
		c.queue.AddAfter(key, pollInterval)
	}
	if len(m.written) > 0 {
		c.queue.AddAfter(key, trustWritesFor)
	} else if result.Workflow.Status.Phase.Finished() && !result.Changed && !slices.ContainsFunc(result.Actions, mayBeRefused) {
		c.forget(key)
	}
}

// mayBeRefused reports an action whose refusal the next pass must learn of.
func mayBeRefused(action core.Action) bool {
	return writesObject(action) || action.Kind == core.CreatePod
}
