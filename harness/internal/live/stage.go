package live

import (
	"context"
	"fmt"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/dynamic"

	"github.com/wfconform/wfconform/harness/internal/deploy"
	"github.com/wfconform/wfconform/harness/play"
)

// requestTimeout bounds one request, exec or client command.
const requestTimeout = time.Minute

// stage is one play's share of a Namespace.
type stage struct {
	// connection is to the namespace of the play.
	*connection
	shared  *Namespace
	token   string
	inbox   *inbox
	created []created
	// observed has the resources of the kinds that the scenario observes, and that may be deleted.
	observed map[string]dynamic.ResourceInterface
	// dedicated is nil where the play shares the run's controller. crashed ends the play for the death of its own.
	dedicated *deploy.Dedicated
	crashed   func(error)
}

type created struct {
	resource dynamic.ResourceInterface
	name     string
}

// Epoch implements play.Clock.
func (s *stage) Epoch() time.Time { return s.inbox.start.Add(s.shared.clockLead).Round(0).UTC() }

// Now implements play.Clock.
func (s *stage) Now() time.Duration { return time.Since(s.inbox.start) }

// Next implements play.Clock.
func (s *stage) Next(ctx context.Context, until time.Duration) (*play.Observation, error) {
	return s.inbox.next(ctx, until)
}

// Create implements play.Cluster.
func (s *stage) Create(ctx context.Context, object *unstructured.Unstructured) error {
	resource, err := s.resourceOf(object)
	if err != nil {
		return err
	}
	object.SetLabels(labels.Merge(object.GetLabels(), s.shared.labels))
	// A create that is cut off may still take effect, after the clean-up has looked for it.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), requestTimeout)
	defer cancel()
	_, err = resource.Create(ctx, object, metav1.CreateOptions{})
	if apierrors.IsInvalid(err) {
		return fmt.Errorf("%w: %w", play.ErrInvalid, err)
	}
	if !apierrors.IsAlreadyExists(err) {
		s.created = append(s.created, created{resource, object.GetName()})
	}
	return err
}

func (c *connection) resourceOf(object *unstructured.Unstructured) (dynamic.ResourceInterface, error) {
	kind := object.GroupVersionKind()
	mapping, err := c.mapper.RESTMapping(kind.GroupKind(), kind.Version)
	if err != nil {
		return nil, err
	}
	return c.resourceFor(mapping), nil
}

func (c *connection) resourceFor(mapping *meta.RESTMapping) dynamic.ResourceInterface {
	if mapping.Scope.Name() == meta.RESTScopeNameRoot {
		return c.dynamic.Resource(mapping.Resource)
	}
	return c.dynamic.Resource(mapping.Resource).Namespace(c.namespace)
}

// ResourceVersion implements play.Cluster.
func (s *stage) ResourceVersion(ctx context.Context, workflow string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	return s.workflowVersion(ctx, workflow)
}

func (c *connection) workflowVersion(ctx context.Context, name string) (string, error) {
	object, err := c.dynamic.Resource(workflows).Namespace(c.namespace).Get(ctx, name, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		return "", nil
	} else if err != nil {
		return "", err
	}
	return object.GetResourceVersion(), nil
}
