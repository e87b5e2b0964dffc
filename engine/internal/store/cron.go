package store

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	jsonpatch "github.com/evanphx/json-patch/v5"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/wfconform/wfconform/engine/internal/api"
)

// CronWorkflows is the name of that resource.
const CronWorkflows = "cronworkflows"

// CronWorkflow reads a CronWorkflow.
func (s *Store) CronWorkflow(ctx context.Context, namespace, name string) (*api.CronWorkflow, error) {
	return do[api.CronWorkflow](ctx, s.client.Get().Namespace(namespace).Resource(CronWorkflows).Name(name))
}

// WorkflowsOf lists the workflows that are labelled with a CronWorkflow's name.
func (s *Store) WorkflowsOf(ctx context.Context, cron *api.CronWorkflow) ([]*api.Workflow, error) {
	request := s.client.Get().Namespace(cron.Namespace).Resource(workflows).Param("labelSelector", api.LabelCronWorkflow+"="+cron.Name)
	list, err := do[struct {
		Items []*api.Workflow `json:"items"`
	}](ctx, request)
	if err != nil {
		return nil, err
	}
	return list.Items, nil
}

// UpdateCron is [Store.Update] for a CronWorkflow.
func (s *Store) UpdateCron(ctx context.Context, old, edited *api.CronWorkflow) error {
	before := *old
	before.ResourceVersion = "" // so that the patch has it, as its precondition
	from, fromErr := json.Marshal(&before)
	to, toErr := json.Marshal(edited)
	patch, err := jsonpatch.CreateMergePatch(from, to)
	if err := errors.Join(fromErr, toErr, err); err != nil {
		return fmt.Errorf("encoding the CronWorkflow: %w", err)
	}
	request := s.client.Patch(types.MergePatchType).Namespace(old.Namespace).Resource(CronWorkflows).Name(old.Name).SetHeader("Accept", metadataOnly)
	stored, err := do[metav1.PartialObjectMetadata](ctx, request.Body(patch))
	if err == nil {
		edited.ObjectMeta = stored.ObjectMeta
	}
	return err
}

// Terminate sets a workflow's spec.shutdown, whatever else has changed. It fails if the name is now another's.
func (s *Store) Terminate(ctx context.Context, wf *api.Workflow) error {
	patch := fmt.Appendf(nil, `{"metadata":{"uid":%q},"spec":{"shutdown":%q}}`, wf.UID, api.Terminate)
	request := s.client.Patch(types.MergePatchType).Namespace(wf.Namespace).Resource(workflows).Name(wf.Name).SetHeader("Accept", metadataOnly)
	return request.Body(patch).Do(ctx).Error()
}
