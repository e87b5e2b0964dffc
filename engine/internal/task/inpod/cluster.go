package inpod

import (
	"context"
	"fmt"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	utilnet "k8s.io/apimachinery/pkg/util/net"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/discovery/cached/memory"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/restmapper"

	"github.com/wfconform/wfconform/engine/internal/task/resource"
)

const (
	// A wait polls, so that it needs only the right to get its object. It does so less often the longer it lasts.
	firstPause, longestPause = 200 * time.Millisecond, 5 * time.Second
	requestTimeout           = time.Minute
	// outageTime is how long a read is tried again, which outlasts a restart of the API server.
	outageTime = 2 * time.Minute
)

// cluster is the API server, with the rights of the pod's service account.
type cluster struct {
	ctx    context.Context
	client dynamic.Interface
	mapper meta.RESTMapper
	began  time.Time
}

func connect(ctx context.Context) (*cluster, error) {
	config, err := rest.InClusterConfig()
	if err != nil {
		return nil, fmt.Errorf("the step needs its service account's token: %w", err)
	}
	config.Timeout, config.QPS = requestTimeout, -1
	client, err := dynamic.NewForConfig(config)
	if err != nil {
		return nil, err
	}
	kinds, err := discovery.NewDiscoveryClientForConfig(config)
	if err != nil {
		return nil, err
	}
	cached := memory.NewMemCacheClient(kinds)
	mapper := restmapper.NewShortcutExpander(restmapper.NewDeferredDiscoveryRESTMapper(cached), cached, nil)
	return &cluster{ctx: ctx, client: client, mapper: mapper, began: time.Now()}, nil
}

func (c *cluster) Kind(word string) (schema.GroupVersionKind, error) {
	versioned, unversioned := schema.ParseResourceArg(strings.ToLower(word))
	if versioned != nil {
		if kind, err := c.mapper.KindFor(*versioned); err == nil {
			return kind, nil
		}
	}
	kind, err := c.mapper.KindFor(unversioned.WithVersion(""))
	if meta.IsNoMatchError(err) {
		return kind, fmt.Errorf("the cluster has no kind %q", word)
	}
	return kind, err
}

// call finds the collection that an object is in, and makes a request to it.
func call[T any](c *cluster, ref resource.Ref, request func(dynamic.ResourceInterface) (T, error)) (none T, _ error) {
	mapping, err := c.mapper.RESTMapping(ref.GroupKind(), ref.Version)
	if err != nil {
		return none, err
	}
	if mapping.Scope.Name() == meta.RESTScopeNameRoot {
		return request(c.client.Resource(mapping.Resource))
	}
	return request(c.client.Resource(mapping.Resource).Namespace(ref.Namespace))
}

// Get rides out an outage. No write is tried again, since one whose reply was lost may have been made.
func (c *cluster) Get(ref resource.Ref) (*resource.Object, error) {
	for start := time.Now(); ; {
		object, err := call(c, ref, func(r dynamic.ResourceInterface) (*resource.Object, error) {
			return r.Get(c.ctx, ref.Name, metav1.GetOptions{})
		})
		if !isPassing(err) || time.Since(start) > outageTime || c.Await(ref) != nil {
			return object, err
		}
	}
}

func isPassing(err error) bool {
	return err != nil && (apierrors.IsInternalError(err) || apierrors.IsServiceUnavailable(err) || apierrors.IsTooManyRequests(err) ||
		apierrors.IsTimeout(err) || apierrors.IsServerTimeout(err) || utilnet.IsConnectionRefused(err) || utilnet.IsConnectionReset(err) ||
		utilnet.IsProbableEOF(err) || utilnet.IsHTTP2ConnectionLost(err) || utilnet.IsTimeout(err))
}

func (c *cluster) List(ref resource.Ref, selector string) ([]resource.Object, error) {
	return call(c, ref, func(r dynamic.ResourceInterface) ([]resource.Object, error) {
		list, err := r.List(c.ctx, metav1.ListOptions{LabelSelector: selector})
		if err != nil {
			return nil, err
		}
		return list.Items, nil
	})
}

func (c *cluster) Create(object *resource.Object, options resource.WriteOptions) (*resource.Object, error) {
	return call(c, resource.RefOf(object), func(r dynamic.ResourceInterface) (*resource.Object, error) {
		return r.Create(c.ctx, object, metav1.CreateOptions{FieldManager: options.FieldManager, FieldValidation: options.FieldValidation})
	})
}

func (c *cluster) Replace(object *resource.Object, options resource.WriteOptions) (*resource.Object, error) {
	return call(c, resource.RefOf(object), func(r dynamic.ResourceInterface) (*resource.Object, error) {
		return r.Update(c.ctx, object, metav1.UpdateOptions{FieldManager: options.FieldManager, FieldValidation: options.FieldValidation})
	})
}

func (c *cluster) Patch(ref resource.Ref, kind types.PatchType, patch []byte, options resource.WriteOptions) (*resource.Object, error) {
	sent := metav1.PatchOptions{FieldManager: options.FieldManager, FieldValidation: options.FieldValidation}
	if kind == types.ApplyPatchType {
		sent.Force = &options.Force
	}
	return call(c, ref, func(r dynamic.ResourceInterface) (*resource.Object, error) {
		return r.Patch(c.ctx, ref.Name, kind, patch, sent)
	})
}

func (c *cluster) Delete(ref resource.Ref, options metav1.DeleteOptions) error {
	_, err := call(c, ref, func(r dynamic.ResourceInterface) (struct{}, error) {
		return struct{}{}, r.Delete(c.ctx, ref.Name, options)
	})
	return err
}

func (c *cluster) Await(resource.Ref) error {
	select {
	case <-c.ctx.Done():
		return c.ctx.Err()
	case <-time.After(min(max(time.Since(c.began)/10, firstPause), longestPause)):
		return nil
	}
}
