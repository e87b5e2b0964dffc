// Package controller runs the engine's core against a cluster, and performs user actions there.
//
// It is safe with stale caches because it stores a status, on condition of the revision that it started from,
// before it acts on it. What it remembers between passes can all be read again from the API server.
package controller

import (
	"context"
	"fmt"
	"log/slog"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/metadata/metadatainformer"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/controller/crons"
	"github.com/wfconform/wfconform/engine/internal/core"
	"github.com/wfconform/wfconform/engine/internal/store"
)

const (
	workers        = 16
	byWorkflow     = "workflow"
	requestTimeout = time.Minute
)

// Options configure a [Controller].
type Options struct {
	// ExecutorImage holds /bin/wfconform-executor. Required.
	ExecutorImage string
	// TaskImage holds /bin/wfconform-engine. Without it, a step that needs that program in its pod ends as Error.
	TaskImage string
	// Namespace limits the controller to one namespace. The default is all.
	Namespace string
	Settings  core.Settings
	// Log gets each decision and each failed request. Required.
	Log *slog.Logger
}

// Controller runs workflows.
type Controller struct {
	Options
	store   *store.Store
	core    corev1client.CoreV1Interface
	objects *objectClient
	// workflows watches metadata alone: a status is large, and mostly one that this controller has just written.
	workflows, pods cache.SharedIndexInformer
	queue           workqueue.TypedRateLimitingInterface[cache.ObjectName]
	ledger          ledger
	crons           *crons.Runner

	mu       sync.Mutex
	memories map[cache.ObjectName]*memory
}

// New returns a controller that does nothing until it is run.
func New(config *rest.Config, options Options) (*Controller, error) {
	config = rest.CopyConfig(config)
	config.QPS = -1 // the API server's own flow control sets the pace
	c := &Controller{Options: options, memories: map[cache.ObjectName]*memory{}}
	c.queue = workqueue.NewTypedRateLimitingQueue(
		workqueue.NewTypedItemExponentialFailureRateLimiter[cache.ObjectName](5*time.Millisecond, 2*time.Second))
	c.ledger.wake, c.ledger.standings = c.queue.Add, map[cache.ObjectName]core.Standing{}
	var err error
	if c.store, err = store.New(config); err != nil {
		return nil, err
	}
	if c.objects, err = newObjectClient(config); err != nil {
		return nil, err
	}
	metadataClient, err := metadata.NewForConfig(config)
	if err != nil {
		return nil, fmt.Errorf("making a client: %w", err)
	}
	config.ContentType = runtime.ContentTypeProtobuf
	if c.core, err = corev1client.NewForConfig(config); err != nil {
		return nil, fmt.Errorf("making a client: %w", err)
	}
	resource := schema.GroupVersionResource{Group: api.Group, Version: api.Version, Resource: "workflows"}
	c.workflows = metadatainformer.NewFilteredMetadataInformer(metadataClient, resource, c.Namespace, 0, cache.Indexers{}, nil).Informer()
	c.crons = crons.New(metadataClient, crons.Options{
		Namespace: c.Namespace, Store: c.store, Workflows: c.workflows, Log: c.Log,
		Source: func(ctx context.Context) core.Source { return &source{ctx: ctx, Controller: c} },
	})
	source := cache.NewFilteredListWatchFromClient(c.core.RESTClient(), "pods", c.Namespace,
		func(o *metav1.ListOptions) { o.LabelSelector = api.LabelWorkflow })
	c.pods = cache.NewSharedIndexInformer(source, &corev1.Pod{}, 0, cache.Indexers{
		byWorkflow: func(object any) ([]string, error) { return []string{workflowOf(object.(metav1.Object)).String()}, nil },
	})
	return c, nil
}

func workflowOf(pod metav1.Object) cache.ObjectName {
	return cache.NewObjectName(pod.GetNamespace(), pod.GetLabels()[api.LabelWorkflow])
}

// Ready reports whether the controller has listed the workflows and pods.
func (c *Controller) Ready() bool { return c.workflows.HasSynced() && c.pods.HasSynced() }

// Run works until ctx ends. It can be called once.
func (c *Controller) Run(ctx context.Context) error {
	var running sync.WaitGroup
	defer running.Wait()
	defer c.queue.ShutDown()
	if err := c.enqueueOnChange(c.workflows, cache.MetaObjectToName); err != nil {
		return err
	}
	if err := c.enqueueOnChange(c.pods, workflowOf); err != nil {
		return err
	}
	running.Go(func() { c.workflows.RunWithContext(ctx) })
	running.Go(func() { c.pods.RunWithContext(ctx) })
	if !cache.WaitForCacheSync(ctx.Done(), c.Ready) {
		return nil // ctx has ended
	}
	for err := c.loadLedger(ctx); err != nil; err = c.loadLedger(ctx) {
		c.Log.Info("trying again", "cause", err)
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(time.Second):
		}
	}
	c.Log.Info("running workflows", "namespace", c.Namespace)
	running.Go(func() { c.crons.Run(ctx) })
	for range workers {
		running.Go(func() { c.work(ctx) })
	}
	<-ctx.Done()
	return nil
}

func (c *Controller) enqueueOnChange(informer cache.SharedIndexInformer, key func(metav1.Object) cache.ObjectName) error {
	enqueue := func(object any) {
		if missed, ok := object.(cache.DeletedFinalStateUnknown); ok {
			object = missed.Obj
		}
		if meta, ok := object.(metav1.Object); ok && key(meta).Name != "" {
			c.queue.Add(key(meta))
		}
	}
	_, err := informer.AddEventHandler(cache.ResourceEventHandlerFuncs{
		AddFunc: enqueue, DeleteFunc: enqueue, UpdateFunc: func(_, object any) { enqueue(object) },
	})
	if err != nil {
		return fmt.Errorf("watching: %w", err)
	}
	return nil
}

func (c *Controller) work(ctx context.Context) {
	for {
		key, stopped := c.queue.Get()
		if stopped {
			return
		}
		if err := c.reconcile(ctx, key); err != nil && ctx.Err() == nil {
			c.Log.Info("trying again", "workflow", key.String(), "cause", err)
			c.queue.AddRateLimited(key)
		} else {
			c.queue.Forget(key)
		}
		c.queue.Done(key)
	}
}
