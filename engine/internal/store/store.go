// Package store reads and writes the argoproj.io objects through the Kubernetes API.
package store

import (
	"context"
	"encoding/json"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/executor"
)

const (
	workflows = "workflows"
	// metadataOnly spares the API server from sending a large status back.
	metadataOnly = "application/json;as=PartialObjectMetadata;g=meta.k8s.io;v=v1,application/json"
)

// Store is a client that always reads from the API server.
type Store struct {
	client rest.Interface
}

// New returns a store for the cluster.
func New(config *rest.Config) (*Store, error) {
	config = dynamic.ConfigFor(config)
	config.APIPath, config.GroupVersion = "/apis", &schema.GroupVersion{Group: api.Group, Version: api.Version}
	config.ContentType, config.AcceptContentTypes = runtime.ContentTypeJSON, runtime.ContentTypeJSON
	client, err := rest.RESTClientFor(config)
	if err != nil {
		return nil, fmt.Errorf("making a client: %w", err)
	}
	return &Store{client: client}, nil
}

func do[T any](ctx context.Context, request *rest.Request) (*T, error) {
	result := request.Do(ctx)
	if err := result.Error(); err != nil {
		return nil, err
	}
	body, err := result.Raw()
	if err != nil {
		return nil, err
	}
	value := new(T)
	if err := json.Unmarshal(body, value); err != nil {
		return nil, fmt.Errorf("decoding %s: %w", request.URL().Path, err)
	}
	return value, nil
}

// Workflow reads a workflow.
func (s *Store) Workflow(ctx context.Context, namespace, name string) (*api.Workflow, error) {
	return do[api.Workflow](ctx, s.client.Get().Namespace(namespace).Resource(workflows).Name(name))
}

// EachUnfinished calls visit for every workflow that is not labelled as completed, in all namespaces if none is given.
func (s *Store) EachUnfinished(ctx context.Context, namespace string, visit func(*api.Workflow)) error {
	type page struct {
		metav1.ListMeta `json:"metadata"`
		Items           []*api.Workflow `json:"items"`
	}
	for next := ""; ; {
		request := s.client.Get().NamespaceIfScoped(namespace, namespace != "").Resource(workflows)
		list, err := do[page](ctx, request.Param("labelSelector", api.LabelCompleted+"!=true").Param("limit", "100").Param("continue", next))
		if err != nil {
			return err
		}
		for _, wf := range list.Items {
			visit(wf)
		}
		if next = list.Continue; next == "" {
			return nil
		}
	}
}

// IsCurrent reports whether the API server still holds this revision of the workflow.
func (s *Store) IsCurrent(ctx context.Context, wf *api.Workflow) (bool, error) {
	request := s.client.Get().Namespace(wf.Namespace).Resource(workflows).Name(wf.Name).SetHeader("Accept", metadataOnly)
	stored, err := do[metav1.PartialObjectMetadata](ctx, request)
	return err == nil && stored.ResourceVersion == wf.ResourceVersion, err
}

// Create stores a new workflow and returns it.
func (s *Store) Create(ctx context.Context, wf *api.Workflow) (*api.Workflow, error) {
	written, err := wf.ForStorage()
	if err != nil {
		return nil, fmt.Errorf("encoding the workflow: %w", err)
	}
	body, err := json.Marshal(written)
	if err != nil {
		return nil, fmt.Errorf("encoding the workflow: %w", err)
	}
	request := s.client.Post().Namespace(wf.Namespace).Resource(workflows).SetHeader("Content-Type", runtime.ContentTypeJSON)
	return do[api.Workflow](ctx, request.Body(body))
}

// Update stores what differs between old and edited, and gives edited its new metadata.
// It fails with a conflict if the workflow has changed since old.
func (s *Store) Update(ctx context.Context, old, edited *api.Workflow) error {
	written, err := edited.ForStorage()
	if err != nil {
		return fmt.Errorf("encoding the workflow: %w", err)
	}
	request := s.client.Patch(types.MergePatchType)
	body, err := mergePatch(old, written)
	if old.Status.Malformed != "" { // a patch would leave the bad fields in place
		request = s.client.Put().SetHeader("Content-Type", runtime.ContentTypeJSON)
		body, err = json.Marshal(written)
	}
	if err != nil {
		return fmt.Errorf("encoding the workflow: %w", err)
	}
	request = request.Namespace(old.Namespace).Resource(workflows).Name(old.Name).SetHeader("Accept", metadataOnly)
	stored, err := do[metav1.PartialObjectMetadata](ctx, request.Body(body))
	if err == nil {
		edited.ObjectMeta, edited.Status.CompressedNodes = stored.ObjectMeta, written.Status.CompressedNodes
	}
	return err
}

// Delete deletes a workflow if the preconditions hold. Its pods follow by ownership.
func (s *Store) Delete(ctx context.Context, namespace, name string, preconditions metav1.Preconditions) error {
	body, err := json.Marshal(metav1.DeleteOptions{
		TypeMeta:      metav1.TypeMeta{APIVersion: "v1", Kind: "DeleteOptions"},
		Preconditions: &preconditions, PropagationPolicy: new(metav1.DeletePropagationBackground),
	})
	if err != nil {
		return fmt.Errorf("encoding the delete options: %w", err)
	}
	request := s.client.Delete().Namespace(namespace).Resource(workflows).Name(name).SetHeader("Content-Type", runtime.ContentTypeJSON)
	return request.Body(body).Do(ctx).Error()
}

// WorkflowTemplate reads a WorkflowTemplate, or a ClusterWorkflowTemplate if namespace is empty.
func (s *Store) WorkflowTemplate(ctx context.Context, namespace, name string) (*api.WorkflowTemplate, error) {
	request := s.client.Get().Resource("clusterworkflowtemplates")
	if namespace != "" {
		request = s.client.Get().Namespace(namespace).Resource("workflowtemplates")
	}
	return do[api.WorkflowTemplate](ctx, request.Name(name))
}

// TaskResult reads what the executor of a pod sent.
func (s *Store) TaskResult(ctx context.Context, namespace string, pod types.UID) (*executor.TaskResult, error) {
	return do[executor.TaskResult](ctx, s.client.Get().Namespace(namespace).Resource("workflowtaskresults").Name(string(pod)))
}
