package controller

import (
	"context"
	"fmt"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/rand"
	"k8s.io/apimachinery/pkg/util/wait"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/retry"

	"github.com/wfconform/wfconform/engine/internal/action"
	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/store"
)

// Client performs user actions on the workflows of one namespace.
type Client struct {
	namespace string
	store     *store.Store
	pods      corev1client.PodInterface
}

// NewClient returns a client for the namespace.
func NewClient(config *rest.Config, namespace string) (*Client, error) {
	config = rest.CopyConfig(config)
	config.QPS = -1
	workflows, err := store.New(config)
	if err != nil {
		return nil, err
	}
	core, err := corev1client.NewForConfig(config)
	if err != nil {
		return nil, fmt.Errorf("making a client: %w", err)
	}
	return &Client{namespace: namespace, store: workflows, pods: core.Pods(namespace)}, nil
}

// Edit applies an action, such as [action.Suspend], to the latest revision of a workflow.
func (c *Client) Edit(ctx context.Context, name string, edit func(*api.Workflow) (*api.Workflow, error)) error {
	return retry.RetryOnConflict(wait.Backoff{Steps: 100, Duration: 10 * time.Millisecond, Jitter: 1}, func() error {
		wf, err := c.store.Workflow(ctx, c.namespace, name)
		if err != nil {
			return err
		}
		edited, err := edit(wf)
		if err != nil {
			return err
		}
		return c.store.Update(ctx, wf, edited)
	})
}

// Retry runs the unsuccessful parts of a finished workflow again.
func (c *Client) Retry(ctx context.Context, name string, options action.Options) error {
	return c.Edit(ctx, name, func(wf *api.Workflow) (*api.Workflow, error) {
		edited, pods, err := action.Retry(wf, options, time.Now())
		for _, pod := range pods {
			if err := c.pods.Delete(ctx, pod, metav1.DeleteOptions{}); err != nil && !apierrors.IsNotFound(err) {
				return nil, fmt.Errorf("deleting pod %s: %w", pod, err)
			}
		}
		return edited, err
	})
}

// Resubmit creates a copy of a workflow, and returns its name.
func (c *Client) Resubmit(ctx context.Context, name string, options action.Options) (string, error) {
	wf, err := c.store.Workflow(ctx, c.namespace, name)
	if err != nil {
		return "", err
	}
	if wf, err = action.Resubmit(wf, options, rand.String(5), time.Now()); err != nil {
		return "", err
	}
	if wf, err = c.store.Create(ctx, wf); err != nil {
		return "", err
	}
	return wf.Name, nil
}
