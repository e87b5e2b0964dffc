package live

import (
	"context"
	"errors"
	"fmt"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/dynamic"

	"github.com/wfconform/wfconform/harness/cluster"
)

// Clean deletes what runs left in a namespace, and returns the names. An empty
// runID means every run. Kinds that we may not list are passed over, but for Workflows.
func Clean(ctx context.Context, c cluster.Cluster, namespace, runID string) ([]string, error) {
	connection, err := connect(c, namespace)
	if err != nil {
		return nil, err
	}
	selector := RunLabel
	if runID != "" {
		selector += "=" + runID
	}
	groups, err := connection.clients.Discovery().ServerPreferredResources()
	if err != nil && !discovery.IsGroupDiscoveryFailedError(err) {
		return nil, err
	}
	var deleted []string
	var failures []error
	for _, group := range groups {
		version, _ := schema.ParseGroupVersion(group.GroupVersion)
		for _, kind := range group.APIResources {
			if slices.Contains(kind.Verbs, "list") && slices.Contains(kind.Verbs, "delete") {
				names, err := connection.deleteLabelled(ctx, version.WithResource(kind.Name), kind.Namespaced, selector)
				deleted, failures = append(deleted, names...), append(failures, err)
			}
		}
	}
	slices.Sort(deleted)
	return deleted, errors.Join(failures...)
}

func (c *connection) deleteLabelled(ctx context.Context, kind schema.GroupVersionResource, namespaced bool, selector string) ([]string, error) {
	var resource dynamic.ResourceInterface = c.dynamic.Resource(kind)
	if namespaced {
		resource = c.dynamic.Resource(kind).Namespace(c.namespace)
	}
	list, err := resource.List(ctx, metav1.ListOptions{LabelSelector: selector})
	if kind != workflows && (apierrors.IsForbidden(err) || apierrors.IsNotFound(err) || apierrors.IsMethodNotSupported(err)) {
		return nil, nil
	} else if err != nil {
		return nil, fmt.Errorf("list %s: %w", kind.GroupResource(), err)
	}
	var names []string
	for _, object := range list.Items {
		// What an engine made and gave our label goes with its owner.
		if len(object.GetOwnerReferences()) > 0 {
			continue
		}
		name := kind.GroupResource().String() + "/" + object.GetName()
		if err := resource.Delete(ctx, object.GetName(), inBackground()); err != nil && !apierrors.IsNotFound(err) {
			return names, fmt.Errorf("delete %s: %w", name, err)
		}
		names = append(names, name)
	}
	return names, nil
}
