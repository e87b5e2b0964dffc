package cleanup

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"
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
	// isHasty has it wait for nothing that it deletes.
	isHasty bool
}

func newFinder(config *rest.Config, home string) (*finder, error) {
	config.QPS, config.WarningHandler = -1, rest.NoWarnings{}
	kinds, err := discovery.NewDiscoveryClientForConfig(config)
	if err != nil {
		return nil, err
	}
	objects, err := dynamic.NewForConfig(config)
	return &finder{discovery: kinds, dynamic: objects, home: home}, err
}

// object is something with a run label.
type object struct {
	*unstructured.Unstructured
	kind schema.GroupVersionResource
}

func (o object) run() string { return o.GetLabels()[RunLabel] }

func (o object) String() string { return o.kind.GroupResource().String() + "/" + o.GetName() }

// find lists the objects of one run and its shards or, with no id, of all. Kinds that we may not list are passed over, but for Workflows.
func (f *finder) find(ctx context.Context, id string) ([]object, error) {
	options := metav1.ListOptions{LabelSelector: RunLabel}
	groups, err := f.discovery.ServerPreferredResources()
	if err != nil && !discovery.IsGroupDiscoveryFailedError(err) {
		return nil, err
	}
	var lists []func() ([]object, error)
	for _, group := range groups {
		version, _ := schema.ParseGroupVersion(group.GroupVersion)
		for _, resource := range group.APIResources {
			if slices.Contains(resource.Verbs, "list") && slices.Contains(resource.Verbs, "delete") {
				lists = append(lists, func() ([]object, error) {
					return f.list(ctx, version.WithResource(resource.Name), resource.Namespaced, options)
				})
			}
		}
	}
	// One after another, the many kinds take most of a minute on a busy server.
	const atOnce = 8
	var listing errgroup.Group
	listing.SetLimit(atOnce)
	found, failures := make([][]object, len(lists)), make([]error, len(lists))
	for i, list := range lists {
		listing.Go(func() error {
			found[i], failures[i] = list()
			return nil
		})
	}
	_ = listing.Wait() // All failures are wanted, not the first.
	return slices.DeleteFunc(slices.Concat(found...), func(o object) bool { return id != "" && !isPartOf(o.run(), id) }), errors.Join(failures...)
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
		home, hasHeartbeat := item.GetLabels()[HomeLabel]
		isHere := home == f.home || !hasHeartbeat && (!namespaced || item.GetNamespace() == f.home)
		// What an engine made and gave our label goes with its owner.
		if isHere && len(item.GetOwnerReferences()) == 0 {
			objects = append(objects, object{&item, kind})
		}
	}
	return objects, nil
}
