package cleanup

import (
	"context"
	"errors"
	"fmt"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"
)

// finder looks for what runs created, from the namespace of their heartbeats.
type finder struct {
	discovery discovery.DiscoveryInterface
	dynamic   dynamic.Interface
	home      string
}

func newFinder(config *rest.Config, home string) (*finder, error) {
	config.QPS, config.WarningHandler = -1, rest.NoWarnings{}
	kinds, err := discovery.NewDiscoveryClientForConfig(config)
	if err != nil {
		return nil, err
	}
	objects, err := dynamic.NewForConfig(config)
	return &finder{kinds, objects, home}, err
}

// object is something with a run label.
type object struct {
	*unstructured.Unstructured
	kind schema.GroupVersionResource
}

func (o object) run() string { return o.GetLabels()[RunLabel] }

func (o object) String() string { return o.kind.GroupResource().String() + "/" + o.GetName() }

// find lists the objects of one run or, with no id, of all. Kinds that we may not list are passed over, but for Workflows.
func (f *finder) find(ctx context.Context, id string) ([]object, error) {
	options := metav1.ListOptions{LabelSelector: RunLabel}
	if id != "" {
		options.LabelSelector += "=" + id
	}
	groups, err := f.discovery.ServerPreferredResources()
	if err != nil && !discovery.IsGroupDiscoveryFailedError(err) {
		return nil, err
	}
	var found []object
	var failures []error
	for _, group := range groups {
		version, _ := schema.ParseGroupVersion(group.GroupVersion)
		for _, resource := range group.APIResources {
			if slices.Contains(resource.Verbs, "list") && slices.Contains(resource.Verbs, "delete") {
				objects, err := f.list(ctx, version.WithResource(resource.Name), resource.Namespaced, options)
				found, failures = append(found, objects...), append(failures, err)
			}
		}
	}
	return found, errors.Join(failures...)
}

func (f *finder) list(ctx context.Context, kind schema.GroupVersionResource, namespaced bool, options metav1.ListOptions) ([]object, error) {
	list, err := f.dynamic.Resource(kind).List(ctx, options)
	if namespaced && apierrors.IsForbidden(err) {
		list, err = f.dynamic.Resource(kind).Namespace(f.home).List(ctx, options)
	}
	if apierrors.IsForbidden(err) && kind.Resource != "workflows" || apierrors.IsNotFound(err) || apierrors.IsMethodNotSupported(err) {
		return nil, nil
	} else if err != nil {
		return nil, fmt.Errorf("list %s: %w", kind.GroupResource(), err)
	}
	var objects []object
	for _, item := range list.Items {
		home, hasHeartbeat := item.GetLabels()[homeLabel]
		isHere := home == f.home || !hasHeartbeat && (!namespaced || item.GetNamespace() == f.home)
		// What an engine made and gave our label goes with its owner.
		if isHere && len(item.GetOwnerReferences()) == 0 {
			objects = append(objects, object{&item, kind})
		}
	}
	return objects, nil
}
