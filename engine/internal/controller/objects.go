package controller

import (
	"cmp"
	"context"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/discovery"
	cached "k8s.io/client-go/discovery/cached/memory"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/restmapper"

	"github.com/wfconform/wfconform/engine/internal/core/objects"
)

// objectClient reads and writes objects of any kind.
type objectClient struct {
	dynamic dynamic.Interface
	mapper  meta.ResettableRESTMapper
}

func newObjectClient(config *rest.Config) (*objectClient, error) {
	kinds, err := discovery.NewDiscoveryClientForConfig(config)
	if err != nil {
		return nil, fmt.Errorf("making a client: %w", err)
	}
	untyped, err := dynamic.NewForConfig(config)
	if err != nil {
		return nil, fmt.Errorf("making a client: %w", err)
	}
	return &objectClient{untyped, restmapper.NewDeferredDiscoveryRESTMapper(cached.NewMemCacheClient(kinds))}, nil
}

func (c *objectClient) resource(ref objects.Ref) (dynamic.ResourceInterface, error) {
	if !isName(ref.Name) || !isName(ref.Namespace) {
		return nil, apierrors.NewBadRequest(fmt.Sprintf("no %s can have the name %q in the namespace %q", ref.Kind, ref.Name, ref.Namespace))
	}
	kind := schema.FromAPIVersionAndKind(ref.APIVersion, ref.Kind)
	mapping, err := c.mapper.RESTMapping(kind.GroupKind(), kind.Version)
	if meta.IsNoMatchError(err) { // the kind may be newer than what was discovered
		c.mapper.Reset()
		mapping, err = c.mapper.RESTMapping(kind.GroupKind(), kind.Version)
	}
	switch {
	case err != nil:
		return nil, err
	case mapping.Scope.Name() == meta.RESTScopeNameRoot:
		return c.dynamic.Resource(mapping.Resource), nil
	}
	return c.dynamic.Resource(mapping.Resource).Namespace(ref.Namespace), nil
}

func (c *objectClient) get(ctx context.Context, ref objects.Ref) (*unstructured.Unstructured, error) {
	resource, err := c.resource(ref)
	if err != nil {
		return nil, err
	}
	return resource.Get(ctx, ref.Name, metav1.GetOptions{})
}

func (c *objectClient) write(ctx context.Context, write objects.Write) error {
	resource, err := c.resource(write.Ref)
	if err != nil {
		return err
	}
	switch write.Verb {
	case objects.Create:
		object := &unstructured.Unstructured{}
		if err := object.UnmarshalJSON(write.Body); err != nil {
			return apierrors.NewBadRequest(err.Error())
		}
		_, err = resource.Create(ctx, object, metav1.CreateOptions{})
	case objects.Patch:
		_, err = resource.Patch(ctx, write.Name, cmp.Or(write.PatchType, types.MergePatchType), write.Body, metav1.PatchOptions{})
	case objects.Delete:
		options := metav1.DeleteOptions{PropagationPolicy: new(metav1.DeletePropagationBackground)}
		if write.UID != "" {
			options.Preconditions = metav1.NewUIDPreconditions(string(write.UID))
		}
		err = resource.Delete(ctx, write.Name, options)
	}
	return err
}

func (s *source) Object(ref objects.Ref) (*unstructured.Unstructured, error) {
	object, err := s.objects.get(s.ctx, ref)
	if err == nil || apierrors.IsNotFound(err) {
		return object, nil
	} else if refusal := objects.RefusalOf(err); refusal != nil {
		return nil, refusal
	}
	return nil, fmt.Errorf("reading the %s: %w", ref, err)
}

// writeObject returns an error where the write should be tried again after a pause.
func (c *Controller) writeObject(ctx context.Context, m *memory, write objects.Write) error {
	err := c.objects.write(ctx, write)
	switch refusal := objects.RefusalOf(err); {
	case err == nil, write.Superseded(err):
		m.granted(write.Key())
		return nil
	case isTooLarge(err):
		m.refused(write.Key(), objects.Refusal{Message: err.Error(), Permanent: true})
	case refusal != nil:
		m.refused(write.Key(), *refusal)
	}
	return err
}
