// Package crons is the part of the controller that runs CronWorkflows. Its watches only wake it: each pass reads afresh.
package crons

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/metadata/metadatainformer"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core"
	"github.com/wfconform/wfconform/engine/internal/store"
)

const (
	workers     = 4
	passTimeout = time.Minute
)

// Options are what a [Runner] shares with the controller. All are required but the Namespace.
type Options struct {
	Namespace string
	Store     *store.Store
	// Workflows is a running watch of their metadata.
	Workflows cache.SharedIndexInformer
	// Source reads templates for one pass.
	Source func(context.Context) core.Source
	Log    *slog.Logger
}

// Runner runs CronWorkflows.
type Runner struct {
	Options
	informer cache.SharedIndexInformer
	due      workqueue.TypedRateLimitingInterface[cache.ObjectName]
	up       time.Time

	deletedMu sync.Mutex
	// deleted has the workflows that have gone since their CronWorkflow's last pass. A TTL may take one before it is counted.
	deleted map[cache.ObjectName][]*api.Workflow
}

// New returns a runner that does nothing until it is run.
func New(client metadata.Interface, options Options) *Runner {
	resource := schema.GroupVersionResource{Group: api.Group, Version: api.Version, Resource: store.CronWorkflows}
	return &Runner{
		Options: options, deleted: map[cache.ObjectName][]*api.Workflow{},
		informer: metadatainformer.NewFilteredMetadataInformer(client, resource, options.Namespace, 0, cache.Indexers{}, nil).Informer(),
		due:      workqueue.NewTypedRateLimitingQueue(workqueue.NewTypedItemExponentialFailureRateLimiter[cache.ObjectName](5*time.Millisecond, 2*time.Second)),
	}
}

// Run works until ctx ends. Nothing waits for it, so workflows run in a cluster that lacks the CRD or the right to it.
func (c *Runner) Run(ctx context.Context) {
	var running sync.WaitGroup
	defer running.Wait()
	defer c.due.ShutDown()
	c.up = time.Now()
	if err := c.listen(); err != nil {
		c.Log.Error("CronWorkflows are not run", "cause", err)
		return
	}
	running.Go(func() { c.informer.RunWithContext(ctx) })
	for range workers {
		running.Go(func() { c.work(ctx) })
	}
	<-ctx.Done()
}

func (c *Runner) listen() error {
	var warning sync.Once
	err := c.informer.SetWatchErrorHandlerWithContext(func(ctx context.Context, r *cache.Reflector, err error) {
		if apierrors.IsNotFound(err) || apierrors.IsForbidden(err) {
			warning.Do(func() {
				c.Log.Warn("CronWorkflows are not run until their CRD and the right to them are there", "cause", err)
			})
		} else {
			cache.DefaultWatchErrorHandler(ctx, r, err)
		}
	})
	wake := func(object any) {
		if key, err := cache.DeletionHandlingObjectToName(object); err == nil {
			c.due.Add(key)
		}
	}
	_, ownErr := c.informer.AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: wake, DeleteFunc: wake, UpdateFunc: func(_, object any) { wake(object) }})
	_, workflowErr := c.Workflows.AddEventHandler(cache.ResourceEventHandlerFuncs{
		AddFunc: c.wakeOwner, UpdateFunc: c.wakeOwnerOnNews, DeleteFunc: c.noteDeleted,
	})
	if err := errors.Join(err, ownErr, workflowErr); err != nil {
		return fmt.Errorf("watching: %w", err)
	}
	return nil
}

// ownerOf reports false for a workflow whose CronWorkflow the watch has not shown. If that comes, it gets a pass anyway.
func (c *Runner) ownerOf(wf metav1.Object) (cache.ObjectName, bool) {
	key := cache.NewObjectName(wf.GetNamespace(), wf.GetLabels()[api.LabelCronWorkflow])
	_, isKnown, _ := c.informer.GetStore().GetByKey(key.String()) // This store never fails.
	return key, isKnown
}

func (c *Runner) wakeOwner(object any) {
	if key, isKnown := c.ownerOf(object.(metav1.Object)); isKnown {
		c.due.Add(key)
	}
}

func (c *Runner) wakeOwnerOnNews(before, after any) {
	old, wf := before.(metav1.Object), after.(metav1.Object)
	if old.GetLabels()[api.LabelPhase] != wf.GetLabels()[api.LabelPhase] || wf.GetDeletionTimestamp() != nil {
		c.wakeOwner(wf)
	}
}

func (c *Runner) noteDeleted(object any) {
	if missed, ok := object.(cache.DeletedFinalStateUnknown); ok {
		object = missed.Obj
	}
	last, ok := object.(*metav1.PartialObjectMetadata)
	if !ok {
		return
	}
	if key, isKnown := c.ownerOf(last); isKnown {
		c.deletedMu.Lock()
		defer c.deletedMu.Unlock()
		c.deleted[key] = append(c.deleted[key], withPhase(last))
		c.due.Add(key)
	}
}

// withPhase makes as much of a workflow as its metadata tells.
func withPhase(meta *metav1.PartialObjectMetadata) *api.Workflow {
	return &api.Workflow{ObjectMeta: meta.ObjectMeta, Status: api.Status{Phase: api.Phase(meta.Labels[api.LabelPhase])}}
}

func (c *Runner) deletedOf(key cache.ObjectName) []*api.Workflow {
	c.deletedMu.Lock()
	defer c.deletedMu.Unlock()
	return slices.Clone(c.deleted[key])
}

func (c *Runner) forgetDeleted(key cache.ObjectName, count int) {
	c.deletedMu.Lock()
	defer c.deletedMu.Unlock()
	if c.deleted[key] = c.deleted[key][count:]; len(c.deleted[key]) == 0 {
		delete(c.deleted, key)
	}
}

func (c *Runner) work(ctx context.Context) {
	for {
		key, stopped := c.due.Get()
		if stopped {
			return
		}
		if err := c.reconcile(ctx, key); err != nil && ctx.Err() == nil {
			c.Log.Info("trying again", "cronWorkflow", key.String(), "cause", err)
			c.due.AddRateLimited(key)
		} else {
			c.due.Forget(key)
		}
		c.due.Done(key)
	}
}
