package controller

import (
	"context"
	"fmt"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core"
	"github.com/wfconform/wfconform/engine/internal/core/objects"
)

// parallelActions is how many requests one workflow has in flight.
const parallelActions = 8

// perform tries every action, and returns the first error.
func (c *Controller) perform(ctx context.Context, namespace string, m *memory, actions []core.Action) error {
	var group errgroup.Group
	group.SetLimit(parallelActions)
	for _, action := range actions {
		group.Go(func() error {
			if err := c.act(ctx, namespace, m, action); err != nil {
				return fmt.Errorf("%s %s: %w", action.Kind, action.Name, err)
			}
			return nil
		})
	}
	return group.Wait()
}

func (c *Controller) act(ctx context.Context, namespace string, m *memory, action core.Action) error {
	pods := c.core.Pods(namespace)
	var patch string
	switch action.Kind {
	case core.CreatePod:
		return c.createPod(ctx, m, action.Pod)
	case core.WriteObject:
		return c.writeObject(ctx, m, action.Write)
	case core.DeleteWorkflow:
		preconditions := metav1.Preconditions{UID: &action.UID, ResourceVersion: &action.ResourceVersion}
		return unlessSuperseded(c.store.Delete(ctx, namespace, action.Name, preconditions))
	case core.DeletePod:
		return unlessSuperseded(pods.Delete(ctx, action.Name, *metav1.NewPreconditionDeleteOptions(string(action.UID))))
	case core.KillPod:
		patch = fmt.Sprintf(`{"metadata":{"uid":%q},"spec":{"activeDeadlineSeconds":%d}}`, action.UID, core.KillDeadlineSeconds)
	case core.LabelPod:
		patch = fmt.Sprintf(`{"metadata":{"uid":%q,"labels":{%q:"true"}}}`, action.UID, api.LabelCompleted)
	}
	pod, err := pods.Patch(ctx, action.Name, types.MergePatchType, []byte(patch), metav1.PatchOptions{})
	if err == nil {
		m.wrote(pod)
	}
	if apierrors.IsInvalid(err) { // the UID differs: the name is another pod's now
		return nil
	}
	return unlessSuperseded(err)
}

// unlessSuperseded drops the error for an object that has gone or changed. The watch will bring that news.
func unlessSuperseded(err error) error {
	if apierrors.IsNotFound(err) || apierrors.IsConflict(err) {
		return nil
	}
	return err
}

func (c *Controller) createPod(ctx context.Context, m *memory, pod *corev1.Pod) error {
	pods := c.core.Pods(pod.Namespace)
	stored, err := pods.Create(ctx, pod, metav1.CreateOptions{})
	if apierrors.IsAlreadyExists(err) { // the cache is behind, or an earlier reply was lost
		taken := err
		if stored, err = pods.Get(ctx, pod.Name, metav1.GetOptions{}); err == nil && !sameNode(stored, pod) {
			m.refused(pod.Name, core.Refusal{Message: taken.Error(), Permanent: true})
			return taken
		}
	}
	switch {
	case err == nil:
		m.wrote(stored)
	case apierrors.IsForbidden(err):
		m.refused(pod.Name, *objects.RefusalOf(err))
	case apierrors.IsInvalid(err), apierrors.IsBadRequest(err), isTooLarge(err):
		m.refused(pod.Name, core.Refusal{Message: err.Error(), Permanent: true})
	}
	return err
}

func sameNode(a, b *corev1.Pod) bool {
	return workflowOf(a) == workflowOf(b) && a.Annotations[api.AnnotationNodeID] == b.Annotations[api.AnnotationNodeID]
}
